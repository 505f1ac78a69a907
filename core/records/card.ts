import type { Offer } from './action.js';
import type { Terms } from './commission.js';
import type { Act } from './rule.js';

/** What choosing an option does. The card's words never decide this. */
export const MOVES = [
  'close',
  'park',
  'drop',
  'keep',
  'tonight',
  'reopen',
  'dismiss',
  'retry',
  'cancel',
  'double',
  'pause',
  'once',
  'always',
  'no',
  'merge',
  'publish',
  'run',
  'accept',
] as const;
export type Move = (typeof MOVES)[number];

export interface CardOption {
  /** What the author types: a move, or one of the answers that the asker offered. */
  name: string;
  /** What will happen, as a phrase. */
  does: string;
}

/** One of the things that a card asks about. */
export interface CardRow {
  /** Null for a finding that is about something else. */
  item: string | null;
  finding?: string;
  /** Names a row that is neither an item nor a finding. */
  key?: string;
  ref: string | null;
  title: string;
  note: string;
}

/** What an answer acts on. */
export type CardPayload =
  /** `weight` orders the drain's cards among themselves. `tonight` orders work on `terms`, with each item's own brief if it has one. */
  | { kind: 'findings'; group: string; weight: number; terms: Terms | null; briefs: Record<string, string> }
  /** Asked in somebody's own words. A ruling settles every one of its `keys`. */
  | { kind: 'question'; topic: string | null; keys: string[]; reopens: string | null }
  /** Work that waits, and work that has ended without passing. */
  | { kind: 'work' | 'verdict' }
  /** A failure that recurs, and the ruling that is proposed against it. */
  | { kind: 'lesson'; signature: string; text: string }
  /** Further items that a worker proposed. */
  | { kind: 'follow-ups' }
  | { kind: 'seat'; seat: string }
  /** A job that is refused each time that it is due. */
  | { kind: 'job'; job: string }
  | { kind: 'effect'; act: Act }
  | { kind: 'merge'; commission: string; attempt: string; publish: Offer | null; cautions: string[] }
  | { kind: 'action'; offers: Offer[] };

export interface Question {
  /** What is being asked, whatever the words. Only one card on a subject is open at a time. */
  subject: string;
  origin: 'drain' | 'worker' | 'dispatch' | 'gate' | 'budget' | 'merge' | 'action' | 'cli';
  payload: CardPayload;
  question: string;
  why: string;
  /** What Steward has on record that bears on the answer. */
  evidence?: [label: string, text: string][];
  options: CardOption[];
  recommendation: string | null;
  rows: CardRow[];
  /** The commissions that wait for the answer. */
  blocks: string[];
}

/** Steward `withdrew` a card whose cause had gone. Its asker or the author `retracted` one. */
export type CardState = 'open' | 'answered' | 'withdrawn' | 'retracted';

export interface Card extends Required<Question> {
  id: string;
  state: CardState;
  /** How many times it was asked while open. */
  count: number;
  openedAt: number;
}

export function itemsOn({ rows }: Pick<Card, 'rows'>): string[] {
  return rows.flatMap(({ item }) => item ?? []);
}

/** What `--except` and a tick box call a row. */
export function rowId({ item, finding, key }: CardRow): string {
  return item ?? finding ?? key ?? '';
}

/** What a mandate's globs are matched against. */
export function topicOf({ payload }: Pick<Card, 'payload'>): string {
  if (payload.kind === 'question') return payload.topic ?? 'question';
  if (payload.kind === 'effect') return `effect/${payload.act.effect}`;
  if (payload.kind === 'findings' || payload.kind === 'follow-ups') return 'backlog';
  return payload.kind === 'verdict' ? 'work' : payload.kind;
}

/** Whether an answer to it can give Steward authority that it lacks. */
export function grantsAuthority({ payload }: Pick<Card, 'payload'>): boolean {
  return payload.kind === 'effect' || payload.kind === 'merge' || payload.kind === 'action';
}

/** Whether an answer can leave some of its rows out. */
export function hasTicks({ payload }: Pick<Card, 'payload'>): boolean {
  return payload.kind === 'findings' || payload.kind === 'action' || payload.kind === 'follow-ups';
}

/** The labels of the evidence that is shown whole, with its lines kept. */
export const PASSAGES = {
  words: 'The model’s own words',
  notDone: 'It has not done',
  followUps: 'It proposes next',
  cites: 'It cites',
  testEdits: 'Changes to tests',
  originalTests: 'With the original tests',
  failingTests: 'Failing tests',
  printed: 'It printed',
} as const;

export function formOfEvidence(label: string): 'line' | 'words' | 'code' {
  const { words, notDone, followUps, cites, ...code } = PASSAGES;
  const isAmong = (labels: string[]): boolean => labels.includes(label);
  if (isAmong([words, notDone, followUps, cites])) return 'words';
  return isAmong(Object.values(code)) ? 'code' : 'line';
}

/** What each move does to an item, in the past tense. The other moves leave it open. */
export const DONE_TO_ITEM: Partial<Record<Move, string>> = {
  close: 'closed',
  park: 'parked',
  drop: 'dropped',
  reopen: 'reopened',
  tonight: 'took up',
};

/** How many cards the morning shows. */
export const MORNING_CARDS = 7;
