import { StewardError } from '../../core/errors.js';
import type { Commission } from '../../core/records/commission.js';
import type { Store } from '../../store/store.js';
import { activePlanner, hasStepsUnderWay, planProgress } from './progress.js';
import { proposalOf } from './proposal.js';

/** Refuses to revise, retry or restore a commission if that would do an item's work twice, or unsettle its plan. */
export function refuseIfPlanned(store: Store, commission: Commission): void {
  const refusal = whyPlanForbids(store, commission);
  if (refusal) throw new StewardError('refused', refusal);
}

function whyPlanForbids(store: Store, { id, item, state, terms }: Commission): string | null {
  const isPlanner = terms.kind === 'plan';
  const accepted = planProgress(store, item);
  const seeSteps = `"steward item show ${item}" lists the steps`;
  if (accepted?.planner === id)
    return `You accepted the plan of ${id}. Revise one of its steps, or cancel them and plan again. ${seeSteps}.`;

  const planner = activePlanner(store, item);
  if (planner && planner.id !== id && (isPlanner || planner.terms.forSteps?.replaces === id))
    return `${planner.id} is planning ${item}. Answer its card, or run "steward commission cancel ${planner.id}", first.`;

  if (!accepted || !hasStepsUnderWay(store, item)) return null;
  // Work that passed is what the steps build on, so it can be revised as any dependency can.
  const isReplaced = state === 'cancelled' && proposalOf(store, accepted.planner, accepted.plan).replaces?.id === id;
  return isPlanner || isReplaced ? `The plan of ${accepted.planner} has taken the place of ${id}. ${seeSteps}.` : null;
}
