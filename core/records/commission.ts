import { z } from 'zod';
import { ChoreResult } from './chore.js';
import { EFFECTS } from './effect.js';
import { Chapter } from './entry.js';
import { Failure } from './failure.js';
import { Review } from './objection.js';
import { Recheck } from './recheck.js';
import { Retrieval } from './retrieval.js';
import { Revision } from './revision.js';
import { Submission } from './submission.js';

/** The kinds that the author can name. Only `item plan` and a card order a `plan`. */
export const COMMISSION_KINDS = ['change', 'document', 'audit', 'research', 'diagnosis'] as const;
export type CommissionKind = (typeof COMMISSION_KINDS)[number] | 'plan';

/** A read-only kind has no editing tool, and the files that it writes are not kept. */
export function isReadOnly(kind: CommissionKind): boolean {
  return kind !== 'change' && kind !== 'document';
}

/**
 * The brief for an item that has none. The item's text reaches the model as untrusted material: it says what is wanted,
 * but cannot grant permissions.
 */
export const DEFAULT_BRIEF = 'Do what the item below asks for.';

export const DEFAULT_CAP = 300_000;

export const COMMISSION_STATES = [
  'queued',
  'running',
  'waiting',
  'passed',
  'failed',
  'unverified',
  'cancelled',
  'merged',
  'unchanged',
] as const;
export type CommissionState = (typeof COMMISSION_STATES)[number];

/** The states of a commission that has not ended. */
export const PENDING_STATES: readonly CommissionState[] = ['queued', 'running', 'waiting'];

/** The states of work that other commissions may build on. */
export const ACCEPTED_STATES: readonly CommissionState[] = ['passed', 'merged', 'unchanged'];

/** The states of a commission that ended without passing. */
export const UNPASSED_STATES: readonly CommissionState[] = ['failed', 'unverified', 'cancelled'];

export const Check = z.object({
  /** The check's name in steward.yaml, or the command itself. */
  name: z.string(),
  run: z.string(),
  /** A glob of the JUnit files that the check writes. */
  junit: z.string().optional(),
});
export type Check = z.infer<typeof Check>;

/** `demonstrated`: something was red without the change, and is green with it. `no-regression`: nothing broke. */
export const PROOFS = ['demonstrated', 'no-regression'] as const;
export type Proof = (typeof PROOFS)[number];

/**
 * The proof that a change needs. The default is stricter for a model, because the author knows what their own command
 * does.
 */
export function requiredProof({ kind, run, proof }: Pick<Terms, 'kind' | 'run' | 'proof'>): Proof | null {
  if (kind !== 'change') return null;
  return proof ?? (run === null ? 'demonstrated' : 'no-regression');
}

/** The terms that a plan's steps get, besides the planner's seat, model and time limit. They come from the author. */
export const StepTerms = z.object({
  kind: z.enum(['change', 'document']),
  /** The author's own brief for the whole item. */
  brief: z.string().nullable(),
  cap: z.number().nullable(),
  checks: z.array(Check),
  proof: z.enum(PROOFS).optional(),
  effects: z.array(z.enum(EFFECTS)),
  /** The commission that tried the whole item. */
  replaces: z.string().nullable(),
});
export type StepTerms = z.infer<typeof StepTerms>;

/** What the author asked for. The gate judges against this and nothing else. */
export const Terms = z.object({
  kind: z.enum([...COMMISSION_KINDS, 'plan']),
  /** Set only for a plan. */
  forSteps: StepTerms.optional(),
  /** A command to run, or a brief for a model. Work that was submitted has neither. */
  run: z.string().nullable(),
  brief: z.string().nullable(),
  /** If both are null, a brief goes to the lease's seat and that seat's model. */
  seat: z.string().nullable(),
  model: z.string().nullable(),
  /** Other models that may do the work. */
  alternatives: z.array(z.string()).optional(),
  /** The token limit for one attempt. Null for a command, and for a brief that takes its seat's cap. */
  cap: z.number().nullable(),
  /** The cap of the seat that such a brief last went to. See `capOf`. */
  seatCap: z.number().optional(),
  checks: z.array(Check),
  /** Set only if the author chose a proof. See `requiredProof`. */
  proof: z.enum(PROOFS).optional(),
  /** Set only if the work has a base of its own, in place of the workspace's. */
  base: z.string().optional(),
  /** Set only for a chore, which may have nothing to do. */
  mayChangeNothing: z.boolean().optional(),
  /** Files that the attempt must write, relative to the workspace. */
  evidence: z.array(z.string()),
  /** For one side of a blind audit: the commission that does the same audit on the other seat. */
  blindWith: z.string().optional(),
  /** Phrases that the deliverable must contain. */
  requires: z.array(z.string()),
  effects: z.array(z.enum(EFFECTS)),
  /** The time limit for each process: the set-up, the command or the model's whole run, and each check. */
  timeoutMs: z.number(),
});
export type Terms = z.infer<typeof Terms>;

/** The cap that applies. Null for a command, and for a brief with no cap of its own that has not yet had a seat. */
export function capOf({ cap, seatCap }: Pick<Terms, 'cap' | 'seatCap'>): number | null {
  return cap ?? seatCap ?? null;
}

export const BY_COMMAND = { brief: null, seat: null, model: null, cap: null } as const;

/** The terms of an order that does no work, and only runs a check. */
export function termsForCheck(check: Check, timeoutMs: number): Terms {
  return {
    ...BY_COMMAND,
    kind: 'document',
    run: null,
    checks: [check],
    evidence: [],
    requires: [],
    effects: [],
    timeoutMs,
  };
}

/** What a model's next attempt inherits from earlier attempts. */
export const CarryOver = z.object({
  /** The attempt whose files the next attempt starts from. */
  from: z.string().nullable(),
  checkpoint: z.string().nullable(),
  /**
   * The archived turns of earlier attempts, and the sources they retrieved. The next attempt may cite these without
   * fetching them again.
   */
  chapters: z.array(Chapter),
  retrieved: z.array(Retrieval),
  /** Only the latest failure. */
  failure: Failure.nullable(),
  answers: z.array(z.object({ question: z.string(), answer: z.string(), ruling: z.string() })),
  /** An attempt that was served by the wrong model. The next attempt is compared with it. */
  substituted: z.string().nullable(),
  /** Work that another agent did. It is judged instead of doing new work. */
  submission: Submission.nullable(),
  /** A review whose objections have had their one repair. */
  review: Review.optional(),
  /** Each time that the author sent the work back, oldest first. */
  revisions: z.array(Revision).optional(),
  /** Set while the last of `revisions`, or a recheck, is under way. It holds what that replaced, to be put back. */
  revising: z.object({ terms: Terms, submission: Submission.nullable(), recheck: Recheck.optional() }).optional(),
  /** The attempt that the author went back to by undoing a revision. */
  restored: z.string().optional(),
  /** Set for a chore's run, until it is tried again. */
  chore: ChoreResult.optional(),
  /** The number of repairs, reruns and breaks since the author's last decision. */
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
  /** Urgent work runs at once, and does not wait for the night. */
  urgent: boolean;
  /** Spare work runs at any hour, but only on budget that would otherwise go unused. */
  spare: boolean;
  /** The commissions that must pass first. This commission starts from their work. */
  after: string[];
  /** The item was made for this commission, and has no other purpose. */
  ownsItem: boolean;
  origin: 'author' | 'autopilot' | 'job' | 'diagnosis' | 'submitted' | 'trial';
  /**
   * Identifies what Steward created the commission for: an item's text, a slot, a failure or a plan's step. Each key
   * gets only one commission.
   */
  dedupeKey: string | null;
  carryOver: CarryOver;
  createdAt: number;
}

/** A chore is a job whose result is a change. True for one of its runs. */
export function isChore({ origin, terms }: Pick<Commission, 'origin' | 'terms'>): boolean {
  return origin === 'job' && terms.kind === 'change';
}

/**
 * True for a diagnosis or a trial's cell. These get one attempt and no card, and are reported with their failure or
 * trial.
 */
export function isDiagnosisOrTrial({ origin }: Pick<Commission, 'origin'>): boolean {
  return origin === 'diagnosis' || origin === 'trial';
}
