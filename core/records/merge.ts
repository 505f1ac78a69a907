import { z } from 'zod';
import type { ReceiptOf } from './receipt.js';

/**
 * Why a merge changed nothing. `failed` is evidence against the merged work. `unfinished` is no evidence for or against
 * it.
 */
export const MergeFault = z.object({
  kind: z.enum(['failed', 'refused', 'unfinished']),
  cause: z.string(),
});
export type MergeFault = z.infer<typeof MergeFault>;

/**
 * The author's order to merge a commission: `intended` → `built` → `merged`, or `refused` at any point before. Undo goes
 * on to `undoing`, and from there to `undone`, or back to `merged`.
 */
export interface Merge {
  id: string;
  commission: string;
  attempt: string;
  ruling: string;
  /** True if the work may be merged without being verified. */
  forced: boolean;
  state: 'intended' | 'built' | 'merged' | 'refused' | 'undoing' | 'undone';
  branch: string;
  /** Set from `built` on: the branch's expected tip before the merge, and its tip after the merge. */
  oldTip: string | null;
  newTip: string | null;
  /**
   * The checks that were run on the tree that landed, which may hold later merges too. Empty if the verdict already
   * covered exactly that tree.
   */
  checks: ReceiptOf<'check'>[];
  fault: MergeFault | null;
  at: number;
}
