/** A batch is the merges that share one run of their checks, and one move of their branch. */

import { git } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf, isForCommission } from '../../core/records/attempt.js';
import type { Merge } from '../../core/records/merge.js';
import type { Changes, CommissionOrder } from '../../core/records/order.js';
import type { Workspace } from '../../core/workspace.js';
import { getAttempt } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';
import { MergeRefused } from './build.js';
import { type CheckSettings, orderForMerge } from './current-order.js';

export interface MergeContext {
  store: Store;
  workspace: Workspace;
  config: CheckSettings;
  signal: AbortSignal;
}

/** A merge, with the work that was judged and the order by which it is checked now. */
export interface OrderedWork {
  merge: Merge;
  attempt: CommissionAttempt;
  candidate: NonNullable<Changes['candidate']>;
  order: CommissionOrder;
}

/** `newTip` is `onto` with the work, and `tree` is its tree. No branch need have it yet. */
export interface BuiltMerge extends OrderedWork {
  onto: string;
  newTip: string;
  tree: string;
}

/** Each is built onto the one before it. */
export type Batch = readonly [BuiltMerge, ...BuiltMerge[]];

export function lastOf(batch: Batch): BuiltMerge {
  return batch.at(-1) ?? batch[0];
}

export function workOf({ store, config }: MergeContext, merge: Merge): OrderedWork {
  const attempt = getAttempt(store, merge.attempt);
  const candidate = candidateOf(attempt);
  if (!isForCommission(attempt) || !candidate) throw new MergeRefused('refused', 'it has no change');
  return { merge, attempt, candidate, order: orderForMerge(store, config, attempt) };
}

export async function builtAs(root: string, work: OrderedWork, onto: string, newTip: string): Promise<BuiltMerge> {
  return { ...work, onto, newTip, tree: await git(root, ['rev-parse', `${newTip}^{tree}`]) };
}
