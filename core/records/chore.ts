import { z } from 'zod';

/** What became of a chore's run, once it was compared with the job's earlier runs. */
export const ChoreResult = z.object({
  /** True if its change was good enough to offer for merging. */
  isMergeable: z.boolean(),
  /** The earlier commission that made the same change. */
  repeats: z.string().nullable(),
  /** Why Steward cancelled it, although nothing was wrong with it. */
  setAside: z.string().nullable(),
  /** The waiting results that this run withdrew, with none in their place. */
  withdrew: z.array(z.string()).optional(),
});
export type ChoreResult = z.infer<typeof ChoreResult>;

export const NOTHING_TO_DO = 'it had nothing to do';
