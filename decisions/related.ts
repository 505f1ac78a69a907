import type { Card } from '../core/records/card.js';
import { itemsOn } from '../core/records/card.js';
import type { Ruling } from '../core/records/ruling.js';
import { tellingWords } from '../registry/telling-words.js';
import { rulingsInForce, rulingsWithWords } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { cardRules } from './card-rules.js';

/**
 * The rulings in force that may bear on a card, the likeliest first. Overlap of words only finds candidates: it is
 * shown to the author, it makes the stand-in step back, and it never answers anything.
 */
export function relatedRulings(store: Store, card: Card): Ruling[] {
  const { relatedBy } = cardRules(card);
  const own = new Set(itemsOn(card));
  const inForce = rulingsInForce(store).filter((ruling) => ruling.card !== card.id);
  const words = relatedBy.words && inForce.length > 0 ? tellingWords(relatedBy.words) : [];
  const hits = words.flatMap((word) => rulingsWithWords(store, [word], 'AND'));

  const closeness = ({ id, items, text, provision }: Ruling): number => {
    const shared = hits.filter((hit) => hit === id).length;
    const share = shared / Math.max(1, Math.min(words.length, tellingWords(text).length));
    return (
      (relatedBy.ruling === id ? 10 : 0) +
      (items.some((item) => own.has(item)) ? 1 : 0) +
      (provision && provision.effect === relatedBy.effect ? 0.5 : 0) +
      (shared >= 2 || share >= 0.2 ? share : 0)
    );
  };
  return inForce
    .map((ruling) => ({ ruling, score: closeness(ruling) }))
    .filter(({ score }) => score > 0)
    .reverse()
    .sort((a, b) => b.score - a.score)
    .map(({ ruling }) => ruling);
}
