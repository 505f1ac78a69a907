import { StewardError } from '../core/errors.js';
import type { Card, Question } from '../core/records/card.js';
import { clip } from '../core/text.js';
import { findCard, insertCard, setCardState } from '../store/cards.js';
import { record } from '../store/events.js';
import type { Store } from '../store/store.js';

/** Finds a card by its id or its bare number. */
export function resolveCard(store: Store, name: string): Card {
  const card = findCard(store, name.toLowerCase()) ?? findCard(store, `card-${name}`);
  if (card) return card;
  throw new StewardError('not-found', `There is no card "${clip(name, 60)}". See "steward card list".`);
}

export function openCard(store: Store, question: Question): string {
  return store.write(() => {
    const card = insertCard(store, question);
    record(store, { type: 'card.opened', card, question: question.question });
    return card;
  });
}

export function withdrawCard(store: Store, card: string, cause: string): void {
  store.write(() => {
    setCardState(store, card, 'withdrawn');
    record(store, { type: 'card.withdrawn', card, cause });
  });
}

export function seatSubject(seat: string): string {
  return `seat/${seat}`;
}
