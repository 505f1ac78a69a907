import { DAY, sayDuration } from '../../core/duration.js';
import type { CardOption, Move, Question } from '../../core/records/card.js';
import { type Item, USUAL_PRIORITY } from '../../core/records/item.js';
import { agree, numeral } from '../../core/words.js';
import { KEPT_FOR } from '../../decisions/cards.js';
import type { Ranked } from './rank.js';

/** Findings that one answer can fairly settle together. */
export interface Group {
  name: string;
  holds(ranked: Ranked<Item>): boolean;
  /** `these` is "this item" or "these 28 items", with an adjective if one is given. */
  question(these: (adjective?: string) => string, n: number): string;
  why: string;
  /** The first is the recommendation. It is never one that would throw work away. */
  moves: readonly [Move, ...Move[]];
}

const priorityOf = ({ item }: Ranked<Item>): number => item.priority ?? USUAL_PRIORITY;

const RECENT: Group = {
  name: 'recent',
  holds: () => true,
  question: (these) => `Keep ${these()} that went quiet in the last two weeks?`,
  why: 'Work that paused this recently is often still wanted.',
  moves: ['keep', 'park', 'drop'],
};

/** In the order that their cards are opened. A finding belongs to the first group that holds it. */
export const GROUPS: readonly Group[] = [
  {
    name: 'waiting',
    holds: ({ finding }) => finding.class === 'waiting-on-author',
    question: (these, n) => `Keep ${these()} that ${agree(n, 'seems', 'seem')} to be waiting on you?`,
    why: 'Nothing will move here until you decide, review or reply.',
    moves: ['keep', 'park', 'drop', 'close'],
  },
  {
    name: 'finished',
    holds: ({ finding }) => finding.class === 'looks-finished',
    question: (these, n) => `Close ${these()} that ${agree(n, 'looks', 'look')} finished?`,
    why: 'There are signs that the work was done and never closed.',
    moves: ['close', 'keep'],
  },
  {
    name: 'pressing',
    holds: (ranked) => priorityOf(ranked) < USUAL_PRIORITY || ranked.overdue,
    question: (these) => `Keep ${these('pressing')} that nobody is moving?`,
    why: 'High-priority or overdue work has gone quiet. Either it needs someone, or it is not pressing after all.',
    moves: ['keep', 'park', 'drop'],
  },
  {
    name: 'started',
    holds: ({ item }) => item.started,
    question: (these, n) => `Park ${these()} that ${agree(n, 'was', 'were')} started and then left?`,
    why: 'The tracker shows this as work in progress, and there is no sign of anyone on it.',
    moves: ['park', 'keep', 'drop', 'close'],
  },
  {
    name: 'old',
    holds: (ranked) => ranked.ageMs >= 14 * DAY && priorityOf(ranked) === USUAL_PRIORITY,
    question: (these, n) => `Park ${these()} that ${agree(n, 'has', 'have')} been quiet for two weeks or more?`,
    why: 'Parking loses nothing, and leaves the open list showing what is really under way.',
    moves: ['park', 'keep', 'drop'],
  },
  {
    name: 'low',
    holds: (ranked) => priorityOf(ranked) > USUAL_PRIORITY,
    question: (these) => `Park ${these('low-priority')}?`,
    why: 'This work was ranked below the rest, and has since gone quiet.',
    moves: ['park', 'keep', 'drop'],
  },
  RECENT,
];

const DOES: Partial<Record<Move, string>> = {
  close: 'mark as done',
  park: 'set aside, to reopen whenever you like',
  drop: 'mark as not going to be done',
  keep: `leave open, and do not ask again for ${sayDuration(KEPT_FOR)}`,
};

export function groupOf(ranked: Ranked<Item>): Group {
  return GROUPS.find((group) => group.holds(ranked)) ?? RECENT;
}

export function subjectOf(group: Group): string {
  return `silence/${group.name}`;
}

export function questionFor(group: Group, members: readonly Ranked<Item>[]): Question {
  const n = members.length;
  const these = (adjective?: string): string =>
    [n === 1 ? 'this' : `these ${numeral(n)}`, adjective, agree(n, 'item')].filter(Boolean).join(' ');
  return {
    subject: subjectOf(group),
    origin: 'drain',
    matter: { kind: 'findings', weight: GROUPS.length - GROUPS.indexOf(group) },
    question: group.question(these, n),
    why: group.why,
    options: group.moves.map((name): CardOption => ({ name, does: DOES[name] ?? name })),
    recommendation: group.moves[0],
    rows: members.map((ranked) => {
      const { id, ref, title } = ranked.item;
      return { item: id, ref, title, note: ranked.why };
    }),
    blocks: [],
  };
}
