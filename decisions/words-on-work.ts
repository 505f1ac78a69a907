/** What the author's own words do on a card about work, if they cannot be the remark of a revision. */

import { StewardError } from '../core/errors.js';
import type { Card } from '../core/records/card.js';
import type { Ruling } from '../core/records/ruling.js';
import { listOf } from '../core/text/words.js';
import { getCommission } from '../store/commissions.js';
import type { Store } from '../store/store.js';
import type { WorkActions } from './card-kind.js';
import { mayBeDecision, mayMeanStop } from './remark.js';
import type { EnactResult } from './rulings.js';

/** Words about one piece of work are spent on it, and do not stay in force. */
export const neverStands = (): { stands: false } => ({ stands: false });

/** Puts the card's work back in line. A model gets the words in its brief. */
export function resumeWithWords(store: Store, card: Card, ruling: Ruling, work: WorkActions): EnactResult {
  const hasCommand = card.blocks.some((id) => getCommission(store, id).terms.brief === null);
  // A model can be told to stop. A command would run whatever the words say.
  if (mayBeDecision(ruling.choice) || (hasCommand && mayMeanStop(ruling.choice))) throw needsOption(card);
  const { did } = work.resumeWaiting();
  const effect = hasCommand
    ? 'A command cannot read your words, so it runs as it was ordered.'
    : 'Your words go with it.';
  return { did: `${did} ${effect}` };
}

export function needsOption({ id, options }: Card): StewardError {
  const names = listOf(
    options.map(({ name }) => name),
    'disjunction',
  );
  return new StewardError('usage', `Those words may be a yes or a no, so ${id} is still open. Answer ${names}.`);
}
