import { StewardError } from '../../core/errors.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import type { CardOption } from '../../core/records/card.js';
import type { Commission, Terms } from '../../core/records/commission.js';
import { DEFAULT_BRIEF, isReadOnly, NO_CARRY_OVER, PENDING_STATES } from '../../core/records/commission.js';
import type { Item } from '../../core/records/item.js';
import { accountIn } from '../../core/records/receipt.js';
import type { Ruling } from '../../core/records/ruling.js';
import { hasReason } from '../../core/records/verdict.js';
import { asTitle } from '../../core/text/text.js';
import { commissionsOf, getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import type { EnactResult } from '../rulings.js';
import { insertWork } from './insert-work.js';
import { activePlanner, hasPlanUnderWay } from './progress.js';

/** Only a model's change or document can be done in steps. */
export function canBePlanned({ kind, brief }: Terms): boolean {
  return brief !== null && !isReadOnly(kind);
}

/** A commission's terms for a model. While a command revises its work, those are the terms that the revision replaced. */
export function modelTermsOf({ terms, carryOver }: Commission): Terms {
  return terms.brief === null ? (carryOver.revising?.terms ?? terms) : terms;
}

/** The paragraph of a brief that has the author's remarks on the work that a plan follows. */
export function sayRemarksOn(replaces: Commission | null): string | null {
  const remarks = replaces?.carryOver.revisions?.flatMap(({ note }) => (note ? `- ${note}` : [])) ?? [];
  if (remarks.length === 0) return null;
  return `The author’s remarks on earlier work on the whole item, oldest first. They still hold:\n${remarks.join('\n')}`;
}

interface PlanOrder {
  item: Item;
  /** The terms on which the whole item would be done. The steps get them. */
  terms: Terms;
  /** The commission that tried the whole item, if one has. */
  replaces: Commission | null;
  note: string | null;
  urgent?: boolean;
}

/** Queues a commission to plan an item, and returns its id. The planner has no check and no effect. */
export function orderPlan(store: Store, { item, terms, replaces, note, urgent = false }: PlanOrder): string {
  refuseUnlessPlannable(store, item);
  const { kind, checks, proof, effects, cap } = terms;
  const wishes = terms.brief === DEFAULT_BRIEF ? null : terms.brief;
  const brief = [
    'Plan the item below.',
    kind === 'document' &&
      'Each step delivers a document, and keeps no file. It is shown the documents that it builds on.',
    checks.length > 0 && `Each step must pass these checks:\n${checks.map(({ run }) => `- ${run}`).join('\n')}`,
    wishes && `The author’s brief for the whole item:\n${wishes}`,
    sayRemarksOn(replaces),
    note && `The author says of the plan:\n${note}`,
  ];
  const { seat, model, alternatives, timeoutMs, base } = terms;
  return insertWork(store, {
    item: item.id,
    title: asTitle(`Plan: ${item.title}`),
    terms: {
      ...{ seat, model, alternatives, cap, timeoutMs, base },
      kind: 'plan',
      run: null,
      brief: brief.filter(Boolean).join('\n\n'),
      checks: [],
      evidence: [],
      requires: [],
      effects: [],
      forSteps: {
        ...{ checks, proof, effects, cap },
        kind: kind === 'change' ? kind : 'document',
        brief: wishes,
        replaces: replaces?.id ?? null,
      },
    },
    // The planner must read the code that the steps will start from.
    after: startingPoint(replaces),
    ownsItem: false,
    urgent,
    carryOver: { ...NO_CARRY_OVER, answers: replaces?.carryOver.answers ?? [] },
  });
}

/** The commissions that a plan builds on: the work that it follows if that passed, or else what that work built on. */
export function startingPoint(replaces: Commission | null): string[] {
  return replaces?.state === 'passed' ? [replaces.id] : (replaces?.after ?? []);
}

function refuseUnlessPlannable(store: Store, { id, state }: Item): void {
  if (state !== 'open')
    throw new StewardError('usage', `${id} is ${state}. Open it first, with "steward item reopen ${id}".`);
  const planner = activePlanner(store, id);
  if (planner?.state === 'passed')
    throw new StewardError('refused', `A plan for ${id} waits for your answer. See "steward card list".`);
  if (planner) throw new StewardError('refused', `${id} is being planned already, by ${planner.id}.`);
  if (hasPlanUnderWay(store, id))
    throw new StewardError(
      'refused',
      `The steps of ${id} are under way: see "steward item show ${id}". To plan it again, first merge, decline or cancel them.`,
    );
  const pending = commissionsOf(store, id).find((commission) => PENDING_STATES.includes(commission.state));
  if (pending)
    throw new StewardError(
      'refused',
      `${pending.id} is ${pending.state}, to do ${id} whole. To plan it instead, first run "steward commission cancel ${pending.id}".`,
    );
}

/** The option on a card about work that was too large for one attempt. Empty for any other work. */
export function planOption({ order, outcome, verdict }: CommissionAttempt): CardOption<'plan'>[] {
  const isPartial = accountIn(outcome?.receipts ?? []).outcome === 'partial';
  const isTooLarge = isPartial || (verdict !== null && hasReason(verdict, 'limit-reached'));
  const isModelsWork = canBePlanned(order.terms) || order.revision?.account !== undefined;
  if (!isTooLarge || !isModelsWork) return [];
  const what = verdict?.result === 'passed' ? 'the rest into steps that build on this' : 'the item into steps';
  return [{ name: 'plan', does: `have a model split ${what}, for you to accept` }];
}

/** Carries out the answer `plan` on a card about a commission. */
export function planInstead(store: Store, commission: string, { note }: Ruling): EnactResult {
  const replaces = getCommission(store, commission);
  const id = orderPlan(store, { item: getItem(store, replaces.item), terms: modelTermsOf(replaces), replaces, note });
  return { did: `${id} is in line, to plan ${replaces.item}. Its plan comes to you on a card.` };
}
