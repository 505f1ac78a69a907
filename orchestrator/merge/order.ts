import { StewardError } from '../../core/errors.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import type { Merge } from '../../core/records/merge.js';
import type { RulingChannel } from '../../core/records/ruling.js';
import { clip } from '../../core/text/text.js';
import { recordAnswer } from '../../decisions/answer.js';
import { mergeSubject } from '../../decisions/awaiting-merge.js';
import { withdrawCard } from '../../decisions/cards.js';
import { orderMerge } from '../../decisions/kinds/merge.js';
import { recordEnactment, writeRuling } from '../../decisions/rulings.js';
import { attemptBeforeRevision, standingAttemptOf } from '../../decisions/standing-attempt.js';
import { openCardOn } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { isBeingMerged, mergesOf } from '../../store/merges.js';
import type { Store } from '../../store/store.js';

/**
 * Records that the author wants a merge, as the answer to its card if a card is open. Null if the work is already
 * merged.
 */
export function requestMerge(store: Store, id: string, force: boolean, channel: RulingChannel = 'cli'): Merge | null {
  return store.write(() => {
    const commission = getCommission(store, id);
    if (commission.state === 'merged') return null;
    const attempt = standingAttemptOf(store, id);
    if (!isBeingMerged(store, id)) {
      const refusal = whyUnmergeable(commission, attempt, force);
      if (refusal) throw withEarlierWork(store, commission, refusal);
      if (attempt) recordMergeRuling(store, commission, attempt, force, channel);
    }
    return mergesOf(store, id).at(-1) ?? null;
  });
}

function withEarlierWork(store: Store, commission: Commission, refusal: StewardError): StewardError {
  const earlier = commission.terms.kind === 'change' ? attemptBeforeRevision(store, commission) : undefined;
  if (!earlier || earlier.verdict?.result === 'failed') return refusal;
  const undo = `To take the earlier work of ${earlier.id}, first run "steward commission revise ${commission.id} --undo".`;
  return new StewardError(refusal.code, `${refusal.message} ${undo}`);
}

function recordMergeRuling(
  store: Store,
  { id, item, state, title }: Commission,
  attempt: CommissionAttempt,
  forced: boolean,
  channel: RulingChannel,
): void {
  const card = openCardOn(store, mergeSubject(attempt.id));
  const isUnverified = state === 'unverified';
  const byForce = forced ? `by force${isUnverified ? ', although it is unverified' : ''}` : null;
  // A card's `merge` forces unverified work, and no other.
  if (card && forced === isUnverified) {
    recordAnswer(store, card.id, { choice: 'merge', note: byForce, except: [], channel });
    return;
  }
  if (card) withdrawCard(store, card.id, 'you merged it by force');
  const text = `Merge ${id}, “${clip(title, 100)}”${byForce ? `, ${byForce}` : ''}`;
  const ruling = writeRuling(store, {
    text,
    move: 'merge',
    choice: 'merge',
    items: [item],
    warrant: 'author',
    channel,
  });
  recordEnactment(store, ruling, orderMerge(store, ruling, id, attempt.id, forced));
}

/** `--force` makes up for missing evidence. It never overrides evidence against the work. */
export function whyUnmergeable(
  { id, state, terms }: Commission,
  attempt: CommissionAttempt | undefined,
  force: boolean,
): StewardError | null {
  const reasons = attempt?.verdict?.reasons.map(({ message }) => message).join('; ');
  if (terms.kind !== 'change')
    return new StewardError('usage', `${id} is of the kind ${terms.kind}, and only a change is merged.`);
  if (state === 'failed')
    return new StewardError(
      'failed',
      `${id} failed its gate, so it is not merged${force ? ', even by force' : ''}: ${reasons}.`,
    );
  if (state !== 'passed' && state !== 'unverified')
    return new StewardError('refused', `${id} is ${state}, so there is nothing to merge.`);
  if (!candidateOf(attempt) || attempt?.verdict?.reasons.some(({ code }) => code === 'not-saved'))
    return new StewardError('refused', `${id} has no change on a branch.`);
  if (state === 'passed' || force) return null;
  return new StewardError(
    'refused',
    `${id} is unverified: ${reasons}. Read "steward commission diff ${id}", and add --force to merge it all the same.`,
  );
}
