/** Which work a card or a page shows, so that an answer applies to that work and no other. */

import { StewardError } from '../core/errors.js';
import { type CommissionAttempt, candidateOf } from '../core/records/attempt.js';
import type { Card } from '../core/records/card.js';
import { attemptsOf } from '../store/attempts.js';
import { getCommission } from '../store/commissions.js';
import type { Store } from '../store/store.js';
import { cardRules } from './card-rules.js';
import { dependenciesOf } from './dependencies.js';
import { pullRequestCard } from './kinds/pull-request.js';
import { standingAttemptOf } from './standing-attempt.js';

export interface ShownWork {
  commission: string;
  /** The attempt whose change the card is about. Null if the work had changed nothing. */
  attempt: string | null;
  /** See `commitsToLand`. Null unless the card offers to merge. */
  commit: string | null;
}

/** Null unless the card is about one commission. An old card keeps the attempt that it was opened for. */
export function workOnCard(store: Store, card: Card): ShownWork | null {
  const { change, sendsBack, showsResultOf } = cardRules(card);
  const named = card.payload.commission
    ? [card.payload.commission]
    : [change, sendsBack, ...showsResultOf, ...card.blocks];
  const [commission, ...others] = new Set(named.filter((id) => typeof id === 'string'));
  if (commission === undefined || (change === null && others.length > 0)) return null;
  const attempts = attemptsOf(store, commission);
  const subjectParts = card.subject.split('/');
  // A pull request's card names no attempt, and the latest may have been set aside.
  const standing =
    card.state === 'open' && pullRequestCard.payloadOf(card) ? standingAttemptOf(store, commission) : undefined;
  const attempt =
    attempts.find(({ id }) => id === card.payload.attempt || subjectParts.includes(id)) ??
    (standing && hasChange(standing) ? standing : undefined) ??
    attempts.findLast((each) => hasChange(each) && (each.finishedAt ?? Infinity) <= card.openedAt);
  if (!attempt || !hasChange(attempt)) return { commission, attempt: null, commit: null };
  return { commission, attempt: attempt.id, commit: change === null ? null : commitsToLand(store, attempt) };
}

export function hasChange({ outcome }: CommissionAttempt): boolean {
  return (outcome?.changes?.files.length ?? 0) > 0;
}

/** An attempt's commit, followed by `+` and a commit for each unmerged commission that it is built on. */
export function commitsToLand(store: Store, attempt: CommissionAttempt): string | null {
  const own = candidateOf(attempt)?.commit;
  if (!own) return null;
  const unmerged = dependencyCommits(store, attempt.order.commission).filter(({ isMerged }) => !isMerged);
  return [own, ...unmerged.map(({ commit }) => commit)].join('+');
}

/**
 * Throws unless a merge or a push of the commission would bring only what `shown` names. A dependency that has been
 * merged unchanged since is no reason to refuse. Call it in the transaction that orders the merge or the push.
 */
export function requireShown(store: Store, id: string, shown: string | null | undefined): void {
  if (shown === null || shown === undefined) return;
  if (!/^[0-9a-f]{7,64}(\+[0-9a-f]{7,64})*$/.test(shown))
    throw new StewardError('usage', 'A commit is 7 to 64 characters of 0-9 and a-f. Join several with "+".');
  const cause = whyNotShown(store, id, shown.split('+'));
  if (cause)
    throw new StewardError(
      'refused',
      `Nothing was done, because ${cause}. Read the change of ${id} again, then answer.`,
    );
}

function whyNotShown(store: Store, id: string, [own = '', ...others]: readonly string[]): string | null {
  const current = candidateOf(standingAttemptOf(store, id))?.commit;
  if (!current) return `${id} no longer has the change that you were shown`;
  if (!current.startsWith(own))
    return `you were shown ${own.slice(0, 10)}, and ${id} is now at ${current.slice(0, 10)}`;
  const dependencies = dependencyCommits(store, id);
  if (others.some((other) => !dependencies.some(({ commit }) => commit.startsWith(other))))
    return 'work that it is built on has been revised since you were shown it';
  const unseen = dependencies.find(
    ({ isMerged, commit }) => !isMerged && !others.some((each) => commit.startsWith(each)),
  );
  return unseen
    ? `it would also bring ${unseen.id}, at ${unseen.commit.slice(0, 10)}, which your answer does not name`
    : null;
}

function dependencyCommits(store: Store, commission: string): { id: string; commit: string; isMerged: boolean }[] {
  return dependenciesOf(store, getCommission(store, commission)).flatMap(({ id, state }) => {
    const commit = candidateOf(standingAttemptOf(store, id))?.commit;
    return commit ? { id, commit, isMerged: state === 'merged' } : [];
  });
}
