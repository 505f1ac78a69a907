import type { Commission } from '../../core/records/commission.js';
import { planProgress } from '../../decisions/plans/progress.js';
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
  if (dependency.state === 'merged') return [id];
  const { state } = getItem(store, dependency.item);
  const isGivenUp = state === 'dropped' || (state === 'done' && dependency.state !== 'passed');
  const steps = state === 'dropped' ? null : stepsReplacing(store, dependency);
  const next = steps ?? (isGivenUp && stepOfItem(store, dependency.item) ? dependency.after : null);
  if (next === null || next.includes(dependant)) return [id];
  return next.flatMap((other) => inPlaceOf(store, other, dependant));
}

function stepsReplacing(store: Store, { id, item, state }: Commission): string[] | null {
  const progress = state === 'cancelled' ? planProgress(store, item) : null;
  if (!progress || proposalOf(store, progress.planner, progress.plan).replaces?.id !== id) return null;
  return progress.steps.map(({ commission }) => commission.id);
}
