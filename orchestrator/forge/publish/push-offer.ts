/** Whether and how a change can be published. It runs no git, so that cards can be made from it in a transaction. */

import type { Config } from '../../../core/config/schema.js';
import type { Offer } from '../../../core/records/action.js';
import { type CommissionAttempt, candidateOf } from '../../../core/records/attempt.js';
import { type Commission, isChore } from '../../../core/records/commission.js';
import { hasReason } from '../../../core/records/verdict.js';
import { dependenciesOf } from '../../../decisions/dependencies.js';
import { actorOf } from '../../../decisions/effects.js';
import { publishingRules, whyPublishingDenied } from '../../../decisions/publish-authority.js';
import type { PushOffer } from '../../../decisions/publish-offer.js';
import { rulesInForce } from '../../../decisions/rules.js';
import { standingAttemptOf } from '../../../decisions/standing-attempt.js';
import { attemptsOf } from '../../../store/attempts.js';
import { unmergedChoresOf } from '../../../store/commissions.js';
import { getItem } from '../../../store/items.js';
import { pullRequestOf } from '../../../store/pull-requests.js';
import { knownDestinations, latestPushOf, pushesOf } from '../../../store/pushes.js';
import type { Store } from '../../../store/store.js';
import { offerOf } from '../../actions/offer.js';
import { nameOfBase } from '../../dispatch/base.js';
import { whyDependenciesBlockMerge } from '../../merge/build.js';

/** The work that goes out with a change. A dependency that changed no file, such as an audit, has none. */
export function unmergedDependencies(store: Store, commission: Commission): Commission[] {
  return dependenciesOf(store, commission).filter(
    ({ id, state }) =>
      state !== 'merged' && state !== 'unchanged' && attemptsOf(store, id).some((attempt) => candidateOf(attempt)),
  );
}

/** Those of them that the author has not yet let out. */
export function unpublishedDependencies(store: Store, commission: Commission): string[] {
  return unmergedDependencies(store, commission).flatMap(({ id }) => {
    const standing = standingAttemptOf(store, id)?.id;
    return pushesOf(store, id).some(({ attempt, pushedAt }) => attempt === standing && pushedAt !== null) ? [] : id;
  });
}

/** Work that may hold a secret is let out neither by Steward nor by the author's own action. */
export function whyNotScanned({ id }: Commission, { verdict }: CommissionAttempt): string | null {
  if (!verdict || !hasReason(verdict, 'not-scanned')) return null;
  return `its search for secrets and forbidden text did not finish. "steward commission retry ${id}" has it done again`;
}

/** Why this work must not be pushed, on anyone's word. Null if it may be. */
export function whyNeverPushed(store: Store, commission: Commission, attempt: CommissionAttempt): string | null {
  return (
    whyNotScanned(commission, attempt) ??
    whyPublishingDenied(rulesInForce(store), actorOf(store, commission)) ??
    whyDependenciesBlockMerge(store, commission)
  );
}

export function pushOfferFor(store: Store, commission: Commission, attempt: CommissionAttempt): PushOffer | null {
  const { base } = attempt.order;
  const destination = knownDestinations(store).find((known) => base.kind === 'git' && known.base === nameOfBase(base));
  if (!destination || whyNeverPushed(store, commission, attempt)) return null;
  const pullRequest = pullRequestOf(store, commission.id);
  if (pullRequest && pullRequest.state !== 'open') return null;
  return {
    destination,
    updates: pullRequest && { number: pullRequest.number, url: pullRequest.url },
    fault: latestPushOf(store, commission.id, attempt.id)?.fault ?? null,
  };
}

/** The author's own `publish` action. Null if they have none, or it may not run for this work. */
export function publishActionFor(
  store: Store,
  config: Pick<Config, 'actions'>,
  commission: Commission,
  attempt: CommissionAttempt,
): Offer | null {
  const { branch, order } = attempt;
  const commit = candidateOf(attempt)?.commit;
  if (!branch || !commit || order.base.kind !== 'git' || whyNotScanned(commission, attempt)) return null;
  if (whyPublishingDenied(publishingRules(rulesInForce(store)), actorOf(store, commission))) return null;
  return offerOf(store, config, 'publish', getItem(store, commission.item), branch, {
    STEWARD_BRANCH: branch,
    STEWARD_BASE: order.base.branch,
    STEWARD_COMMIT: commit,
    STEWARD_COMMISSION: commission.id,
    STEWARD_TITLE: commission.title,
  });
}

/** Cautions for a chore's result, so that a job does not open a pull request each night. */
export function sayEarlierPullRequests(store: Store, commission: Commission): string[] {
  const job = isChore(commission) ? actorOf(store, commission).job : null;
  const runs = job === null ? [] : unmergedChoresOf(store, job);
  return runs.slice(0, runs.indexOf(commission.id)).flatMap((earlier) => {
    const pullRequest = pullRequestOf(store, earlier);
    return pullRequest?.state === 'open' ? `an earlier result of this job is still open, as ${pullRequest.url}` : [];
  });
}
