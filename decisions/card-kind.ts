import type { z } from 'zod';
import type { Card, CardOption, Question } from '../core/records/card.js';
import type { CommissionState } from '../core/records/commission.js';
import type { Effect } from '../core/records/effect.js';
import type { Ruling } from '../core/records/ruling.js';
import type { Store } from '../store/store.js';
import type { Done, Draft } from './rulings.js';

/** What one kind of card has to define. Each kind is a file in `kinds/`, and a line in `kinds/all.ts`. */
interface Definition<Payload, Move extends string, Input extends unknown[]> {
  /** It is stored with each card, and is the `kind` in JSON. */
  name: string;
  /** What a mandate's globs are matched against. */
  topic: string;
  /** What an answer acts on, as it is stored with the card. */
  payload: z.ZodType<Payload>;
  /** The names of the options that it can offer. These decide what an answer does, and the card's words never do. */
  moves: readonly Move[];
  /** Its question and its options. */
  ask(
    ...input: Input
  ): Omit<Question, 'payload' | 'options'> & { payload: Payload; options: CardOption<NoInfer<Move>>[] };
  rules(card: Card, payload: Payload): RequiredRules<NoInfer<Move>> & Partial<OptionalRules<NoInfer<Move>>>;
}

interface RequiredRules<Move> {
  /** Its place in the morning's order. What holds up the most comes first: a seat has 400, and tidying has 50. */
  rank: number;
  /** Whether the stand-in may answer it, or else why not. */
  standIn: 'may answer' | { never: string };
  /** Carries out an answer, in the transaction that records it. `move` is null for an answer in words. */
  enact(answer: { store: Store; ruling: Ruling; move: Move | null; work: WorkActions }): Done;
}

interface OptionalRules<Move> {
  /** This card's own topic, where it is more exact than that of its kind. */
  topic: string;
  /** An answer can give Steward authority that it lacks. It is never given in words, or by a stray Enter. */
  grantsAuthority: boolean;
  /** An answer can leave some of its rows out. */
  hasTicks: boolean;
  /** It is asked in somebody's own words. Its options are only suggestions, and any words answer it. */
  isOpenQuestion: boolean;
  /** A sweep made it from findings, and asks again by itself about whatever is still open. */
  isFromSweep: boolean;
  recommendedBy: 'Steward' | 'The model';
  /** The commission whose change it offers to merge. */
  change: string | null;
  /** The commissions whose result it shows, so that a report need not repeat that. */
  showsResultOf: string[];
  /** The commissions that cannot go on until it is answered. */
  holdsUp: string[];
  /** It is withdrawn once none of these commissions is in one of these states. With no commissions, it stays. */
  staysWhile: { commissions: string[]; states: CommissionState[] };
  /** What is read again before an answer is taken, so that the answer is to things as they are. */
  refreshBeforeAnswer: 'sources' | 'branches' | null;
  /** What makes a ruling related to it, beyond being about the same item. */
  relatedBy: { words?: string; ruling?: string | null; effect?: Effect };
  /** What an answer puts in its ruling, beyond the question and the choice. */
  rulingFor(
    move: Move | null,
    choice: string,
  ): Partial<Pick<Draft, 'text' | 'stands' | 'provision' | 'lesson' | 'settles'>>;
}

/** What an answer can do to commissions. A kind is handed these, since they withdraw cards and so depend on every kind. */
export interface WorkActions {
  /** Puts the commissions that wait on the card back in line, with the answer. */
  resumeWaiting(): Done;
  /** Cancels those that are waiting. One that has a verdict is left as it stands. */
  endWaiting(): Done;
  resume(commission: string): void;
  cancel(commission: string, cause: string): void;
}

export type CardRules = RequiredRules<string> & OptionalRules<string>;

export interface CardKind<Payload = unknown, Input extends unknown[] = never> {
  name: string;
  topic: string;
  moves: readonly string[];
  ask(...input: Input): Question;
  /** Null for a card of another kind. */
  payloadOf(card: Pick<Card, 'payload'>): Payload | null;
  rulesFor(card: Card): CardRules;
}

export function cardKind<Payload extends object, const Move extends string, Input extends unknown[]>(
  definition: Definition<Payload, Move, Input>,
): CardKind<Payload, Input> {
  const { name, topic, moves } = definition;
  const moveNamed = (given: string | null): Move | null => moves.find((move) => move === given) ?? null;
  return {
    name,
    topic,
    moves,
    ask(...input) {
      const question = definition.ask(...input);
      return { ...question, payload: { kind: name, ...question.payload } };
    },
    payloadOf: ({ payload }) => (payload.kind === name ? definition.payload.parse(payload) : null),
    rulesFor(card) {
      const rules = definition.rules(card, definition.payload.parse(card.payload));
      return {
        topic,
        grantsAuthority: false,
        hasTicks: false,
        isOpenQuestion: false,
        isFromSweep: false,
        recommendedBy: 'Steward',
        change: null,
        showsResultOf: [],
        holdsUp: card.blocks,
        staysWhile: { commissions: card.blocks, states: ['waiting'] },
        refreshBeforeAnswer: null,
        relatedBy: {},
        ...rules,
        rulingFor: (move, choice) => rules.rulingFor?.(moveNamed(move), choice) ?? {},
        enact: (answer) => rules.enact({ ...answer, move: moveNamed(answer.move) }),
      };
    },
  };
}
