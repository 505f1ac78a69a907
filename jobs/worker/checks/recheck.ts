import { findBase, forkFrom } from '../../../core/git/base-branch.js';
import type { Check } from '../../../core/records/commission.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import type { CheckReceipt } from '../../../core/records/receipt.js';
import { failingIn } from '../../../core/records/test-results.js';
import { sandboxFor } from '../../../core/sandbox/find.js';
import { makeScratch } from '../../../core/scratch.js';
import type { Clock } from '../../../core/time/clock.js';
import { checkoutFactoryFor } from '../commission.js';
import { refuseToFetchBase } from '../execute.js';
import type { WorkerFolders } from '../folders.js';
import { redactorForOrder } from '../redact.js';
import { Shell } from '../shell.js';
import { sandboxFactoryFor } from './prepare.js';
import { CheckRunner } from './runner.js';

/**
 * What a run takes from the night's other runs. `result` is the run that commissions on this base share, and `confirm`
 * really runs that one again. `nothing` neither reuses nor saves anything.
 */
export type Reuse = 'result' | 'confirm' | 'nothing';

/** Runs an order's checks on a different commit from the one that was judged, in the same way as the attempt did. */
export async function recheck(
  order: CommissionOrder,
  commit: string,
  folders: WorkerFolders,
  clock: Clock,
  signal: AbortSignal,
): Promise<CheckReceipt[]> {
  return (await runChecksOnCommit(order, commit, folders, clock, signal)).map(withOnlyFailures);
}

/** Like `recheck`, with the result of every test. It reuses nothing, since a merge rests on this one run. */
export async function runChecksOnCommit(
  order: CommissionOrder,
  commit: string,
  folders: WorkerFolders,
  clock: Clock,
  signal: AbortSignal,
): Promise<CheckReceipt[]> {
  if (order.base.kind !== 'git' || order.terms.checks.length === 0) return [];
  const { base } = order;
  const branch = await findBase(folders.source, base.named ?? base.branch);
  const fork = branch && (await forkFrom(folders.source, branch, commit));
  const authorsCommit = fork ?? base.authorsCommit ?? base.commit;
  return runChecksOnBase(
    { ...order, base: { ...base, commit, authorsCommit }, carried: null, recheck: undefined },
    folders,
    clock,
    signal,
    'nothing',
  );
}

/** Runs an order's checks on its base, as if that were the candidate. The per-test results list only the failures. */
export async function checkBase(
  order: CommissionOrder,
  folders: WorkerFolders,
  clock: Clock,
  signal: AbortSignal,
  reuse: Reuse = 'nothing',
): Promise<CheckReceipt[]> {
  return (await runChecksOnBase(order, folders, clock, signal, reuse)).map(withOnlyFailures);
}

export function withOnlyFailures(run: CheckReceipt): CheckReceipt {
  return run.tests?.kind === 'listed' ? { ...run, tests: { ...run.tests, cases: failingIn(run) } } : run;
}

/** Like `checkBase`, with the result of every test. */
export async function runChecksOnBase(
  order: CommissionOrder,
  folders: WorkerFolders,
  clock: Clock,
  signal: AbortSignal,
  reuse: Reuse,
): Promise<CheckReceipt[]> {
  const sandbox = await sandboxFor(order.sandbox);
  const scratch = makeScratch(folders.scratchList);
  try {
    const checkouts = await checkoutFactoryFor(order, folders, scratch.path, refuseToFetchBase);
    const shell = new Shell(sandbox, scratch.path, clock, signal);
    const sandboxes = sandboxFactoryFor(order, folders, shell);
    const runner = new CheckRunner(order, checkouts, shell, sandboxes, redactorForOrder(order, folders.source));
    const run = (check: Check): Promise<CheckReceipt> =>
      reuse === 'nothing' ? runner.runAsCandidate(check) : runner.runOnBase(check, reuse === 'result', 'candidate');
    const receipts: CheckReceipt[] = [];
    for (const check of order.terms.checks) receipts.push(await run(check));
    await checkouts.close();
    return receipts;
  } finally {
    await scratch.remove();
  }
}
