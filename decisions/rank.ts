import type { Card, CardPayload } from '../core/records/card.js';
import { itemsOn } from '../core/records/card.js';
import { USUAL_PRIORITY } from '../core/records/item.js';
import { several, someOf } from '../core/text/words.js';
import { DAY } from '../core/time/duration.js';
import { openCards } from '../store/cards.js';
import { getItem } from '../store/items.js';
import type { Store } from '../store/store.js';

/** What holds up the most comes first: a seat, then work that has stopped, then work that is ready, then tidying. */
const POINTS: Record<CardPayload['kind'], number> = {
  seat: 400,
  effect: 300,
  work: 300,
  job: 250,
  verdict: 220,
  merge: 200,
  question: 150,
  lesson: 120,
  'follow-ups': 110,
  action: 100,
  findings: 50,
};

/** A card that is passed over every morning reaches the top in the end. */
const POINTS_A_DAY = 10;

export interface RankedCard extends Card {
  score: number;
  /** What put it where it is, beyond its kind. */
  reasons: string[];
}

/** The one ranking, for cards of every kind. `priority` is the highest among its items. */
function rankCard(card: Card, priority: number, now: number): RankedCard {
  const { payload, blocks, count: asked, openedAt } = card;
  const days = Math.max(0, Math.floor((now - openedAt) / DAY));
  const isBlocking = blocks.length > 0 && payload.kind !== 'verdict';
  const factors: [points: number, reason: string | false][] = [
    [POINTS[isBlocking ? 'work' : payload.kind], false],
    [payload.kind === 'findings' ? payload.weight : 0, false],
    // Work that is shown to be done must not wait behind work that only says so.
    [payload.kind === 'merge' && card.recommendation === null ? -10 : 0, false],
    [isBlocking ? 10 * Math.min(blocks.length, 5) : 0, isBlocking && `it holds up ${someOf(blocks, 3)}`],
    [
      payload.kind === 'findings' ? 0 : 15 * (USUAL_PRIORITY - priority),
      payload.kind !== 'findings' && priority < USUAL_PRIORITY && `priority ${priority}`,
    ],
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
