import { StewardError } from '../core/errors.js';
import { type Card, rowId } from '../core/records/card.js';
import { sha256 } from '../core/text/text.js';
import { cardRules } from './card-rules.js';

/**
 * Changes when an answer to the card would mean something else. A sweep's card only ever loses rows, and its wording
 * follows their number and age, so there only the options count.
 */
export function versionOf(card: Card): string {
  const { question, rows, evidence, payload } = card;
  // The faces add `revise` to a card that was stored without it.
  const options = card.options.flatMap(({ name, does }) => (name === 'revise' ? [] : [name, does]));
  const meaning = cardRules(card).isFromSweep ? options : [question, options, rows.map(rowId), evidence, payload];
  return sha256(JSON.stringify(meaning)).slice(0, 16);
}

/** Refuses an answer to an open card that has changed since it was shown. */
export function requireVersion(card: Card, shown: string): void {
  if (card.state !== 'open' || versionOf(card) === shown) return;
  throw new StewardError(
    'refused',
    `${card.id} has changed since you saw it, so this answer was not taken. Read it again, and then answer.`,
  );
}
