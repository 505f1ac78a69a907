import { StewardError } from '../core/errors.js';
import type { Card, CardOption, CardRow, Question } from '../core/records/card.js';
import type { Commission, Terms } from '../core/records/commission.js';
import { capOf } from '../core/records/commission.js';
import { clip } from '../core/text/text.js';
import { formatNumber } from '../core/text/words.js';
import { DAY } from '../core/time/duration.js';
import { countRepeat, findCard, insertCard, lastCardOn, openCardOn, rewordCard, setCardState } from '../store/cards.js';
import { record } from '../store/events.js';
import { getItem } from '../store/items.js';
import { rulingOn } from '../store/rulings.js';
import type { Store } from '../store/store.js';

export const CANCEL: CardOption<'cancel'> = { name: 'cancel', does: 'cancel the commission, and leave the item open' };

export function doubleCapOption(terms: Terms): CardOption<'double'> {
  return { name: 'double', does: `go on, with a cap of ${formatNumber(2 * (capOf(terms) ?? 0))} tokens an attempt` };
}

/** Finds a card by its id or its bare number. */
export function resolveCard(store: Store, name: string): Card {
  const card = findCard(store, name.toLowerCase()) ?? findCard(store, `card-${name}`);
  if (card) return card;
  throw new StewardError('not-found', `There is no card "${clip(name, 60)}". See "steward card list".`);
}

/** Opens a card. If a card on the same subject is open, that card counts a repeat and covers the new work too. */
export function openCard(store: Store, question: Question): string {
  return store.write(() => {
    const open = openCardOn(store, question.subject);
    if (open) return repeatCard(store, open, question);
    const card = insertCard(store, question);
    record(store, { type: 'card.opened', card, question: question.question });
    return card;
  });
}

export function repeatCard(store: Store, card: Card, { rows, blocks }: Pick<Question, 'rows' | 'blocks'>): string {
  const unlisted = rows.filter(({ item }) => !card.rows.some((row) => row.item === item));
  rewordCard(store, card.id, {
    ...card,
    rows: [...card.rows, ...unlisted],
    blocks: [...new Set([...card.blocks, ...blocks])],
  });
  record(store, { type: 'card.repeated', card: card.id, count: countRepeat(store, card.id) });
  return card.id;
}

/** Reopens a card whose answer had no result, and shows why. It does nothing if a newer card has replaced this card. */
export function reopenCard(store: Store, card: Card, label: string, cause: string): void {
  if (card.state === 'open' || openCardOn(store, card.subject)) return;
  store.write(() => {
    const evidence = card.evidence.filter(([earlier]) => earlier !== label);
    rewordCard(store, card.id, { ...card, evidence: [[label, cause], ...evidence] });
    setCardState(store, card.id, 'open');
    record(store, { type: 'card.reopened', card: card.id, cause });
  });
}

export function withdrawCard(store: Store, card: string, cause: string): void {
  store.write(() => {
    setCardState(store, card, 'withdrawn');
    record(store, { type: 'card.withdrawn', card, cause });
  });
}

export function rowFor(store: Store, { item, title }: Pick<Commission, 'item' | 'title'>, note: string): CardRow {
  return { item, ref: getItem(store, item).ref, title, note };
}

/** After the author chooses to leave something as it is, Steward does not ask about it again for this long. */
export const SNOOZE_DURATION: number = 14 * DAY;

/** Whether the author recently answered "leave it" on this subject. */
export function isSubjectSnoozed(store: Store, subject: string): boolean {
  const last = lastCardOn(store, subject);
  const ruling = last?.state === 'answered' ? rulingOn(store, last.id) : null;
  return ruling !== null && (ruling.move ?? 'keep') === 'keep' && store.clock.now() - ruling.at < SNOOZE_DURATION;
}

export const ONLY_THE_AUTHOR_GRANTS = 'only you can grant an effect, an action or a merge';
