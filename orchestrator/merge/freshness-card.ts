/** What a merge card says about its change against the base, and against the other waiting changes. */

import { isDeepStrictEqual } from 'node:util';
import { type CommissionAttempt, isForCommission } from '../../core/records/attempt.js';
import type { Card, Question } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { type Freshness, whyStale } from '../../core/records/freshness.js';
import { sayPullFirst } from '../../core/text/base.js';
import { shortHash } from '../../core/text/health.js';
import { listOf, someOf } from '../../core/text/words.js';
import { awaitsMerge } from '../../decisions/awaiting-merge.js';
import { mergeCard } from '../../decisions/kinds/merge.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { attemptsOf, getAttempt } from '../../store/attempts.js';
import { openCards, rewordCard } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { conflictingAttempts, freshnessOf } from '../../store/waiting-changes.js';

const AGAINST_BASE = 'Its base';
const AGAINST_OTHERS = 'Conflicts with';

/** Whether running the commission's command again does all of the work, and calls no model. */
export function isCommandsOwnWork({ terms, carryOver }: Commission, { order }: CommissionAttempt): boolean {
  return terms.run !== null && !carryOver.submission && !order.revision;
}

export function staleCautions(store: Store, attempt: CommissionAttempt): string[] {
  const cause = whyStale(freshnessOf(store, attempt.id));
  return cause ? [cause] : [];
}

/** For stale work, the card recommends what does it again on the new tip: its command, or a model's revision. */
export function adviseIfStale(
  store: Store,
  commission: Commission,
  attempt: CommissionAttempt,
  question: Question,
): Question {
  const freshness = freshnessOf(store, attempt.id);
  if (!freshness || !whyStale(freshness)) return question;
  const { branch, result, merged, diverged } = freshness;
  const why = `It can no longer be merged as it is: ${freshness.cause}.`;
  // With no conflict and no merged commit, the author has reverted it.
  if (result === 'fails' && !merged) return { ...question, why, recommendation: 'no' };
  if (diverged) return { ...question, why: `${why} ${sayPullFirst(branch, diverged)}.`, recommendation: null };
  const isConflict = result === 'conflicts';
  const does = `have a model ${isConflict ? 'resolve the conflict' : 'make its checks pass'}, on ${branch} as it is now`;
  return {
    ...question,
    why,
    options: question.options.map((option) => (option.name === 'revise' ? { ...option, does } : option)),
    recommendation: isCommandsOwnWork(commission, attempt) ? 'retry' : 'revise',
  };
}

/** These rows change with every commit on the base and offer nothing, so the card is not replaced for them. */
export function showFreshness(store: Store): void {
  for (const card of openCards(store)) {
    const id = mergeCard.payloadOf(card)?.attempt;
    const attempt = id ? getAttempt(store, id) : null;
    if (!attempt || !isForCommission(attempt)) continue;
    const others = card.evidence.filter(([label]) => label !== AGAINST_BASE && label !== AGAINST_OTHERS);
    const evidence = [...others, ...freshnessRows(store, attempt)];
    if (!isDeepStrictEqual(evidence, card.evidence)) rewordCard(store, card.id, { ...card, evidence });
  }
}

function freshnessRows(store: Store, attempt: CommissionAttempt): Card['evidence'] {
  const rows: Card['evidence'] = [];
  const texts = [sayEarlierConflict(store, attempt), sayResult(freshnessOf(store, attempt.id))].filter(Boolean);
  if (texts.length > 0) rows.push([AGAINST_BASE, texts.join('; ')]);
  const others = conflictingAttempts(store, attempt.id).flatMap((other) => {
    const { order } = getAttempt(store, other);
    const commission = order.for === 'commission' ? getCommission(store, order.commission) : null;
    const isWaiting = commission && awaitsMerge(store, commission);
    return isWaiting && standingAttemptOf(store, commission.id)?.id === other ? commission.id : [];
  });
  if (others.length > 0) rows.push([AGAINST_OTHERS, `${listOf(others)}, so whichever is merged later needs more work`]);
  return rows;
}

function sayResult(freshness: Freshness | null): string | null {
  if (!freshness || whyStale(freshness)) return null;
  const base = `${freshness.branch} at ${shortHash(freshness.tip)}`;
  if (freshness.result === 'unknown') return `it could not be checked against ${base}: ${freshness.cause}`;
  return `it still merges with ${base}${freshness.checks.length > 0 ? ', and its checks hold there' : ''}`;
}

/** The work may have overwritten the lines that it conflicted with, so the author should know where to read. */
function sayEarlierConflict(store: Store, { order, number }: CommissionAttempt): string | null {
  const unresolved = order.revision?.unresolved;
  if (unresolved) return `a model resolved conflicts in ${someOf(unresolved, 5)}`;
  const before = attemptsOf(store, order.commission).findLast((other) => other.number < number);
  const conflicts = (before && !order.revision && freshnessOf(store, before.id)?.conflicts) || [];
  return conflicts.length > 0
    ? `this was done afresh, because ${before?.id} conflicted in ${someOf(conflicts, 5)}`
    : null;
}
