import { type Commission, PENDING_STATES } from '../../core/records/commission.js';
import type { Item } from '../../core/records/item.js';
import { sayStepNumbers } from '../../core/records/plan.js';
import { accountIn } from '../../core/records/receipt.js';
import { count, pluralize } from '../../core/text/words.js';
import { getAttempt } from '../../store/attempts.js';
import { lastCardOn } from '../../store/cards.js';
import { commissionsOf, getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { type StoredStep, stepOfItem, stepsOfItem } from '../../store/plans.js';
import { rulingOn } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { awaitsMerge } from '../awaiting-merge.js';
import { standingAttemptOf } from '../standing-attempt.js';

export interface StepProgress {
  number: number;
  item: Item;
  /** The step's latest commission, other than one to plan it. */
  commission: Commission;
  /** `under-way`: it is in line, running, or waits for an answer or a merge. `stopped`: nothing will move it. */
  state: 'landed' | 'under-way' | 'stopped';
  /** Where it stands, as a phrase. */
  status: string;
}

/** An accepted plan, as it stands now. */
export interface PlanProgress {
  parent: Item;
  /** The commission, and its attempt, that proposed it. */
  planner: string;
  plan: string;
  steps: StepProgress[];
  /** What the model said that its plan does not cover. Null if it covers the whole item. */
  leavesOut: string | null;
}

/** Null if no plan was accepted for the item. */
export function planProgress(store: Store, parent: string): PlanProgress | null {
  const steps = stepsOfItem(store, parent);
  if (!steps[0]) return null;
  const { plan } = steps[0];
  const { outcome, notDone } = accountIn(getAttempt(store, plan).outcome?.receipts ?? []);
  return {
    parent: getItem(store, parent),
    planner: plan.replace(/\.\d+$/, ''),
    plan,
    steps: steps.map((step) => stepProgress(store, step)),
    leavesOut: outcome === 'partial' ? notDone || 'It does not say what.' : null,
  };
}

function stepProgress(store: Store, { number, item: id, commission: first }: StoredStep): StepProgress {
  const item = getItem(store, id);
  const commissions = commissionsOf(store, id).filter(({ terms }) => terms.kind !== 'plan');
  const commission = commissions.at(-1) ?? getCommission(store, first);
  const [state, status] = item.state === 'open' ? openStep(store, commission) : closedStep(store, item, commission);
  return { number, item, commission, state, status };
}

type Standing = [state: StepProgress['state'], status: string];

function closedStep(store: Store, { state, movedBy }: Item, commission: Commission): Standing {
  if (state !== 'done') return ['stopped', state];
  if (commission.state === 'passed' && awaitsMerge(store, commission))
    return ['stopped', 'closed, but its change is not merged'];
  if (movedBy === 'merge' || commission.state === 'merged') return ['landed', 'merged'];
  return ['landed', movedBy === 'gate' ? 'done' : 'done, on your word'];
}

function openStep(store: Store, commission: Commission): Standing {
  const { id, item, state, after } = commission;
  if (hasPlanUnderWay(store, item)) return ['under-way', 'being split into steps of its own'];
  const isPartial = accountIn(standingAttemptOf(store, id)?.outcome?.receipts ?? []).outcome === 'partial';
  if (awaitsMerge(store, commission))
    return ['under-way', `${state}${isPartial ? ', only in part,' : ''} and not yet merged`];
  if (state === 'running') return ['under-way', 'running'];
  if (PENDING_STATES.includes(state)) {
    const awaited = after
      .map((other) => getCommission(store, other))
      .filter((other) => other.state !== 'passed' && other.state !== 'merged')
      .flatMap((other) => stepOfItem(store, other.item) ?? [])
      .filter(({ plan }) => plan === stepOfItem(store, item)?.plan);
    if (awaited.length > 0) return ['under-way', `waits for ${sayStepNumbers(awaited.map(({ number }) => number))}`];
    return ['under-way', state === 'queued' ? 'in line' : 'waits for your answer'];
  }
  if (state === 'merged' || state === 'passed') return ['stopped', isPartial ? 'done only in part' : 'open again'];
  return ['stopped', state];
}

export function proposalSubject(attempt: string): string {
  return `plan/${attempt}`;
}

/** Sending a plan back decides nothing: it is offered again if its revision is undone. */
export function isPlanDecided(store: Store, attempt: string): boolean {
  const card = lastCardOn(store, proposalSubject(attempt));
  return card?.state === 'retracted' || (card?.state === 'answered' && rulingOn(store, card.id)?.move !== 'revise');
}

/** The commission that is making a plan for the item, or whose plan waits for the author. */
export function activePlanner(store: Store, item: string): Commission | null {
  const isActive = ({ id, state, terms }: Commission): boolean => {
    if (terms.kind !== 'plan') return false;
    if (state !== 'passed') return PENDING_STATES.includes(state);
    return !isPlanDecided(store, standingAttemptOf(store, id)?.id ?? '');
  };
  return commissionsOf(store, item).findLast(isActive) ?? null;
}

/** Whether the item is being planned, or a step of its plan is under way. */
export function hasPlanUnderWay(store: Store, item: string): boolean {
  return activePlanner(store, item) !== null || hasStepsUnderWay(store, item);
}

export function hasStepsUnderWay(store: Store, item: string): boolean {
  return planProgress(store, item)?.steps.some(({ state }) => state === 'under-way') ?? false;
}

/** "1 of 3 steps has landed". */
export function sayLanded({ steps }: PlanProgress): string {
  const landed = steps.filter(({ state }) => state === 'landed').length;
  return `${landed} of ${count(steps.length, 'step')} ${pluralize(landed, 'has', 'have')} landed`;
}

export function sayStep({ number, item, status }: StepProgress): string {
  return `Step ${number} (${item.id}), ${item.title}: ${status}`;
}
