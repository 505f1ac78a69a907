import { isDeepStrictEqual } from 'node:util';
import { failedChecksIn } from '../../core/records/failure.js';
import { testsOf } from '../../core/records/proof.js';
import type { CheckReceipt } from '../../core/records/receipt.js';
import { recheck } from '../../jobs/worker/checks/recheck.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { type Batch, type BuiltMerge, lastOf, type MergeContext } from './batch.js';
import { checkMerged, checksFromNight } from './check.js';
import { withEarlierTests } from './hidden-failures.js';
import { orderForBatch } from './shared-terms.js';

export interface BatchChecks {
  /** The receipts that decide whether the batch may land. */
  checks: CheckReceipt[];
  /** How many times a check was run to get them. */
  runs: number;
}

/** Runs each distinct check on the batch's last tree, unless the gates or a night have run the same on the same trees. */
export async function checkBatch({ store, workspace, signal }: MergeContext, batch: Batch): Promise<BatchChecks> {
  if (batch.every(isAsJudged)) return { checks: [], runs: 0 };
  const order = orderForBatch(batch);
  const { newTip, tree } = lastOf(batch);
  const fromNight = batch.length === 1 && checksFromNight(store, order, tree);
  if (fromNight) return { checks: fromNight, runs: 0 };

  const fixed = batch.flatMap(({ attempt: { verdict } }) => (verdict && testsOf(verdict)?.fixed) ?? []);
  let runs = 0;
  const checkAt = (merged: string): Promise<CheckReceipt[]> =>
    checkMerged(order, { tip: batch[0].onto, merged }, fixed, async (...run) => {
      const receipts = await recheck(...run, localFolders(workspace), store.clock, signal);
      signal.throwIfAborted();
      runs += receipts.length;
      return receipts;
    });

  const checks = await checkAt(newTip);
  const mixture = failedChecksIn(checks).length === 0 && (await withEarlierTests(workspace, batch, store.clock.now()));
  const onMixture = mixture ? await checkAt(mixture) : [];
  return { checks: failedChecksIn(onMixture).length > 0 ? onMixture : checks, runs };
}

function isAsJudged({ tree, candidate, order, attempt }: BuiltMerge): boolean {
  return tree === candidate.tree && isDeepStrictEqual(order.terms.checks, attempt.order.terms.checks);
}
