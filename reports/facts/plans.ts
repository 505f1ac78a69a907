import { type Event, eventsOf } from '../../core/records/event.js';
import { type PlanProgress, planProgress } from '../../decisions/plans/progress.js';
import { getCommission } from '../../store/commissions.js';
import { stepOfItem } from '../../store/plans.js';
import type { Store } from '../../store/store.js';

/** The plans of which a step was commissioned, judged or closed during these events, as they stand now. */
export function gatherPlans(store: Store, events: readonly Event[]): PlanProgress[] {
  const commissions = [
    ...eventsOf(events, 'commission.added').map(({ commission }) => commission),
    ...eventsOf(events, 'attempt.judged').flatMap(({ attempt }) => /^commission-\d+/.exec(attempt)?.[0] ?? []),
  ];
  const items = [
    ...commissions.map((id) => getCommission(store, id).item),
    ...eventsOf(events, 'item.moved').flatMap(({ item, by }) => (by === 'source' ? [] : item)),
  ];
  const parents = new Set([...new Set(items)].flatMap((item) => stepOfItem(store, item)?.parent ?? []));
  return [...parents].flatMap((parent) => planProgress(store, parent) ?? []);
}
