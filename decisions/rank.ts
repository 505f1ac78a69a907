import type { Card } from '../core/records/card.js';
import { itemsOn } from '../core/records/card.js';
import { DEFAULT_PRIORITY } from '../core/records/item.js';
import { countInWords, someOf } from '../core/text/words.js';
import { DAY } from '../core/time/duration.js';
import { openCards } from '../store/cards.js';
import { getItem } from '../store/items.js';
import type { Store } from '../store/store.js';
import { cardRules } from './card-rules.js';

/** With these points, a card that is skipped every morning eventually reaches the top. */
const POINTS_A_DAY = 10;

export interface RankedCard extends Card {
  score: number;
  /** What affected the card's rank, besides its kind. */
  reasons: string[];
}

/** The only ranking, for cards of every kind. `priority` is the highest priority among the card's items. */
function rankCard(card: Card, priority: number, now: number): RankedCard {
  const { count: timesAsked, openedAt } = card;
  const { rank, holdsUp, isOptional } = cardRules(card);
  const days = isOptional ? 0 : Math.max(0, Math.floor((now - openedAt) / DAY));
  const factors: [points: number, reason: string | false][] = [
    [rank, false],
    [10 * Math.min(holdsUp.length, 5), holdsUp.length > 0 && `it holds up ${someOf(holdsUp, 3)}`],
    [15 * (DEFAULT_PRIORITY - priority), priority < DEFAULT_PRIORITY && `priority ${priority}`],
    [2 * Math.min(timesAsked - 1, 10), timesAsked > 1 && `asked ${countInWords(timesAsked, 'time')}`],
    [POINTS_A_DAY * days, days > 0 && `open for ${countInWords(days, 'day')}`],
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
    const items = card.origin === 'drain' ? [] : itemsOn(card);
    const priorities = items.map((item) => getItem(store, item).priority ?? DEFAULT_PRIORITY);
    return priorities.length > 0 ? Math.min(4, ...priorities) : DEFAULT_PRIORITY;
  };
  return openCards(store)
    .map((card) => rankCard(card, priorityOf(card), store.clock.now()))
    .sort((a, b) => b.score - a.score);
}
