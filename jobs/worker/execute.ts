import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../core/errors.js';
import type { Order, Outcome } from '../../core/records/order.js';
import type { Ran } from '../../core/records/receipt.js';
import { sandboxFor } from '../../core/sandbox/find.js';
import { makeScratch, type Scratch } from '../../core/scratch.js';
import type { Clock } from '../../core/time/clock.js';
import { redact, SHORTEST_SECRET } from './blot.js';
import { benchesFor } from './checks/prepare.js';
import { CheckRunner } from './checks/runner.js';
import { type Result, runCommission, siteFor } from './commission.js';
import type { WorkerFolders } from './folders.js';
import type { FetchBase } from './git-site.js';
import { runJob } from './job.js';
import type { Library } from './library.js';
import { NO_LIBRARY } from './library.js';
import { Shell } from './shell.js';

/** What only some attempts need from whoever runs them. */
export interface Means {
  /** For a worker whose clone may lack the base. */
  fetchBase?: FetchBase;
  /** For a model. */
  library?: Library;
  /** For a wrapped job, whose command runs as its caller set it up, and so outside the sandbox. */
  runCommand?: () => Promise<Ran>;
}

/** Does an order's work. It never rejects, and ends soon after `signal` aborts. */
export type Execute = (order: Order, signal: AbortSignal, means?: Means) => Promise<Result>;

export const noHolder: FetchBase = () => Promise.reject(new Error('its base is not in the repository'));

export function commandExecutor(folders: WorkerFolders, clock: Clock): Execute {
  return async (order, signal, { fetchBase = noHolder, library = NO_LIBRARY, runCommand } = {}) => {
    const outcome: Outcome = { status: 'completed', fault: null, containment: 'advisory', receipts: [], changes: null };
    const result: Result = { outcome, cargo: { bundle: null, evidence: [] } };
    const keys = (order.for === 'commission' ? order.keyEnvs : []).map((name) => process.env[name]?.trim() ?? '');
    const secrets = keys.filter(({ length }) => length >= SHORTEST_SECRET);
    let scratch: Scratch | undefined;
    try {
      const sandbox = await sandboxFor(order.sandbox);
      if (sandbox && !runCommand) outcome.containment = 'kernel';
      scratch = makeScratch(folders.ledger);
      const shell = new Shell(sandbox, scratch.path, clock, signal);
      if (order.for === 'job') await runJob(order, folders, shell, outcome, runCommand);
      else {
        const site = await siteFor(order, folders.source, scratch.path, fetchBase);
        const benches = benchesFor(order, folders, shell);
        const checks = new CheckRunner(order, site, shell, benches);
        await runCommission(order, { site, benches, checks, clock, signal, secrets, library }, result);
      }
    } catch (error) {
      outcome.status = 'broken';
      outcome.fault = messageOf(error).replace(/\.$/, '');
      const ran = outcome.receipts.some(({ type }) => type === 'command' || type === 'tool');
      if (scratch && ran && order.for === 'commission' && outcome.changes === null) {
        outcome.fault += `. Its checkout is kept in ${await keep(scratch, join(folders.home, 'kept', order.attempt))}`;
      }
    }
    const cutOff = outcome.receipts.some((receipt) => 'ending' in receipt && receipt.ending.kind === 'stopped');
    if (signal.aborted && (cutOff || outcome.status === 'broken')) outcome.status = 'stopped';
    await scratch?.remove();
    return { ...result, outcome: redact(outcome, secrets) };
  };
}

/** Copies work that could not be saved to where it will last. If even that fails, it stays where it is. */
async function keep(scratch: Scratch, destination: string): Promise<string> {
  const work = join(scratch.path, 'work');
  try {
    await cp(work, destination, { recursive: true, verbatimSymlinks: true });
    return destination;
  } catch {
    scratch.spare();
    return work;
  }
}
