import type { Clock } from '../../core/clock.js';
import type { CommissionOrder } from '../../core/records/order.js';
import type { ReceiptOf } from '../../core/records/receipt.js';
import { sandboxFor } from '../../core/sandbox/find.js';
import { makeScratch } from '../../core/scratch.js';
import { Bench } from './bench.js';
import { checkIn } from './checks.js';
import { siteFor } from './commission.js';
import { noHolder } from './execute.js';
import type { WorkerFolders } from './folders.js';
import { Shell } from './shell.js';

/** Runs an order's checks on another commit than the one that it was judged on, just as its attempt ran them. */
export async function recheck(
  order: CommissionOrder,
  commit: string,
  folders: WorkerFolders,
  clock: Clock,
  signal: AbortSignal,
): Promise<ReceiptOf<'check'>[]> {
  if (order.base.kind !== 'git') return [];
  const moved = { ...order, base: { ...order.base, commit }, carried: null };
  const sandbox = await sandboxFor(order.sandbox);
  const scratch = makeScratch(folders.ledger);
  try {
    const site = await siteFor(moved, folders.source, scratch.path, noHolder);
    const bench = new Bench(moved, await site.open(), folders, new Shell(sandbox, scratch.path, clock, signal));
    return await checkIn(bench, order.terms.checks, 'candidate', true);
  } finally {
    await scratch.remove();
  }
}
