import type { CommissionOrder } from '../../../core/records/order.js';
import type { CheckReceipt } from '../../../core/records/receipt.js';
import { failingIn } from '../../../core/records/test-results.js';
import { sandboxFor } from '../../../core/sandbox/find.js';
import { makeScratch } from '../../../core/scratch.js';
import type { Clock } from '../../../core/time/clock.js';
import { siteFor } from '../commission.js';
import { noHolder } from '../execute.js';
import type { WorkerFolders } from '../folders.js';
import { Shell } from '../shell.js';
import { wholeSide } from '../site.js';
import { benchesFor } from './prepare.js';
import { CheckRunner } from './runner.js';

/** Runs an order's checks on another commit than the one that it was judged on, just as its attempt ran them. */
export async function recheck(
  order: CommissionOrder,
  commit: string,
  folders: WorkerFolders,
  clock: Clock,
  signal: AbortSignal,
): Promise<CheckReceipt[]> {
  if (order.base.kind !== 'git' || order.terms.checks.length === 0) return [];
  return checkBase({ ...order, base: { ...order.base, commit }, carried: null }, folders, clock, signal);
}

/** Runs an order's checks on its base, as if that were the candidate. Their results by test list only the failures. */
export async function checkBase(
  order: CommissionOrder,
  folders: WorkerFolders,
  clock: Clock,
  signal: AbortSignal,
): Promise<CheckReceipt[]> {
  const sandbox = await sandboxFor(order.sandbox);
  const scratch = makeScratch(folders.ledger);
  try {
    const site = await siteFor(order, folders.source, scratch.path, noHolder);
    const shell = new Shell(sandbox, scratch.path, clock, signal);
    const runner = new CheckRunner(order, site, shell, benchesFor(order, folders, shell));
    const receipts: CheckReceipt[] = [];
    for (const check of order.terms.checks) {
      const run = await runner.run(check, 'candidate', wholeSide('base'), true);
      receipts.push(run.tests?.kind === 'listed' ? { ...run, tests: { ...run.tests, cases: failingIn(run) } } : run);
    }
    return receipts;
  } finally {
    await scratch.remove();
  }
}
