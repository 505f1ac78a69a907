import { type Commission, DEFAULT_BRIEF, NO_CARRY_OVER, PENDING_STATES } from '../../core/records/commission.js';
import { inDependencyOrder, type PlanStep, stepBody, stepKey } from '../../core/records/plan.js';
import { addItem, moveItem } from '../../registry/items.js';
import { commissionsOf } from '../../store/commissions.js';
import { getItem, updateItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import type { WorkActions } from '../card-kind.js';
import { insertWork } from './insert-work.js';
import { sayRemarksOn, startingPoint } from './order.js';
import { planProgress } from './progress.js';
import type { Proposal } from './proposal.js';

/** A step's own words are a model's, so they go in its item and never in its brief. */
const STEP_BRIEF =
  'Do what the item below asks for. It is one step of a plan for a larger item, and both are shown. Do this step and no other. Do not tick or close the larger item: Steward does, once every step has landed. "What would prove it" is the planner’s advice, and is not a check.';

interface Acceptance {
  /** The steps that need only break nothing. */
  lowered: readonly number[];
  note: string | null;
}

/** Makes an item and a commission of each step. Returns the commissions, in the order that they can run. */
export function acceptPlan(
  store: Store,
  work: WorkActions,
  proposal: Proposal,
  { lowered, note }: Acceptance,
): string[] {
  const { planner, attempt, steps, terms, replaces } = proposal;
  const parent = getItem(store, planner.item);
  const cause = `the plan of ${planner.id} takes its place`;
  const isReplaced = ({ state }: Commission): boolean =>
    PENDING_STATES.includes(state) || state === 'failed' || state === 'unverified';
  if (replaces && isReplaced(replaces)) work.cancel(replaces.id, cause);
  for (const { item } of planProgress(store, parent.id)?.steps.filter(({ state }) => state !== 'landed') ?? []) {
    for (const { id } of commissionsOf(store, item.id).filter(isReplaced)) work.cancel(id, cause);
    moveItem(store, item, 'dropped', 'ruling');
  }

  const brief = [
    STEP_BRIEF,
    terms.brief !== DEFAULT_BRIEF && `The author’s brief for the larger item:\n${terms.brief}`,
    sayRemarksOn(replaces),
    note && `The author says of the plan:\n${note}`,
  ];
  const made = steps.map((step) => ({ step, item: addStepItem(store, step, parent.priority) }));
  const commissions = new Map<number, string>();
  for (const number of inDependencyOrder(steps)) {
    const { step, item } = made[number - 1] ?? {};
    if (!step || !item) continue;
    const id = insertWork(store, {
      item,
      title: step.title,
      terms: {
        ...terms,
        brief: brief.filter(Boolean).join('\n\n'),
        proof: lowered.includes(number) ? 'no-regression' : terms.proof,
      },
      after:
        step.after.length > 0 ? step.after.flatMap((other) => commissions.get(other) ?? []) : startingPoint(replaces),
      ownsItem: true,
      spare: replaces?.spare ?? false,
      dedupeKey: stepKey({ parent: parent.id, plan: attempt, number }),
      carryOver: { ...NO_CARRY_OVER, answers: replaces?.carryOver.answers ?? [] },
    });
    commissions.set(number, id);
  }
  return [...commissions.values()];
}

/** The item is marked as added by an agent, so that a tag in a model's text cannot commission work. */
function addStepItem(store: Store, step: PlanStep, priority: number | null): string {
  const item = addItem(store, step.title, priority, 'agent');
  updateItem(store, item.id, { ...item, body: stepBody(step), revision: null });
  return item.id;
}
