import { z } from 'zod';
import { Comparison } from './base.js';
import { CheckReceipt } from './receipt.js';

/** What came of merging a waiting change with its moved base, away from any branch. */
export const Freshness = z.object({
  /** The base as the author knows it, `main` or `origin/main`, and its commit. */
  branch: z.string(),
  tip: z.string(),
  /** Set if that is the local branch, and new work would start without its commits. */
  diverged: Comparison.optional(),
  /** `unknown`: it could not be built, or a check could not run. */
  result: z.enum(['holds', 'conflicts', 'fails', 'unknown']),
  /** Why it does not hold, as a clause that names the files or tests. */
  cause: z.string().nullable(),
  conflicts: z.array(z.string()),
  /** Null if it could not be built. No ref keeps the commit. */
  merged: z.object({ commit: z.string(), tree: z.string() }).nullable(),
  /** A digest of the checks and of how they were run. */
  definition: z.string(),
  checks: z.array(CheckReceipt),
  /** Higher for a later night's result. */
  round: z.number().optional(),
});
export type Freshness = z.infer<typeof Freshness>;

/** Why the change can no longer be merged as it is. Null if nothing shows that. */
export function whyStale(freshness: Freshness | null): string | null {
  return freshness?.result === 'conflicts' || freshness?.result === 'fails' ? freshness.cause : null;
}
