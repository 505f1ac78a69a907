import { z } from 'zod';
import type { ReceiptOf } from './receipt.js';

/** Why a merge changed nothing. `failed` is evidence against the merged work, and `unfinished` is none either way. */
export const MergeFault = z.object({
  kind: z.enum(['failed', 'refused', 'unfinished']),
  cause: z.string(),
});
export type MergeFault = z.infer<typeof MergeFault>;

/** The author's order to merge a commission: `intended` → `built` → `merged`, or `refused` at any point before. */
export interface Merge {
  id: string;
  commission: string;
  attempt: string;
  ruling: string;
  /** The work may go in without having been verified. */
  forced: boolean;
  state: 'intended' | 'built' | 'merged' | 'refused';
  branch: string;
  /** From `built` on: the tip that the branch is expected at, and the one that it is to have. */
  oldTip: string | null;
  newTip: string | null;
  /** The checks that were run on the merged tree. None if the verdict was on that very tree. */
  checks: ReceiptOf<'check'>[];
  fault: MergeFault | null;
  at: number;
}
