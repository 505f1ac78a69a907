import { z } from 'zod';
import { Terms } from './commission.js';
import { EFFECTS } from './effect.js';
import { Chapter } from './entry.js';
import { Failure, Receipt, Retrieval } from './receipt.js';
import { Actor, Rule } from './rule.js';
import { Forbid } from './ruling.js';
import { Endpoint } from './seat.js';
import { Price, Spend } from './spend.js';
import { Submission } from './submission.js';

export const objectId = z.string().regex(/^[0-9a-f]{40,64}$/);

/** Where an attempt starts from. */
export const Base = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('git'), branch: z.string(), commit: objectId, prefix: z.string() }),
  z.object({ kind: z.literal('folder') }),
]);

export const SANDBOX_MODES = ['auto', 'required', 'off'] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

const common = { attempt: z.string().regex(/^[\w.-]+$/), title: z.string(), sandbox: z.enum(SANDBOX_MODES) };

/** The part of an order that only a model needs. */
const Assignment = z.lazy(() =>
  z.object({
    seat: z.string(),
    endpoint: Endpoint,
    model: z.string(),
    unprovenOk: z.boolean(),
    /** Another model did it last time. If one answers again, there is nothing more to learn by going on. */
    isRerun: z.boolean(),
    price: Price.nullable(),
    /** What was reserved for it. `narrowed`: the seat had less left than its cap. */
    allowance: Spend,
    narrowed: z.boolean(),
    /** How full the seat was at dispatch, and its acting band. */
    percent: z.number(),
    actsAt: z.number(),
    /** The provider's own figure at which an agent is ended. */
    stopAt: z.number(),
    /** Text that the brief is about, which is not the author's word. */
    material: z.array(z.object({ source: z.string(), text: z.string() })),
    /** The events in that material, which a diagnosis may cite. */
    events: z.array(z.number()),
    /** The model's context window, in tokens. */
    window: z.number(),
    checkpoint: z.string().nullable(),
    chapters: z.array(Chapter),
    retrieved: z.array(Retrieval),
    failure: Failure.nullable(),
    answers: z.array(z.object({ question: z.string(), answer: z.string() })),
    /** What admission goes by, at each use of a tool. */
    actor: Actor,
    rules: z.array(Rule),
    /** The ratified clauses and the rulings that it is shown, verbatim. `settles` is the questions that a ruling answers. */
    clauses: z.array(z.object({ title: z.string(), text: z.string() })),
    rulings: z.array(z.object({ id: z.string(), text: z.string(), settles: z.array(z.string()) })),
    rulingsWithheld: z.number(),
  }),
);
export type Assignment = z.infer<typeof Assignment>;

export const CommissionOrder = z.object({
  for: z.literal('commission'),
  ...common,
  commission: z.string(),
  item: z.string(),
  terms: Terms,
  assignment: Assignment.nullable(),
  submission: Submission.nullable(),
  base: Base,
  /** An earlier attempt's commit on that base, whose files this one starts with. */
  carried: objectId.nullable(),
  /**
   * True for a trial's cell. Its checkout has no branches, because they hold the other cells' work. The oldest stored
   * orders do not have this field.
   */
  blind: z.boolean().optional(),
  /** The variables of every seat's key. Their values must get into nothing that is kept or sent. */
  keyEnvs: z.array(z.string()),
  link: z.array(z.string()),
  setup: z.string().nullable(),
  /** Globs, relative to the workspace: what may not change, and the tests. */
  protect: z.array(z.string()),
  tests: z.array(z.string()),
  /** What rulings forbid it to add. */
  forbids: z.array(Forbid.extend({ ruling: z.string() })),
  /** The calendar's time at dispatch, which dates the candidate's commit. */
  at: z.number(),
});
export type CommissionOrder = z.infer<typeof CommissionOrder>;

/** The model that the work must be shown to be by. Null for a command. */
export function bylineWanted({
  assignment,
  submission,
}: CommissionOrder): Pick<Assignment, 'model' | 'unprovenOk'> | null {
  return assignment ?? submission;
}

export function isModelWork(order: CommissionOrder): boolean {
  return bylineWanted(order) !== null;
}

export const JobOrder = z.object({
  for: z.literal('job'),
  ...common,
  job: z.string(),
  slot: z.string(),
  dueAt: z.number(),
  run: z.string(),
  gates: z.array(z.string()),
  reads: z.array(z.string()),
  writes: z.array(z.string()),
  /** The names of variables, which the worker looks up for itself. */
  env: z.array(z.string()),
  effects: z.array(z.enum(EFFECTS)),
  timeoutMs: z.number(),
});
export type JobOrder = z.infer<typeof JobOrder>;

/** All that a worker is told. It crosses the queue, so it holds no secret. */
export const Order = z.discriminatedUnion('for', [CommissionOrder, JobOrder]);
export type Order = z.infer<typeof Order>;

/** How the checkout differed from the base when the command ended. */
export const Changes = z.object({
  /** Paths are relative to the workspace. */
  files: z.array(z.object({ path: z.string(), how: z.enum(['added', 'modified', 'deleted']) })),
  /** The commit that holds them. Null when there are none, and without git. */
  candidate: z.object({ commit: objectId, tree: objectId, insertions: z.number(), deletions: z.number() }).nullable(),
});
export type Changes = z.infer<typeof Changes>;

export const Outcome = z.object({
  /** `stopped`: the worker was told to stop, or lost touch. `broken`: Steward's own part failed, as `fault` says. */
  status: z.enum(['completed', 'stopped', 'broken']),
  fault: z.string().nullable(),
  /** `kernel`: the command ran in a sandbox. `advisory`: nothing forced it to keep within bounds. */
  containment: z.enum(['kernel', 'advisory']),
  receipts: z.array(Receipt),
  changes: Changes.nullable(),
});
export type Outcome = z.infer<typeof Outcome>;

/** The bulky part of an outcome, in base64. The holder keeps it on disk, not in the store. */
export const OutcomeFiles = z.object({
  bundle: z.string().nullable(),
  evidence: z.array(z.object({ path: z.string(), content: z.string() })),
});
export type OutcomeFiles = z.infer<typeof OutcomeFiles>;

/** The name of the one commit that a bundle carries. */
export const BUNDLED_REF = 'refs/steward/bundled';
