import type { Progress } from '../../core/progress.js';
import { vetoAnswer } from '../../decisions/veto.js';
import type { Session } from '../session.js';
import { type CardDetails, cardDetails } from './details.js';

/**
 * Takes back the answer to a card and what it did, and reopens the card. Throws `refused` with the reason if it cannot.
 * If a merge can only be reverted, the error's `details.card` is the card that offers the revert.
 */
export async function undoCard(
  session: Session,
  name: string,
  _progress: Progress,
  _signal: AbortSignal,
): Promise<{ card: CardDetails; said: string }> {
  const { store } = session.amend();
  const { card, undone } = vetoAnswer(store, name, null);
  return { card: cardDetails(store, card), said: undone.join(' ') };
}
