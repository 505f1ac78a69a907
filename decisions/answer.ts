import { isDeepStrictEqual } from 'node:util';
import { distance } from 'fastest-levenshtein';
import { StewardError } from '../core/errors.js';
import { checkSize, LIMITS } from '../core/limits.js';
import { type Card, itemsOn, rowId } from '../core/records/card.js';
import { hasOwnRevise, REVISE } from '../core/records/revise-option.js';
import { type Ruling, type RulingChannel, type Warrant, whyNotInForce } from '../core/records/ruling.js';
import { clip } from '../core/text/text.js';
import { listOf } from '../core/text/words.js';
import { resolveItem } from '../registry/items.js';
import { redactInput } from '../store/redact.js';
import { rulingOn } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { CARD_KINDS, cardRules } from './card-rules.js';
import { CANCEL, resolveCard } from './cards.js';
import { closeCardWithRuling } from './enact.js';
import { mayBeDecision } from './remark.js';
import { writeRuling } from './rulings.js';

export interface Answer {
  /** An option's name, or free text. */
  choice: string;
  note: string | null;
  /** Items on the card that the answer does not apply to. */
  except: string[];
  channel: RulingChannel;
  warrant?: Warrant;
}

/**
 * Records the ruling on a card and carries it out, in one transaction. The same answer given again, as by a double tap,
 * returns the same ruling. Repeats are never stored, so they cannot hide a newer answer.
 */
export function recordAnswer(store: Store, name: string, answer: Answer): { ruling: Ruling; repeated: boolean } {
  const { channel, warrant = 'author' } = answer;
  checkSize('The answer', Buffer.byteLength(answer.choice + (answer.note ?? '')), LIMITS.noteBytes);
  const givenNote = redactInput(store, answer.note);
  return store.write(() => {
    const card = resolveCard(store, name);
    const earlier = card.state === 'answered' ? rulingOn(store, card.id) : null;
    if (card.state !== 'open' && !earlier)
      throw new StewardError('already-answered', `${card.id} was ${card.state}, and needs no answer.`);
    const parsed = parseChoice(card, redactInput(store, answer.choice.trim()));
    const { move, choice, note } = withRemark(card, parsed, givenNote);
    const except = rowsLeftOut(store, card, answer.except);
    if (earlier) {
      const isRepeat = isDeepStrictEqual(
        [earlier.choice, earlier.note, earlier.except, earlier.warrant],
        [choice, note, except, warrant],
      );
      if (isRepeat) return { ruling: earlier, repeated: true };
      throw alreadyAnswered(card, earlier);
    }

    const { text = `“${card.question}” ${choice}`, ...details } = cardRules(card).rulingFor(move, choice);
    const ruling = writeRuling(store, {
      card: card.id,
      move,
      choice,
      note,
      except,
      warrant,
      channel,
      text: note ? `${text} (${note})` : text,
      items: itemsOn(card),
      stands: move === null,
      ...details,
    });
    closeCardWithRuling(store, card, ruling);
    return { ruling, repeated: false };
  });
}

function alreadyAnswered(card: Card, earlier: Ruling): StewardError {
  const { id } = card;
  let remedy = ` To answer it again, first run "steward card undo ${id}".`;
  if (earlier.end) remedy = ` That ruling ${whyNotInForce(earlier)}, so a new card comes when the question does.`;
  if (earlier.warrant === 'stand-in' && !earlier.end)
    remedy = ` That was the stand-in. To overrule it, first run "steward card veto ${id}".`;
  const message = `${id} was already answered "${clip(earlier.choice, 80)}", in ${earlier.id}, so this answer was not taken.${remedy}`;
  return new StewardError('already-answered', message, { ruling: earlier.id });
}

/** A free-text answer has no move. A likely typo is refused: as free text, it would use up the card and do nothing. */
function parseChoice(card: Card, choice: string): { move: string | null; choice: string } {
  const { id, options } = card;
  const { isOpenQuestion, grantsAuthority, sendsBack } = cardRules(card);
  const typed = choice.toLowerCase().replace(/[.!]$/, '');
  const names = options.map(({ name }) => name);
  const name = names.find((option) => [typed, choice.toLowerCase()].includes(option.toLowerCase()));
  if (isOpenQuestion) {
    if (choice === '') throw new StewardError('usage', 'The answer is empty.');
    // On an open question, "yes" or "drop" is ordinary text. So is a "cancel" that the asker offered as an option.
    const isCancel = options.some((option) => option.name === name && isDeepStrictEqual(option, CANCEL));
    return { move: isCancel ? 'cancel' : null, choice: name ?? choice };
  }
  if (name) return { move: name, choice: name };
  if (sendsBack && typed === REVISE.name) return { move: typed, choice: typed };

  // Free text that agrees must not count as a grant, and counting it as a refusal would be just as wrong.
  if (sendsBack ? mayBeDecision(choice) : grantsAuthority) {
    const choices = sendsBack ? [...new Set([...names, REVISE.name])] : names;
    throw new StewardError(
      'usage',
      `${id} needs one of its options. Answer ${listOf(choices, 'disjunction')}, and put any words in --note.`,
    );
  }
  const words = typed.split(/[\s,]+/);
  const isTypo = words.length === 1 && names.some((option) => distance(option, typed) <= 2);
  // "park all", or "close" on a card that does not offer it, is meant as a command but would be stored as a remark.
  const looksLikeCommand =
    words.length <= 3 && [...CARD_KINDS.flatMap(({ moves }) => moves), 'yes'].some((move) => words.includes(move));
  if (isTypo || looksLikeCommand || /^(|\d+|y|ok|okay|n|done|delete|approved?|allow|deny|reject)$/.test(typed)) {
    const how = `Answer ${listOf(names, 'disjunction')}, or say more in your own words`;
    throw new StewardError('usage', `"${choice}" is not one of ${id}'s options. ${how}.`);
  }
  return { move: null, choice };
}

/** Words on a card that shows finished work are the note of a `revise`. So they are spent on that work, and never stand. */
function withRemark(
  card: Card,
  { move, choice }: Pick<Ruling, 'move' | 'choice'>,
  note: string | null,
): Pick<Ruling, 'move' | 'choice' | 'note'> {
  const isRemark = cardRules(card).sendsBack !== null && (move === null || move === REVISE.name);
  if (!isRemark) return { move, choice, note };
  const remark = [move === null && choice, note].filter(Boolean).join('\n');
  if (remark === '' && !hasOwnRevise(card)) throw new StewardError('usage', 'Say what is to change, in a note.');
  return { move: REVISE.name, choice: REVISE.name, note: remark || null };
}

function rowsLeftOut(store: Store, card: Card, names: string[]): string[] {
  const items = names.map((name) => {
    const id =
      card.rows.map(rowId).find((row) => [name.toLowerCase(), `finding-${name}`, `row-${name}`].includes(row)) ??
      resolveItem(store, name).id;
    if (!cardRules(card).hasCheckboxes)
      throw new StewardError('usage', `${card.id} is answered as a whole, so --except does not apply.`);
    if (card.rows.some((row) => rowId(row) === id)) return id;
    throw new StewardError('usage', `${name} is not on ${card.id}. See "steward card show ${card.id}".`);
  });
  return [...new Set(items)].sort();
}
