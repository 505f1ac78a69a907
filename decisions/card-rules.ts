import type { Card } from '../core/records/card.js';
import { DamagedStoreError } from '../store/json.js';
import type { CardKind, CardRules } from './card-kind.js';
import * as kinds from './kinds/all.js';

export const CARD_KINDS: readonly CardKind[] = Object.values(kinds);

/** How a card behaves, as its kind defines it. */
export function cardRules(card: Card): CardRules {
  const kind = CARD_KINDS.find(({ name }) => name === card.payload.kind);
  if (!kind) throw new DamagedStoreError(card.id, `"${card.payload.kind}" is not a kind of card`);
  return kind.rulesFor(card);
}
