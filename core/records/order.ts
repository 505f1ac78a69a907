import { z } from 'zod';
import { someOf } from '../text/words.js';
import { Comparison } from './base.js';
import { CheckoutAccess } from './checkout-access.js';
import { Terms } from './commission.js';
import { EFFECTS } from './effect.js';
import { Chapter } from './entry.js';
import { Failure } from './failure.js';
import { Identity } from './identity.js';
import { Review } from './objection.js';
import { Receipt } from './receipt.js';
import { Recheck } from './recheck.js';
import { Retrieval } from './retrieval.js';
import { RevisedWork } from './revision.js';
import { Actor, Rule } from './rule.js';
import { Forbid } from './ruling.js';
import { Endpoint } from './seat.js';
import { Price, Spend } from './spend.js';
import { Submission } from './submission.js';

export const objectId = z.string().regex(/^[0-9a-f]{40,64}$/);

/** Where an attempt starts from. */
export const Base = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('git'),
    /** The local branch that the work is merged into. */
    branch: z.string(),
    /** Set if the base was named as a remote's branch, such as `upstream/main`. */
    named: z.string().optional(),
    /** Set if the work starts from the upstream, and not from the local branch. */
    fromUpstream: Comparison.optional(),
    commit: objectId,
    prefix: z.string(),
    /** Set if `commit` holds unmerged work: the commit of the author's that the work is built on. */
    authorsCommit: objectId.optional(),
  }),
  z.object({ kind: z.literal('folder') }),
]);

export type GitBase = Extract<z.infer<typeof Base>, { kind: 'git' }>;

/** The author's git settings that decide what a commit stores. They hold no command and no credential. */
export const GitSettings = z.object({
  config: z.array(z.tuple([z.string(), z.string()])),
  /** The text of the global ignore file, and then of `.git/info/exclude`. */
  excludes: z.string(),
  globalAttributes: z.string(),
  localAttributes: z.string(),
  /** The repository's files that the author's filters and merge drivers run or read, relative to its top. */
  scripts: z.array(z.string()),
  /** Missing if git does not know who the author is. */
  identity: Identity.optional(),
});
export type GitSettings = z.infer<typeof GitSettings>;

export const CommitDetails = z.object({
  /** From steward.yaml. It replaces the author's git identity. */
  author: Identity.optional(),
  /** The tag that commissions an item, which is left out of a subject. */
  label: z.string(),
  /** The models whose work the attempt goes on from. */
  earlierModels: z.array(z.string()),
});
export type CommitDetails = z.infer<typeof CommitDetails>;

export const SANDBOX_MODES = ['auto', 'required', 'off'] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

const common = { attempt: z.string().regex(/^[\w.-]+$/), title: z.string(), sandbox: z.enum(SANDBOX_MODES) };

/** The part of an order that only a model needs. */
const Assignment = z.lazy(() =>
  z.object({
    seat: z.string(),
    endpoint: Endpoint,
    model: z.string(),
    /** The other names that the model's replies may give. */
    servedAs: z.array(z.string()).optional(),
    unprovenOk: z.boolean(),
    /**
     * True if the wrong model answered last time. If that happens again, the attempt stops, because continuing would
     * show nothing new.
     */
    isRerun: z.boolean(),
    price: Price.nullable(),
    /** The spend reserved for the attempt. `narrowed` is true if the seat had less left than the attempt's cap. */
    allowance: Spend,
    narrowed: z.boolean(),
    /** The seat's usage at dispatch, and the usage at which Steward stops using the seat. Both are percentages. */
    percent: z.number(),
    actsAt: z.number(),
    /** An agent is stopped when the provider reports this percentage of usage. */
    stopAt: z.number(),
    /** Text that the brief refers to. It is not an instruction from the author. */
    material: z.array(z.object({ source: z.string(), text: z.string() })),
    /** The author's notes on the item, and their remarks on earlier versions of this work. Both are oldest first. */
    notes: z.array(z.string()).optional(),
    remarks: z.array(z.string()).optional(),
    /** For a reviewer: the commission's brief, which the terms of a recheck or of a revising command lack. */
    brief: z.string().optional(),
    /** For a revision: the report that came with the work. It is the worker's word, and not part of the task. */
    earlierReport: z.string().optional(),
    /** What was left out of the brief, and how to get it. */
    withheld: z.array(z.string()).optional(),
    /** The events in that material, which a diagnosis may cite. */
    events: z.array(z.number()),
    /** The model's context window, in tokens. */
    window: z.number(),
    checkpoint: z.string().nullable(),
    chapters: z.array(Chapter),
    retrieved: z.array(Retrieval),
    failure: Failure.nullable(),
    answers: z.array(z.object({ question: z.string(), answer: z.string() })),
    /** Admission uses these at each tool call. */
    actor: Actor,
    rules: z.array(Rule),
    /**
     * The ratified clauses and the rulings that the model is shown, verbatim. `settles` lists the questions that a
     * ruling answers.
     */
    clauses: z.array(z.object({ title: z.string(), text: z.string() })),
    rulings: z.array(z.object({ id: z.string(), text: z.string(), settles: z.array(z.string()) })),
    rulingsWithheld: z.number(),
    /** True if the author lets a model recall the whole record, and not only the work that it was given. */
    recallsAll: z.boolean().optional(),
    /** The author's trackers, which the copy of a workspace without git leaves out. */
    leftOut: z.array(z.string()).optional(),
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
  /** The second model, which tries to refute the work. Its allowance is reserved with the work's. */
  reviewer: Assignment.optional(),
  /** Why work that should be reviewed has no reviewer, as a clause. */
  whyNoReviewer: z.string().optional(),
  /** The review whose objections this attempt is to repair. */
  lastReview: Review.optional(),
  base: Base,
  /** An earlier attempt's commit on the same base. This attempt starts with that commit's files. */
  carried: objectId.nullable(),
  /** Without git, the earlier attempt whose files this attempt starts with. */
  carriedAttempt: common.attempt.optional(),
  /** Set if the attempt revises earlier work. */
  revision: RevisedWork.optional(),
  /** Set if it only judges `carried`. `report` came with the work that `revision` describes. */
  recheck: Recheck.extend({ report: z.string(), isModelsReport: z.boolean() }).optional(),
  commits: CommitDetails.optional(),
  /** Set if it goes on from replayed work: the model whose tape that was. */
  replayedModel: z.string().optional(),
  /** The earlier attempt's `cleaned` blobs. */
  cleaned: z.array(objectId).optional(),
  /** For a worker on another machine. If they are missing, the worker uses those of its own repository. */
  gitSettings: GitSettings.optional(),
  /**
   * True for a trial's cell. Its checkout has no branches, because they hold the other cells' work. The oldest stored
   * orders do not have this field.
   */
  blind: z.boolean().optional(),
  /** The environment variables that hold the seats' keys. Their values must never be stored or sent. */
  keyEnvs: z.array(z.string()),
  link: z.array(z.string()),
  setup: z.string().nullable(),
  /** Globs of the files that the set-up depends on. Missing if that is the whole tree. */
  setupInputs: z.array(z.string()).optional(),
  access: CheckoutAccess.optional(),
  /** Globs, relative to the workspace: the files that must not change, and the test files. */
  protect: z.array(z.string()),
  tests: z.array(z.string()),
  /** The patterns that rulings forbid the attempt to add. */
  forbids: z.array(Forbid.extend({ ruling: z.string() })),
  /** The clock time at dispatch. It is used as the date of the candidate commit. */
  at: z.number(),
});
export type CommissionOrder = z.infer<typeof CommissionOrder>;

/** The requested model, which the receipts must show did the work. Null for a command. */
export function requestedModelOf({
  assignment,
  submission,
}: CommissionOrder): Pick<Assignment, 'model' | 'servedAs' | 'unprovenOk'> | null {
  return assignment ?? submission;
}

/** Also true for a command that revises a model's work, because the model's files are still in it. */
export function isModelWork(order: CommissionOrder): boolean {
  return requestedModelOf(order) !== null || (order.revision?.bylines.length ?? 0) > 0;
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
  /** Globs for the files that the job may leave in its home or temporary folder. Older orders lack this field. */
  discards: z.array(z.string()).optional(),
  /** The names of environment variables. The worker reads their values itself. */
  env: z.array(z.string()),
  effects: z.array(z.enum(EFFECTS)),
  timeoutMs: z.number(),
});
export type JobOrder = z.infer<typeof JobOrder>;

/** Everything that a worker is given. An order goes through the queue, so it must contain no secret. */
export const Order = z.discriminatedUnion('for', [CommissionOrder, JobOrder]);
export type Order = z.infer<typeof Order>;

/** How the checkout differed from the base when the command ended. */
export const Changes = z.object({
  /** Paths are relative to the workspace. */
  files: z.array(z.object({ path: z.string(), how: z.enum(['added', 'modified', 'deleted']) })),
  /** The commit that contains the changes. Null if nothing changed, and without git. */
  candidate: z
    .object({
      commit: objectId,
      tree: objectId,
      insertions: z.number(),
      deletions: z.number(),
      /** Those of the deleted `files` that live on under another name. */
      renamedFrom: z.array(z.string()).optional(),
    })
    .nullable(),
  /**
   * The blobs that a git filter made from text that the work itself wrote. A checkout shows these as they were written,
   * and no other encrypted file.
   */
  cleaned: z.array(objectId).optional(),
  /** What the work wrote and git ignores, if the order names it or nothing else changed. */
  ignored: z.array(z.string()).optional(),
});
export type Changes = z.infer<typeof Changes>;

/** The paths to tell the author of. A renamed file is there once, under its new name. */
export function listedPaths(changes: Changes | null | undefined): string[] {
  const oldNames = new Set(changes?.candidate?.renamedFrom);
  return changes?.files.map(({ path }) => path).filter((path) => !oldNames.has(path)) ?? [];
}

export const Outcome = z.object({
  /**
   * `stopped`: the worker was asked to stop, or lost its connection. `broken`: Steward itself failed, and `fault` says
   * how.
   */
  status: z.enum(['completed', 'stopped', 'broken']),
  fault: z.string().nullable(),
  /** `kernel`: the command ran in a sandbox. `advisory`: its limits were not enforced. */
  containment: z.enum(['kernel', 'advisory']),
  receipts: z.array(Receipt),
  changes: Changes.nullable(),
});
export type Outcome = z.infer<typeof Outcome>;

/** The large part of an outcome, in base64. The lease holder keeps it on disk, not in the store. */
export const OutcomeFiles = z.object({
  /** A git bundle or, without git, the changed files. */
  bundle: z.string().nullable(),
  /** The content of the candidate's new LFS objects. */
  lfsObjects: z.array(z.string()).optional(),
  evidence: z.array(z.object({ path: z.string(), content: z.string() })),
});
export type OutcomeFiles = z.infer<typeof OutcomeFiles>;

export function sayIgnored({ ignored = [] }: Changes): string | null {
  if (ignored.length === 0) return null;
  return `git ignores ${someOf(ignored, 5)}, so that is not in the change. To keep such a file, name it with --evidence`;
}

/** The name of the one commit that a bundle carries. */
export const BUNDLED_REF = 'refs/steward/bundled';
