import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../core/config/schema.js';
import { deliversNothing } from '../../core/records/account.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import type { Question } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { accountIn, receiptsOf } from '../../core/records/receipt.js';
import { standingAttempt } from '../../core/records/standing-attempt.js';
import { hasReason } from '../../core/records/verdict.js';
import { someOf } from '../../core/text/words.js';
import { mergeSubject } from '../../decisions/awaiting-merge.js';
import { openCard, withdrawCard } from '../../decisions/cards.js';
import { isUnsettledChore } from '../../decisions/chores.js';
import { mergeCard } from '../../decisions/kinds/merge.js';
import { attemptsOf } from '../../store/attempts.js';
import { lastCardOn } from '../../store/cards.js';
import { unmergedChanges } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { isBeingMerged } from '../../store/merges.js';
import { getRuling, rulingOn } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { offerOf } from '../actions/offer.js';
import { queuedBehind } from '../dispatch/dependencies.js';
import { dependenciesOf, dependenciesRevisedSince, whyDependenciesBlockMerge } from './build.js';

/** Whether an attempt ended with a finished change on a branch, and no evidence against it. */
export function canBeOffered({ order, outcome, verdict, branch }: CommissionAttempt): boolean {
  if (order.terms.kind !== 'change' || !branch || !outcome || !verdict || verdict.result === 'failed') return false;
  const isUnfinished = hasReason(verdict, 'not-run') || hasReason(verdict, 'not-saved');
  return !isUnfinished && !deliversNothing(accountIn(outcome.receipts).outcome);
}

/** Keeps one card open for each change that could be merged, until the author has decided about it. */
export function offerMerges(store: Store, config: Pick<Config, 'actions'>): void {
  for (const commission of unmergedChanges(store)) {
    if (isUnsettledChore(store, commission)) continue;
    const attempts = attemptsOf(store, commission.id);
    const last = lastCardOn(store, mergeSubject(standingAttempt(commission, attempts)?.id ?? ''));
    // Work that was sent back is here again only because the revision was undone.
    const isDecided = last?.state === 'answered' && rulingOn(store, last.id)?.move !== 'revise';
    if (isDecided || last?.state === 'retracted') continue;
    const isWanted = getItem(store, commission.item).state === 'open' && !isBeingMerged(store, commission.id);
    const question = isWanted ? mergeQuestion(store, config, commission, attempts) : null;
    // A card is replaced and never reworded, so that a tap only runs the command that the author read.
    if (last?.state === 'open' && isDeepStrictEqual(last.payload, question?.payload)) continue;
    if (last?.state === 'open')
      withdrawCard(
        store,
        last.id,
        question ? 'what it offers has changed' : 'its item was closed, or its branch deleted',
      );
    if (question) openCard(store, question);
  }
}

function mergeQuestion(
  store: Store,
  config: Pick<Config, 'actions'>,
  commission: Commission,
  attempts: CommissionAttempt[],
): Question | null {
  const attempt = standingAttempt(commission, attempts);
  const candidate = candidateOf(attempt);
  const base = attempt?.order.base;
  if (!attempt?.branch || !attempt.verdict || !canBeOffered(attempt) || !candidate || base?.kind !== 'git') return null;
  const { id, title } = commission;
  const { branch, order, outcome, verdict } = attempt;
  const receipts = outcome?.receipts ?? [];
  const values = {
    STEWARD_BRANCH: branch,
    STEWARD_BASE: base.branch,
    STEWARD_COMMIT: candidate.commit,
    STEWARD_COMMISSION: id,
    STEWARD_TITLE: title,
  };
  const dependencyFault = whyDependenciesBlockMerge(store, commission);
  const publish = dependencyFault
    ? null
    : offerOf(store, config, 'publish', getItem(store, commission.item), branch, values);
  const vetoed = (order.assignment?.rulings ?? []).filter((given) => getRuling(store, given.id).end?.how === 'vetoed');
  const { conflicts, areFilesLost } = order.revision ?? {};
  const cautions = [
    ...(dependencyFault ? [dependencyFault] : []),
    ...dependenciesRevisedSince(store, commission, attempt).map(
      (revised) => `it is built on an earlier version of ${revised}, so merge that first`,
    ),
    ...(conflicts
      ? [`it conflicts with ${base.branch} in ${someOf(conflicts, 5)}, so it was revised on its old base`]
      : []),
    ...sayFailedRepair(attempt, attempts),
    ...(areFilesLost ? ['the earlier work’s files were gone, so it started without them'] : []),
    ...vetoed.map((given) => `its brief held ${given.id}, which you have vetoed`),
    ...receiptsOf(receipts, 'check-plan').flatMap(({ staleLockfiles }) =>
      staleLockfiles.map((path) => `it changes dependencies, and leaves ${path} as it was`),
    ),
  ];
  const unmerged = dependenciesOf(store, commission).filter(({ state }) => state !== 'merged' && state !== 'unchanged');
  return mergeCard.ask(store, {
    commission,
    attempt: { ...attempt, verdict },
    attempts,
    into: base.branch,
    publish,
    cautions,
    brings: unmerged.map((dependency) => dependency.id),
    waiting: commission.state === 'unverified' ? queuedBehind(store, id).map((queued) => queued.id) : [],
  });
}

function sayFailedRepair(offered: CommissionAttempt, attempts: readonly CommissionAttempt[]): string[] {
  const last = attempts.at(-1);
  if (!last?.verdict || last.id === offered.id || !last.order.lastReview || canBeOffered(last)) return [];
  const reasons = last.verdict.reasons.map(({ message }) => message).join('; ');
  return [`this is the work from before ${last.id}, which did not pass: ${reasons}`];
}
