import type { Push, PushFault } from '../../../core/records/push.js';
import { HOUR, MINUTE, SECOND } from '../../../core/time/duration.js';
import { mergeSubject } from '../../../decisions/awaiting-merge.js';
import { reopenCard } from '../../../decisions/cards.js';
import { NOT_PUBLISHED } from '../../../decisions/publish-offer.js';
import { standingAttemptOf } from '../../../decisions/standing-attempt.js';
import { withdrawObsoleteCards } from '../../../decisions/work.js';
import { lastCardOn } from '../../../store/cards.js';
import { record } from '../../../store/events.js';
import { haltedAt } from '../../../store/halt.js';
import { getPush, pendingPushes, updatePush } from '../../../store/pushes.js';
import type { Store } from '../../../store/store.js';

const RETRY_AFTER = 5 * MINUTE;
const SHORTEST_WAIT = 5 * SECOND;
/** Short enough that the night after a tap makes the last try. */
const LONGEST_WAIT = 12 * HOUR;

/** The pushes to carry out now. After `steward stop`, only those that the author ordered. */
export function duePushes(store: Store): Push[] {
  return pendingPushes(store).filter(
    ({ retryAt, ruling }) => (retryAt ?? 0) <= store.clock.now() && (ruling !== null || haltedAt(store) === null),
  );
}

/** Records a refused push, and reopens the work's card with the reason. Work that never had a card now gets one. */
export function refusePush(store: Store, n: number, { kind, cause: reason }: PushFault): void {
  store.write(() => {
    const push = getPush(store, n);
    const { commission, attempt, branch, pushedAt, destination } = push;
    const cause = pushedAt === null ? reason : `${branch} was pushed to ${destination.headRemote}, but ${reason}`;
    updatePush(store, { ...push, state: 'refused', fault: { kind, cause }, retryAt: null });
    record(store, { type: 'push.refused', commission, cause });
    const card = lastCardOn(store, mergeSubject(attempt));
    if (card && standingAttemptOf(store, commission)?.id === attempt) reopenCard(store, card, NOT_PUBLISHED, cause);
    withdrawObsoleteCards(store);
  });
}

/** For a fault that passes by itself. `until` is when the forge says that it will. */
export function delayPush(store: Store, n: number, cause: string, until: number | null): void {
  store.write(() => {
    const push = getPush(store, n);
    const now = store.clock.now();
    const fault = { kind: 'unfinished', cause } as const;
    if (now - push.at > LONGEST_WAIT) return refusePush(store, n, fault);
    const retryAt = Math.min(Math.max(until ?? now + RETRY_AFTER, now + SHORTEST_WAIT), now + LONGEST_WAIT);
    updatePush(store, { ...push, fault, retryAt });
    if (!push.fault) record(store, { type: 'push.delayed', commission: push.commission, cause });
  });
}
