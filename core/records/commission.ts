import { z } from 'zod';
import { EFFECTS } from './effect.js';
import { Chapter } from './entry.js';
import { Failure, Retrieval } from './receipt.js';
import { Submission } from './submission.js';

export const COMMISSION_KINDS = ['change', 'document', 'audit', 'research', 'diagnosis'] as const;
export type CommissionKind = (typeof COMMISSION_KINDS)[number];

/** These kinds only look. They have no tool to edit with, and nothing that they write is kept. */
export function isReadOnly(kind: CommissionKind): boolean {
  return kind !== 'change' && kind !== 'document';
}

/** For an item with no brief of its own. Its words reach the model as untrusted material: they say what is wanted, and can grant nothing. */
export const USUAL_BRIEF = 'Do what the item below asks for.';

export const USUAL_CAP = 300_000;

export const COMMISSION_STATES = [
  'queued',
  'running',
  'waiting',
  'passed',
  'failed',
  'unverified',
  'cancelled',
  'merged',
] as const;
export type CommissionState = (typeof COMMISSION_STATES)[number];

/** The states of a commission that has yet to end. */
export const PENDING_STATES: readonly CommissionState[] = ['queued', 'running', 'waiting'];

/** The states of work that others may build on. */
export const ACCEPTED_STATES: readonly CommissionState[] = ['passed', 'merged'];

/** The states of one that ended without passing. */
export const UNPASSED_STATES: readonly CommissionState[] = ['failed', 'unverified', 'cancelled'];

export const Check = z.object({
  /** Its name in steward.yaml, or the command itself. */
  name: z.string(),
  run: z.string(),
  /** A glob of the JUnit files that it writes. */
  junit: z.string().optional(),
});
export type Check = z.infer<typeof Check>;

/** `demonstrated`: something was red without the change, and is green with it. `no-regression`: nothing broke. */
export const PROOFS = ['demonstrated', 'no-regression'] as const;
export type Proof = (typeof PROOFS)[number];

/** What a change must show. The author knows what their own command does, and cannot know that of a model. */
export function requiredProof({ kind, run, proof }: Pick<Terms, 'kind' | 'run' | 'proof'>): Proof | null {
  return kind === 'change' ? (proof ?? (run === null ? 'demonstrated' : 'no-regression')) : null;
}

/** What the author asked for. The gate judges against this and nothing else. */
export const Terms = z.object({
  kind: z.enum(COMMISSION_KINDS),
  /** A command to run, or a brief for a model. Work that was submitted has neither. */
  run: z.string().nullable(),
  brief: z.string().nullable(),
  /** With neither named, a brief goes to the lease's seat and its model. */
  seat: z.string().nullable(),
  model: z.string().nullable(),
  /** Other models that may do it. */
  alternatives: z.array(z.string()).optional(),
  /** The most tokens for one attempt. Null for a command. */
  cap: z.number().nullable(),
  checks: z.array(Check),
  /** Only where the author has chosen one. See `requiredProof`. */
  proof: z.enum(PROOFS).optional(),
  /** Files that the attempt must write, relative to the workspace. */
  evidence: z.array(z.string()),
  /** Phrases that the deliverable must hold. */
  requires: z.array(z.string()),
  effects: z.array(z.enum(EFFECTS)),
  /** The bound on each process: the set-up, the command or the model's whole turn at it, and every check. */
  timeoutMs: z.number(),
});
export type Terms = z.infer<typeof Terms>;

export const BY_COMMAND = { brief: null, seat: null, model: null, cap: null } as const;

/** What a model's next attempt inherits from those before it. */
export const CarryOver = z.object({
  /** The attempt whose files it starts from. */
  from: z.string().nullable(),
  checkpoint: z.string().nullable(),
  /** Their archived turns, and what they were shown, which need not be fetched again to be cited. */
  chapters: z.array(Chapter),
  retrieved: z.array(Retrieval),
  /** The latest failure, and no earlier one. */
  failure: Failure.nullable(),
  answers: z.array(z.object({ question: z.string(), answer: z.string(), ruling: z.string() })),
  /** The attempt that another model did, which this one is to be compared with. */
  substituted: z.string().nullable(),
  /** Work that another agent did, which is judged in place of any new work. */
  submission: Submission.nullable(),
  /** How often each has happened since the author last had a say. */
  repairs: z.number(),
  reruns: z.number(),
  breaks: z.number(),
});
export type CarryOver = z.infer<typeof CarryOver>;

export const NO_CARRY_OVER: CarryOver = {
  from: null,
  checkpoint: null,
  chapters: [],
  retrieved: [],
  failure: null,
  answers: [],
  substituted: null,
  submission: null,
  repairs: 0,
  reruns: 0,
  breaks: 0,
};

/** An order to do an item. */
export interface Commission {
  id: string;
  item: string;
  title: string;
  terms: Terms;
  state: CommissionState;
  /** It runs at once, and does not wait for the night. */
  urgent: boolean;
  /** It runs at any hour, but only on budget that would otherwise go unused. */
  spare: boolean;
  /** The commissions that must pass first, and whose work it starts from. */
  after: string[];
  /** The item was made for this commission, and has no other purpose. */
  ownsItem: boolean;
  origin: 'author' | 'autopilot' | 'job' | 'diagnosis' | 'submitted' | 'trial';
  /** What Steward made it for: an item's text, a slot or a failure. It makes no second one for the same. */
  dedupeKey: string | null;
  carryOver: CarryOver;
  createdAt: number;
}

/** A diagnosis or a trial's cell. It gets one attempt and no card, and is reported with what it was for. */
export function isAside({ origin }: Pick<Commission, 'origin'>): boolean {
  return origin === 'diagnosis' || origin === 'trial';
}
