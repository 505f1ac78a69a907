import type { Card } from '../../core/records/card.js';
import type { Ruling } from '../../core/records/ruling.js';
import { clip } from '../../core/text/text.js';
import { getCard, openCardOn } from '../../store/cards.js';
import { ofKind, type StoredConsequence } from '../../store/consequences.js';
import { findingsOn, setFindingState } from '../../store/findings.js';
import type { Store } from '../../store/store.js';
import { cardRules } from '../card-rules.js';
import { reopenCard, withdrawCard } from '../cards.js';

/** Withdraws the other cards that the answer opened, and reopens those that it made needless. */
export function restoreOtherCards(
  store: Store,
  ruling: Ruling,
  consequences: readonly StoredConsequence[],
  cause: string,
): string[] {
  return ofKind(consequences, 'card').flatMap(({ subject, before, after }) => {
    if (subject === ruling.card) return [];
    const card = getCard(store, subject);
    if (after.state === 'open' && card.state === 'answered')
      return `${subject}, which followed from it, has been answered since, and that answer stands.`;
    if (after.state === 'open' && card.state === 'open') withdrawCard(store, subject, cause);
    else if (before?.state === 'open' && card.state === 'withdrawn') reopenCard(store, card, 'Open again', cause);
    return [];
  });
}

/** Gives the card back to the author, or withdraws it if it has nothing left to ask. */
export function reopenAnswered(store: Store, card: Card, { warrant, choice }: Ruling, waiting: string[]): void {
  const { isFromSweep, isOpenQuestion } = cardRules(card);
  const findings = findingsOn(store, card.id).map(({ id }) => id);
  const rows = isFromSweep ? card.rows.filter(({ finding = '' }) => findings.includes(finding)) : card.rows;
  const newer = openCardOn(store, card.subject);
  if (isFromSweep ? rows.length === 0 : newer) {
    withdrawCard(store, card.id, 'its answer was taken back');
    return;
  }
  if (newer) {
    for (const { id } of findingsOn(store, newer.id)) setFindingState(store, id, 'queued');
    withdrawCard(store, newer.id, `${card.id} is open again`);
  }
  // Other work may have asked the same question later, and been given this answer.
  const blocks = isOpenQuestion ? [...new Set([...card.blocks, ...waiting])] : card.blocks;
  const [label, whose] = warrant === 'stand-in' ? ['You vetoed', 'the stand-in’s'] : ['You undid', 'your'];
  reopenCard(store, { ...card, rows, blocks }, label, `${whose} answer, “${clip(choice, 200)}”`);
}
