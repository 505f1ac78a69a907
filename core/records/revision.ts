import { z } from 'zod';
import { sha256 } from '../text/text.js';
import { WorkerAccount } from './account.js';
import { Feedback, sayFeedback } from './feedback.js';
import { deliverableIn, type Receipt, receiptsOf } from './receipt.js';

/** The author sent work back: with a `note` for a model, or with a command to `run` on it. */
export const Revision = z.object({
  /** The attempt whose work is revised. Null if no attempt left work that may be used. */
  of: z.string().nullable(),
  note: z.string().nullable(),
  run: z.string().nullable(),
  /** From the work's pull request. With this, there may be neither a note nor a command. */
  feedback: z.array(Feedback).optional(),
});
export type Revision = z.infer<typeof Revision>;

export function sayRevision({ of, note, run, feedback }: Revision): string {
  const parts = [note, run && `run ${run}`, feedback && `with ${sayFeedback(feedback)} from its pull request`];
  return `${of ? `${of}: ` : ''}${parts.filter(Boolean).join(', ') || 'bring it up to date with its base'}`;
}

/** A digest of a report and the claims that came with it. */
export function digestOfReport(receipts: readonly Receipt[]): string {
  const claims = receiptsOf(receipts, 'claims').flatMap((receipt) => receipt.claims);
  return sha256(JSON.stringify([deliverableIn(receipts)?.trim(), claims.map(({ claim, quote }) => [claim, quote])]));
}

/** What an order says about the work that it revises. */
export const RevisedWork = z.object({
  of: z.string(),
  /** The models that wrote it, oldest first. Empty if only commands did. */
  bylines: z.array(z.string()),
  /** A provider did not show which model wrote some of it. */
  isUnproven: z.boolean(),
  /** Its model was cut short, so a revision may have nothing to do but hand it in. */
  wasCutShort: z.boolean(),
  /** The tree that the revision starts from. Null without git. */
  tree: z.string().nullable(),
  /** A digest of its report. */
  report: z.string(),
  /** The start of its patch, and the length of the whole. */
  diff: z.object({ text: z.string(), length: z.number() }).optional(),
  /** For a command, which gives no account of its own. */
  account: WorkerAccount.optional(),
  /** The branch whose further commits are part of it. */
  extendedOn: z.string().optional(),
  /** It is revised for something on its pull request. */
  hasFeedback: z.boolean().optional(),
  /** The newest of the commits that someone else pushed to its pull request, which are part of it. */
  othersCommit: z.string().optional(),
  /** For a command: the files in which it conflicts with the author's branch. It then stays on its old base. */
  conflicts: z.array(z.string()).optional(),
  /** For a model: the same files. It starts on the new tip, and must resolve them. */
  unresolved: z.array(z.string()).optional(),
  /** What failed when a night merged it with its moved base. */
  failure: z.string().optional(),
  /** It changed files, and they were not kept. */
  areFilesLost: z.boolean().optional(),
});
export type RevisedWork = z.infer<typeof RevisedWork>;
