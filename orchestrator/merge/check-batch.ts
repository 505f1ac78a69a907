import { isDeepStrictEqual } from 'node:util';
import { failedChecksIn } from '../../core/records/failure.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { testsOf } from '../../core/records/proof.js';
import { type CheckReceipt, succeeded } from '../../core/records/receipt.js';
import { runChecksOnCommit, withOnlyFailures } from '../../jobs/worker/checks/recheck.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { type Batch, type BuiltMerge, lastOf, type MergeContext } from './batch.js';
import { checkMerged, checksFromNight, definitionOfChecks } from './check.js';
import { withEarlierTests } from './hidden-failures.js';
import { checksToRunAlone, lacksJudgedTests } from './judged-tests.js';
import { orderForBatch } from './shared-terms.js';

export interface BatchChecks {
  /** The receipts that decide whether the batch may land. */
  checks: CheckReceipt[];
  /** How many times a check was run to get them. */
  runs: number;
  /** The checks did not run a test that passed for one of the verdicts. Never true of a single merge. */
  lacksTests: boolean;
}

/**
 * Runs each distinct check on the batch's last tree, unless the gates or a night have run the same on the same trees.
 * `passes` collects the runs that passed, so that bisecting need not run them again on the commits below the last.
 */
export async function checkBatch(
  { store, workspace, signal }: MergeContext,
  batch: Batch,
  passes: Map<string, CheckReceipt> = new Map(),
): Promise<BatchChecks> {
  if (batch.every(isAsJudged)) return { checks: [], runs: 0, lacksTests: false };
  const order = orderForBatch(batch);
  const { newTip, tree } = lastOf(batch);
  const fromNight = batch.length === 1 && checksFromNight(store, order, tree);
  if (fromNight) return { checks: fromNight, runs: 0, lacksTests: false };

  const fixed = batch.flatMap(({ attempt: { verdict } }) => (verdict && testsOf(verdict)?.fixed) ?? []);
  let runs = 0;
  let lacksTests = false;
  const [{ onto: tip }] = batch;
  const runAt = async ({ terms }: CommissionOrder, commit: string): Promise<CheckReceipt[]> => {
    const keyOf = (name: string): string => `${commit} ${definitionOfChecks(order)} ${name}`;
    const known = terms.checks.flatMap(({ name }) => (commit !== newTip && passes.get(keyOf(name))) || []);
    const checks = terms.checks.filter(({ name }) => !known.some((run) => run.name === name));
    const due = { ...order, terms: { ...terms, checks } };
    const withEveryTest = await runChecksOnCommit(due, commit, localFolders(workspace), store.clock, signal);
    signal.throwIfAborted();
    lacksTests ||= commit === newTip && withEveryTest.some((run) => lacksJudgedTests(batch, run));
    const receipts = withEveryTest.map(withOnlyFailures);
    runs += receipts.length;
    for (const run of receipts) if (succeeded(run.ending)) passes.set(keyOf(run.name), run);
    return [...known, ...receipts];
  };
  const checkAt = (merged: string): Promise<CheckReceipt[]> => checkMerged(order, { tip, merged }, fixed, runAt);

  const checks = await checkAt(newTip);
  if (failedChecksIn(checks).length > 0 || lacksTests) return { checks, runs, lacksTests };
  for (const built of batch.slice(0, -1).filter((each) => !isAsJudged(each))) {
    const alone = await runAt(
      { ...order, terms: { ...order.terms, checks: checksToRunAlone(built, checks) } },
      built.newTip,
    );
    if (failedChecksIn(alone).length > 0) return { checks: alone, runs, lacksTests };
  }
  const mixture = await withEarlierTests(workspace, batch, store.clock.now());
  const onMixture = mixture ? await checkAt(mixture) : [];
  return { checks: failedChecksIn(onMixture).length > 0 ? onMixture : checks, runs, lacksTests };
}

function isAsJudged({ tree, candidate, order, attempt }: BuiltMerge): boolean {
  return tree === candidate.tree && isDeepStrictEqual(order.terms.checks, attempt.order.terms.checks);
}
