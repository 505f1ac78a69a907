import { type Push, PushRefused } from '../../../core/records/push.js';
import { listOf } from '../../../core/text/words.js';
import { actorOf } from '../../../decisions/effects.js';
import { clauseAllowingPublishing } from '../../../decisions/publish-authority.js';
import { rulesInForce } from '../../../decisions/rules.js';
import { standingAttemptOf } from '../../../decisions/standing-attempt.js';
import { getCommission } from '../../../store/commissions.js';
import { getItem } from '../../../store/items.js';
import { isBeingMerged } from '../../../store/merges.js';
import type { Store } from '../../../store/store.js';
import { whyUnmergeable } from '../../merge/order.js';
import { unmergedDependencies, whyNeverPushed } from './push-offer.js';

/** Call it just before anything goes out, since an order can wait for hours. */
export function refuseIfWithdrawn(store: Store, push: Push): void {
  const cause = whyWithdrawn(store, push);
  if (cause) throw new PushRefused('refused', cause);
}

function whyWithdrawn(store: Store, push: Push): string | null {
  const commission = getCommission(store, push.commission);
  const attempt = standingAttemptOf(store, commission.id);
  if (commission.state === 'merged' || isBeingMerged(store, commission.id)) return 'it was merged meanwhile';
  if (attempt?.id !== push.attempt || whyUnmergeable(commission, attempt, push.forced))
    return 'it was sent back or cancelled meanwhile';
  if (getItem(store, commission.item).state === 'dropped') return 'you dropped its item';
  if (push.clause && !clauseAllowingPublishing(rulesInForce(store), actorOf(store, commission)))
    return `the clause "${push.clause}" no longer allows it`;
  const revised = unmergedDependencies(store, commission).flatMap(({ id }) =>
    (standingAttemptOf(store, id)?.order.at ?? 0) > push.at ? id : [],
  );
  if (revised.length > 0) return `it is built on ${listOf(revised)}, which was revised meanwhile`;
  return whyNeverPushed(store, commission, attempt);
}
