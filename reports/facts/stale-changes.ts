import { eventsOf } from '../../core/records/event.js';
import { awaitsMerge } from '../../decisions/awaiting-merge.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { getCommission } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import type { Span } from './span.js';

export interface StaleChange {
  commission: string;
  attempt: string;
  title: string;
  cause: string;
  isRerun: boolean;
}

/** The waiting changes that went stale in the span. One that the author has since dealt with is left out. */
export function gatherStaleChanges(store: Store, { events }: Span): StaleChange[] {
  const latest = new Map(eventsOf(events, 'merge.stale').map((event) => [event.commission, event]));
  return [...latest.values()].flatMap(({ commission: id, attempt, cause, isRerun }) => {
    const commission = getCommission(store, id);
    const stillWaits = awaitsMerge(store, commission) && standingAttemptOf(store, id)?.id === attempt;
    return isRerun || stillWaits ? { commission: id, attempt, title: commission.title, cause, isRerun } : [];
  });
}
