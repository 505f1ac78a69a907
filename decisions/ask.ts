import { StewardError } from '../core/errors.js';
import type { Card, CardPayload, CardRow, Question } from '../core/records/card.js';
import { itemsOn } from '../core/records/card.js';
import { isInForce, type Ruling } from '../core/records/ruling.js';
import { oneLine } from '../core/text/text.js';
import { getCard, openCards, setCardState } from '../store/cards.js';
import { getCommission } from '../store/commissions.js';
import { record } from '../store/events.js';
import { rulingOn, rulingsInForce } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { CANCEL, openCard, repeatCard, resolveCard } from './cards.js';
import { signalAnswer } from './kinds/findings.js';
import { type Asking, keysOf, settling } from './subject.js';
import { cancelCommission } from './work.js';

/** A question in the asker's own words. */
export interface Inquiry extends Asking {
  origin: 'worker' | 'cli';
  why: string;
  /** The first is the asker's recommendation. */
  options: string[];
  rows: CardRow[];
  blocks: string[];
  evidence?: Question['evidence'];
  /** The ruling that the asker knows of, and what has changed since. */
  reopens: { ruling: string; because: string } | null;
}

type QuestionCard = Card & { payload: Extract<CardPayload, { kind: 'question' }> };

/** More spellings of one question than this are not worth remembering. */
const MOST_KEYS = 50;

export function openQuestion(store: Store, keys: readonly string[]): QuestionCard | null {
  const asks = (card: Card): card is QuestionCard =>
    card.payload.kind === 'question' && card.payload.keys.some((key) => keys.includes(key));
  return openCards(store).find(asks) ?? null;
}

/** Puts a question on a card, unless it is on one already or has been ruled on. */
export function ask(store: Store, inquiry: Inquiry): { card: string } | { ruling: Ruling } {
  const { origin, topic, why, rows, blocks, reopens } = inquiry;
  const [question, keys] = [oneLine(inquiry.question), keysOf(inquiry)];
  return store.write(() => {
    const inForce = rulingsInForce(store);
    const ruling = settling(inForce, keys);
    const cited = inForce.find(({ id }) => id === reopens?.ruling);
    if (ruling && ruling !== cited) {
      record(store, { type: 'card.spared', ruling: ruling.id, question });
      for (const item of itemsOn(inquiry))
        if (!ruling.items.includes(item)) signalAnswer(store, ruling, item, `Ruled, in ${ruling.id}: ${ruling.text}`);
      return { ruling };
    }

    const open = openQuestion(store, keys);
    if (open) return { card: repeatCard(store, alsoAsked(open, question, keys), inquiry) };

    const offered = new Map(inquiry.options.map(oneLine).map((name) => [name.toLowerCase(), name]));
    const names = [...offered.values()].filter(
      (name) => name !== '' && (blocks.length === 0 || !/^cancel[.!]?$/i.test(name)),
    );
    const does = blocks.length > 0 ? 'go on with this answer' : '';
    const card = openCard(store, {
      subject: keys[0],
      origin,
      question,
      why,
      rows,
      blocks,
      payload: { kind: 'question', topic, keys, reopens: cited?.id ?? null },
      evidence: [
        ...(cited && reopens
          ? [[`${ruling ? 'Would replace' : 'Questions'} ${cited.id}`, reopens.because] satisfies [string, string]]
          : []),
        ...(inquiry.evidence ?? []),
      ],
      options: [...names.map((name) => ({ name, does })), ...(blocks.length > 0 ? [CANCEL] : [])],
      recommendation: origin === 'worker' ? (names[0] ?? null) : null,
    });
    return { card };
  });
}

/** The author is shown each wording, since the one answer settles them all. */
function alsoAsked(card: QuestionCard, question: string, keys: readonly string[]): Card {
  const { payload, evidence } = card;
  if (payload.keys.length >= MOST_KEYS) return card;
  const isReworded = !payload.keys.includes(keys.at(-1) ?? '');
  return {
    ...card,
    payload: { ...payload, keys: [...new Set([...payload.keys, ...keys])] },
    evidence: isReworded ? [...evidence, ['Also asked as', question]] : evidence,
  };
}

/** Takes a question back unanswered. Nothing may go ahead on silence, so the work that waited for it is cancelled. */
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
