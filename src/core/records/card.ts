/** What choosing an option does. The card's words never decide this. */
export const MOVES = ['close', 'park', 'drop', 'keep', 'retry', 'cancel'] as const;
export type Move = (typeof MOVES)[number];

export interface CardOption {
  /** What the author types: a move, or one of the answers that a worker offered. */
  name: string;
  /** What will happen, as a phrase. */
  does: string;
}

/** One of the things that a card asks about. */
export interface CardRow {
  item: string;
  ref: string | null;
  title: string;
  note: string;
}

export interface Question {
  /** What is being asked, whatever the words. Only one card on a subject is open at a time. */
  subject: string;
  /** A `model` asked it in its own words. The `gate` asks about work that has ended, and did not pass. */
  origin: 'drain' | 'worker' | 'dispatch' | 'model' | 'gate' | 'seat';
  question: string;
  /** Why it is asked, and on what evidence. */
  why: string;
  options: CardOption[];
  recommendation: string | null;
  rows: CardRow[];
  /** The commissions that wait for the answer. */
  blocks: string[];
  /** Higher comes first in the morning. */
  rank: number;
}

export type CardState = 'open' | 'answered' | 'withdrawn';

export interface Card extends Question {
  id: string;
  state: CardState;
  /** How many times it was asked while open. */
  count: number;
  openedAt: number;
}

/** The author's answer to a card. Rulings are appended and never changed. */
export interface Ruling {
  id: string;
  card: string;
  /** The option chosen. Null for an answer in the author's own words. */
  move: Move | null;
  choice: string;
  note: string | null;
  /** Rows that the author left out. They stay as they are. */
  except: string[];
  channel: 'cli';
  at: number;
}

/** What each move does to an item, in the past tense. The other moves leave it open. */
export const DONE_TO_ITEM: Partial<Record<Move, string>> = { close: 'closed', park: 'parked', drop: 'dropped' };

/** Above every card of the drain's, because work is waiting on it. */
export const BLOCKING_RANK = 100;
