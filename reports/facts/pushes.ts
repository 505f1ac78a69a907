import { eventsOf } from '../../core/records/event.js';
import type { Push } from '../../core/records/push.js';
import { getCommission } from '../../store/commissions.js';
import { pendingPushes, pushesOf } from '../../store/pushes.js';
import type { Store } from '../../store/store.js';
import type { Span } from './span.js';

export interface PushFact {
  push: Push;
  title: string;
}

/** The pushes that wait, and the latest one of each unmerged commission for which one ended in the span. */
export function gatherPushFacts(store: Store, { events, isCurrent }: Span): PushFact[] {
  const ended = [...eventsOf(events, 'push.published'), ...eventsOf(events, 'push.refused')];
  const ids = new Set([...(isCurrent ? pendingPushes(store) : []), ...ended].map(({ commission }) => commission));
  return [...ids].flatMap((id) => {
    const { title, state } = getCommission(store, id);
    const push = pushesOf(store, id).at(-1);
    return push && (state === 'passed' || state === 'unverified') ? { push, title } : [];
  });
}
