import type { Commission } from '../../core/records/commission.js';
import { type PlanProgress, planProgress } from '../../decisions/plans/progress.js';
import { proposalOf } from '../../decisions/plans/proposal.js';
import { releaseDependants } from '../../decisions/work.js';
import { commissionsIn, getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { setDependencies, stepOfItem } from '../../store/plans.js';
import type { Store } from '../../store/store.js';

/**
 * A commission must not wait for one that will never pass: a step that was closed or dropped, or work that a plan has
 * replaced. It waits for what has taken that one's place instead.
 */
export function redirectDependants(store: Store): void {
  for (const { id, after } of commissionsIn(store, ['queued', 'waiting'])) {
    const redirected = [...new Set(after.flatMap((dependency) => inPlaceOf(store, dependency, id)))];
    const gone = after.filter((dependency) => !redirected.includes(dependency));
    if (gone.length === 0) continue;
    store.write(() => {
      setDependencies(store, id, redirected);
      for (const dependency of gone) releaseDependants(store, dependency);
    });
  }
}

function inPlaceOf(store: Store, id: string, dependant: string): string[] {
  const dependency = getCommission(store, id);
  const next = stepsReplacing(store, dependency) ?? (isGivenUp(store, dependency) ? dependency.after : null);
  if (next === null || next.includes(dependant)) return [id];
  return next.flatMap((other) => inPlaceOf(store, other, dependant));
}

function isGivenUp(store: Store, { item, state }: Commission): boolean {
  if (state === 'merged' || !stepOfItem(store, item)) return false;
  const itemState = getItem(store, item).state;
  return itemState === 'dropped' || (itemState === 'done' && state !== 'passed');
}

/** The commissions of the plan that has replaced this commission, or the plan that it was a step of. */
function stepsReplacing(store: Store, { id, item, state }: Commission): string[] | null {
  if (state !== 'cancelled') return null;
  const own = planProgress(store, item);
  if (own && proposalOf(store, own.planner, own.plan).replaces?.id === id) return commissionIdsOf(own);
  const step = stepOfItem(store, item);
  const latest = step && planProgress(store, step.parent);
  return latest && latest.plan !== step.plan ? commissionIdsOf(latest) : null;
}

function commissionIdsOf({ steps }: PlanProgress): string[] {
  return steps.map(({ commission }) => commission.id);
}
