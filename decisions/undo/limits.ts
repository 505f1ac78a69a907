import type { Card } from '../../core/records/card.js';
import type { Ruling } from '../../core/records/ruling.js';
import { whyNotInForce } from '../../core/records/ruling.js';
import type { Store } from '../../store/store.js';

/** What the author is told before choosing an option, if undo cannot take all of it back. */
export function undoLimitOf(_card: Card, option: string): string | null {
  return option === 'run' || option === 'publish' ? 'This cannot be undone.' : null;
}

/** Why the answer to a card cannot be undone now, as a sentence. Null if it can. */
export function whyNoUndo(_store: Store, card: Card, ruling: Ruling): string | null {
  return ruling.end ? `${ruling.id} ${whyNotInForce(ruling)}.` : undoLimitOf(card, ruling.choice);
}
