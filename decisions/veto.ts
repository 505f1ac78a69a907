import { StewardError } from '../core/errors.js';
import type { Card } from '../core/records/card.js';
import type { Ruling } from '../core/records/ruling.js';
import { whyNotInForce } from '../core/records/ruling.js';
import { getCard } from '../store/cards.js';
import { getRuling, rulingOn } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { resolveCard } from './cards.js';
import { takeBack } from './undo/answer.js';

export interface VetoResult {
  card: Card;
  ruling: Ruling;
  /** One sentence for each thing that was undone, or could not be undone. */
  undone: string[];
}

/** Undoes an answer, but only if it is the stand-in's. */
export function vetoAnswer(store: Store, name: string, because: string | null): VetoResult {
  return store.write(() => {
    const card = resolveCard(store, name);
    const ruling = rulingOn(store, card.id);
    if (ruling?.warrant !== 'stand-in') {
      const why = ruling ? `The answer to it is your own: see "steward card undo ${card.id}"` : 'It has had no answer';
      throw new StewardError(
        'refused',
        `${card.id} was not answered by the stand-in, so there is nothing to veto. ${why}.`,
      );
    }
    if (ruling.end?.how === 'vetoed') return { card, ruling, undone: [] };
    if (ruling.end) throw new StewardError('refused', `The stand-in’s answer, ${ruling.id}, ${whyNotInForce(ruling)}.`);
    const undone = takeBack(store, ruling, because);
    return { card: getCard(store, card.id), ruling: getRuling(store, ruling.id), undone };
  });
}
