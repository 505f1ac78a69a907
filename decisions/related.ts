import type { Card } from '../core/records/card.js';
import { itemsOn } from '../core/records/card.js';
import type { Ruling } from '../core/records/ruling.js';
import { keywordsOf } from '../registry/keywords.js';
import { rulingsInForce, rulingsWithWords } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { cardRules } from './card-rules.js';

/**
 * The rulings in force that may apply to a card, the likeliest first. Shared words only find candidates. A candidate is
 * shown to the author and makes the stand-in leave the card, but it never answers the card.
 */
export function relatedRulings(store: Store, card: Card): Ruling[] {
  const { relatedBy } = cardRules(card);
  const cardItems = new Set(itemsOn(card));
  const inForce = rulingsInForce(store).filter((ruling) => ruling.card !== card.id);
  const words = relatedBy.words && inForce.length > 0 ? keywordsOf(relatedBy.words) : [];
  const hits = words.flatMap((word) => rulingsWithWords(store, [word], 'AND'));

  const closeness = ({ id, items, text, provision }: Ruling): number => {
    const shared = hits.filter((hit) => hit === id).length;
    const share = shared / Math.max(1, Math.min(words.length, keywordsOf(text).length));
    let score = 0;
    if (relatedBy.ruling === id) score += 10;
    if (items.some((item) => cardItems.has(item))) score += 1;
    if (provision && provision.effect === relatedBy.effect) score += 0.5;
    if (shared >= 2 || share >= 0.2) score += share;
    return score;
  };
  return inForce
    .map((ruling) => ({ ruling, score: closeness(ruling) }))
    .filter(({ score }) => score > 0)
    .reverse()
    .sort((a, b) => b.score - a.score)
    .map(({ ruling }) => ruling);
}
