import { distance } from 'fastest-levenshtein';
import { StewardError } from '../core/errors.js';
import { checkSize, LIMITS } from '../core/limits.js';
import { type Card, MOVES, type Move, type Ruling } from '../core/records/card.js';
import { clip } from '../core/text.js';
import { listOf } from '../core/words.js';
import { resolveItem } from '../registry/items.js';
import { setCardState } from '../store/cards.js';
import { record } from '../store/events.js';
import { insertRuling, rulingOn } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { resolveCard } from './cards.js';

export interface Answer {
  /** An option's name, or the author's own words. */
  choice: string;
  note: string | null;
  /** Items on the card that the answer does not apply to. */
  except: string[];
  channel: Ruling['channel'];
}

/**
 * The one writer of rulings. The same answer given again, as by a double tap, is the same ruling: repeats never
 * reach the record, so they cannot stand in front of a newer answer.
 */
export function answerCard(store: Store, name: string, answer: Answer): { ruling: Ruling; repeated: boolean } {
  checkSize('The answer', Buffer.byteLength(answer.choice + (answer.note ?? '')), LIMITS.noteBytes);
  return store.write(() => {
    const card = resolveCard(store, name);
    const move = moveChosen(card, answer.choice.trim());
    const choice = move ?? answer.choice.trim();
    const except = rowsLeftOut(store, card, answer.except);

    const earlier = rulingOn(store, card.id);
    if (earlier?.choice === choice && earlier.note === answer.note && earlier.except.join() === except.join()) {
      return { ruling: earlier, repeated: true };
    }
    if (earlier) {
      const given = `${card.id} was already answered "${clip(earlier.choice, 80)}"`;
      throw new StewardError('already-answered', `${given}. To change an item now, see "steward item --help".`);
    }
    if (card.state === 'withdrawn') {
      throw new StewardError('already-answered', `${card.id} was withdrawn: what it asked about has since moved on.`);
    }

    const { note, channel } = answer;
    const ruling = insertRuling(store, { card: card.id, move, choice, note, except, channel, at: store.clock.now() });
    setCardState(store, card.id, 'answered');
    record(store, { type: 'card.answered', card: card.id, ruling: ruling.id, choice: clip(choice, 200) });
    return { ruling, repeated: false };
  });
}

/** Null for the author's own words. A slip of the finger is neither: it would use up the card and do nothing. */
function moveChosen({ id, options, origin }: Card, choice: string): Move | null {
  const typed = choice.toLowerCase().replace(/[.!]$/, '');
  const names = options.map(({ name }) => name);
  // To a worker's question, "yes" or "drop" is an answer like any other.
  if (origin === 'model' && typed !== '') return typed === 'cancel' ? typed : null;
  const chosen = MOVES.find((move) => move === typed && names.includes(move));
  if (chosen) return chosen;

  const words = typed.split(/[\s,]+/);
  const slip = words.length === 1 && names.some((name) => distance(name, typed) <= 2);
  // "close" on a card that does not offer it, or "park all": it reads as an order, and would be taken as a remark.
  const order = words.length <= 3 && MOVES.some((move) => words.includes(move));
  if (slip || order || /^(|\d+|y|yes|ok|okay|n|no|done|delete)$/.test(typed)) {
    const how = `Answer ${listOf(names, 'disjunction')}, or say more in your own words`;
    throw new StewardError('usage', `"${choice}" is not one of ${id}'s options. ${how}.`);
  }
  return null;
}

function rowsLeftOut(store: Store, card: Card, names: string[]): string[] {
  const items = names.map((name) => {
    const { id } = resolveItem(store, name);
    if (card.blocks.length > 0)
      throw new StewardError(
        'usage',
        `${card.id} is answered as a whole. For one commission, see "steward commission --help".`,
      );
    if (card.rows.some(({ item }) => item === id)) return id;
    throw new StewardError('usage', `${name} is not on ${card.id}. See "steward card show ${card.id}".`);
  });
  return [...new Set(items)].sort();
}
