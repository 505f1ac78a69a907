import { StewardError } from '../core/errors.js';
import type { Card } from '../core/records/card.js';
import { itemsOn } from '../core/records/card.js';
import { isInForce, type Ruling } from '../core/records/ruling.js';
import { oneLine } from '../core/text/text.js';
import { getCard, openCards, setCardState } from '../store/cards.js';
import { getCommission } from '../store/commissions.js';
import { record } from '../store/events.js';
import { rulingOn, rulingsInForce } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { openCard, repeatCard, resolveCard } from './cards.js';
import type { OpenQuestion } from './kinds/question.js';
import { questionCard } from './kinds/question.js';
import { signalAnswer } from './rulings.js';
import { findSettlingRuling, keysOf } from './subject.js';
import { cancelCommission } from './work.js';

/** The most keys, and so wordings, that one question remembers. */
const MOST_KEYS = 50;

/** The open card that asks a question with any of these keys, and all the keys that it has. */
export function findOpenQuestion(store: Store, keys: readonly string[]): { card: Card; keys: string[] } | null {
  for (const card of openCards(store)) {
    const asked = questionCard.payloadOf(card);
    if (asked?.keys.some((key) => keys.includes(key))) return { card, keys: asked.keys };
  }
  return null;
}

/** Puts a question on a card, unless a card already asks it or a ruling already answers it. */
export function ask(store: Store, inquiry: OpenQuestion): { card: string } | { ruling: Ruling } {
  const question = oneLine(inquiry.question);
  const keys = keysOf(inquiry);
  return store.write(() => {
    const inForce = rulingsInForce(store);
    const ruling = findSettlingRuling(inForce, keys);
    const cited = inForce.find(({ id }) => id === inquiry.reopens?.ruling);
    if (ruling && ruling !== cited) {
      record(store, { type: 'card.spared', ruling: ruling.id, question });
      for (const item of itemsOn(inquiry))
        if (!ruling.items.includes(item)) signalAnswer(store, ruling, item, `Ruled, in ${ruling.id}: ${ruling.text}`);
      return { ruling };
    }

    const open = findOpenQuestion(store, keys);
    if (open) return { card: repeatCard(store, withWording(open.card, open.keys, question, keys), inquiry) };
    const reopened = cited ? { ruling: cited.id, answersIt: ruling !== null } : null;
    return { card: openCard(store, questionCard.ask(inquiry, reopened)) };
  });
}

/** Adds a new wording to a card. The author sees every wording, because one answer settles them all. */
function withWording(card: Card, cardKeys: readonly string[], question: string, keys: readonly string[]): Card {
  if (cardKeys.length >= MOST_KEYS) return card;
  const isReworded = !cardKeys.includes(keys.at(-1) ?? '');
  const payload = { ...card.payload, keys: [...new Set([...cardKeys, ...keys])] };
  return { ...card, payload, evidence: isReworded ? [...card.evidence, ['Also asked as', question]] : card.evidence };
}

/** Takes back an unanswered question. Work must not continue without an answer, so the waiting work is cancelled. */
export function retractCard(store: Store, name: string): { card: Card; cancelled: string[] } {
  return store.write(() => {
    const card = resolveCard(store, name);
    if (card.state === 'answered') {
      const ruling = rulingOn(store, card.id);
      const undo =
        ruling && isInForce(ruling) ? ` To take the answer back, run "steward ruling revoke ${ruling.id}".` : '';
      throw new StewardError('already-answered', `${card.id} has been answered, so it cannot be retracted.${undo}`);
    }
    if (card.state !== 'open') return { card, cancelled: [] };
    setCardState(store, card.id, 'retracted');
    record(store, { type: 'card.retracted', card: card.id });
    const cancelled = card.blocks.filter((id) => getCommission(store, id).state === 'waiting');
    for (const id of cancelled) cancelCommission(store, id, `${card.id}, which it waited on, was retracted`);
    return { card: getCard(store, card.id), cancelled };
  });
}
