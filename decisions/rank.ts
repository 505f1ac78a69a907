import type { Card } from '../core/records/card.js';
import { itemsOn } from '../core/records/card.js';
import { USUAL_PRIORITY } from '../core/records/item.js';
import { several, someOf } from '../core/text/words.js';
import { DAY } from '../core/time/duration.js';
import { openCards } from '../store/cards.js';
import { getItem } from '../store/items.js';
import type { Store } from '../store/store.js';
import { cardRules } from './card-rules.js';

/** A card that is passed over every morning reaches the top in the end. */
const POINTS_A_DAY = 10;

export interface RankedCard extends Card {
  score: number;
  /** What put it where it is, beyond its kind. */
  reasons: string[];
}

/** The one ranking, for cards of every kind. `priority` is the highest among its items. */
function rankCard(card: Card, priority: number, now: number): RankedCard {
  const { count: asked, openedAt } = card;
  const { rank, holdsUp } = cardRules(card);
  const days = Math.max(0, Math.floor((now - openedAt) / DAY));
  const factors: [points: number, reason: string | false][] = [
    [rank, false],
    [10 * Math.min(holdsUp.length, 5), holdsUp.length > 0 && `it holds up ${someOf(holdsUp, 3)}`],
    [15 * (USUAL_PRIORITY - priority), priority < USUAL_PRIORITY && `priority ${priority}`],
    [2 * Math.min(asked - 1, 10), asked > 1 && `asked ${several(asked, 'time')}`],
    [POINTS_A_DAY * days, days > 0 && `open for ${several(days, 'day')}`],
  ];
  return {
    ...card,
    score: factors.reduce((sum, [points]) => sum + points, 0),
    reasons: factors.flatMap(([, reason]) => reason || []),
  };
}

/** The open cards, in the order that the morning shows them. */
export function rankedCards(store: Store): RankedCard[] {
  const priorityOf = (card: Card): number => {
    const priorities = (card.origin === 'drain' ? [] : itemsOn(card)).map(
      (item) => getItem(store, item).priority ?? USUAL_PRIORITY,
    );
    return priorities.length > 0 ? Math.min(4, ...priorities) : USUAL_PRIORITY;
  };
  return openCards(store)
    .map((card) => rankCard(card, priorityOf(card), store.clock.now()))
    .sort((a, b) => b.score - a.score);
}
