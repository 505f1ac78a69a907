import { isDeepStrictEqual } from 'node:util';
import { actionNamed } from '../../core/config/actions.js';
import type { Config } from '../../core/config/schema.js';
import { deliversNothing } from '../../core/records/account.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import type { Card, Question } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { accountIn, receiptsOf } from '../../core/records/receipt.js';
import { standingAttempt } from '../../core/records/standing-attempt.js';
import { hasReason } from '../../core/records/verdict.js';
import { someOf } from '../../core/text/words.js';
import { isPublished, mergeSubject } from '../../decisions/awaiting-merge.js';
import { openCard, withdrawCard } from '../../decisions/cards.js';
import { isUnsettledChore } from '../../decisions/chores.js';
import { mergeCard } from '../../decisions/kinds/merge.js';
import { attemptsOf } from '../../store/attempts.js';
import { lastCardOn, rewordCard } from '../../store/cards.js';
import { unmergedChanges } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { isBeingMerged } from '../../store/merges.js';
import { getRuling, rulingOn } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { queuedBehind } from '../dispatch/dependencies.js';
import {
  publishActionFor,
  pushOfferFor,
  sayEarlierPullRequests,
  unmergedDependencies,
} from '../forge/publish/push-offer.js';
import { dependenciesRevisedSince, whyDependenciesBlockMerge } from './build.js';
import { adviseIfStale, showFreshness, staleCautions } from './freshness-card.js';

/** Whether an attempt ended with a finished change on a branch, and no evidence against it. */
export function canBeOffered({ order, outcome, verdict, branch }: CommissionAttempt): boolean {
  if (order.terms.kind !== 'change' || !branch || !outcome || !verdict || verdict.result === 'failed') return false;
  const isUnfinished = hasReason(verdict, 'not-run') || hasReason(verdict, 'not-saved');
  return !isUnfinished && !deliversNothing(accountIn(outcome.receipts).outcome);
}

/** A change that the author has not decided about. `question` is null if there is nothing to offer. */
interface UndecidedChange {
  commission: Commission;
  last: Card | null;
  question: Question | null;
}

export function undecidedChanges(store: Store, config: Pick<Config, 'actions'>): UndecidedChange[] {
  return unmergedChanges(store).flatMap((commission) => {
    if (isUnsettledChore(store, commission)) return [];
    const attempts = attemptsOf(store, commission.id);
    const attempt = standingAttempt(commission, attempts)?.id;
    const last = lastCardOn(store, mergeSubject(attempt ?? ''));
    if (isPublished(store, commission.id, attempt) || (last && isDecided(store, last))) return [];
    const isWanted = getItem(store, commission.item).state === 'open' && !isBeingMerged(store, commission.id);
    return { commission, last, question: isWanted ? mergeQuestion(store, config, commission, attempts) : null };
  });
}

/** Work that was sent back, or whose push a revision has replaced, is here again only because the revision was undone. */
function isDecided(store: Store, card: Card): boolean {
  if (card.state !== 'answered') return card.state === 'retracted';
  const move = rulingOn(store, card.id)?.move;
  const wasPushed = (move === 'publish' || move === 'unsigned') && mergeCard.payloadOf(card)?.push;
  return move !== 'revise' && !wasPushed;
}

/** Keeps one card open for each change that could be merged, until the author has decided about it. */
export function offerMerges(store: Store, config: Pick<Config, 'actions'>): void {
  for (const { last, question } of undecidedChanges(store, config)) {
    if (last?.state === 'open') {
      if (isDeepStrictEqual(last.payload, question?.payload)) continue;
      if (question && keepsItsMeaning(last, question)) {
        rewordCard(store, last.id, question);
        continue;
      }
      const cause = question ? 'what it offers has changed' : 'its item was closed, or its branch deleted';
      withdrawCard(store, last.id, cause);
    }
    if (question) openCard(store, question);
  }
  showFreshness(store);
}

/**
 * A tap must only do what the author read, so any other change replaces the card. Gaining or losing the option to push
 * changes no other option.
 */
function keepsItsMeaning(card: Card, question: Question): boolean {
  const before = mergeCard.payloadOf(card)?.push;
  const after = mergeCard.payloadOf({ ...card, ...question })?.push;
  const goesToSamePlace = !before || !after || isDeepStrictEqual(before.destination, after.destination);
  return goesToSamePlace && isDeepStrictEqual({ ...card.payload, push: null }, { ...question.payload, push: null });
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
  const { id } = commission;
  const { order, outcome, verdict } = attempt;
  const receipts = outcome?.receipts ?? [];
  const dependencyFault = whyDependenciesBlockMerge(store, commission);
  const publish = dependencyFault ? null : publishActionFor(store, config, commission, attempt);
  const push = actionNamed(config, 'publish') ? null : pushOfferFor(store, commission, attempt);
  const vetoed = (order.assignment?.rulings ?? []).filter((given) => getRuling(store, given.id).end?.how === 'vetoed');
  const { conflicts } = order.revision ?? {};
  const cautions = [
    ...staleCautions(store, attempt),
    ...(dependencyFault ? [dependencyFault] : []),
    ...dependenciesRevisedSince(store, commission, attempt).map(
      (revised) => `it is built on an earlier version of ${revised}, so merge that first`,
    ),
    ...(conflicts
      ? [`it conflicts with ${base.branch} in ${someOf(conflicts, 5)}, so it was revised on its old base`]
      : []),
    ...sayFailedRepair(attempt, attempts),
    ...sayEarlierPullRequests(store, commission),
    ...sayLostWork(attempt),
    ...vetoed.map((given) => `its brief held ${given.id}, which you have vetoed`),
    ...receiptsOf(receipts, 'check-plan').flatMap(({ staleLockfiles }) =>
      staleLockfiles.map((path) => `it changes dependencies, and leaves ${path} as it was`),
    ),
  ];
  const question = mergeCard.ask(store, {
    commission,
    attempt: { ...attempt, verdict },
    attempts,
    into: base.branch,
    publish,
    push,
    cautions,
    brings: unmergedDependencies(store, commission).map((dependency) => dependency.id),
    waiting: commission.state === 'unverified' ? queuedBehind(store, id).map((queued) => queued.id) : [],
  });
  return adviseIfStale(store, commission, attempt, question);
}

function sayLostWork({ order: { revision } }: CommissionAttempt): string[] {
  if (!revision?.areFilesLost) return [];
  if (!revision.othersCommit) return ['the earlier work’s files were gone, so it started without them'];
  return [
    `${revision.of} conflicted with someone else’s commits, so this started from theirs, without what was not published`,
  ];
}

function sayFailedRepair(offered: CommissionAttempt, attempts: readonly CommissionAttempt[]): string[] {
  const last = attempts.at(-1);
  if (!last?.verdict || last.id === offered.id || !last.order.lastReview || canBeOffered(last)) return [];
  const reasons = last.verdict.reasons.map(({ message }) => message).join('; ');
  return [`this is the work from before ${last.id}, which did not pass: ${reasons}`];
}
