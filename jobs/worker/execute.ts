import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../core/errors.js';
import type { Order, Outcome } from '../../core/records/order.js';
import type { ProcessRun } from '../../core/records/receipt.js';
import { sandboxFor } from '../../core/sandbox/find.js';
import { makeScratch, type Scratch } from '../../core/scratch.js';
import type { Clock } from '../../core/time/clock.js';
import type { Gate } from './attempt-context.js';
import { sandboxFactoryFor } from './checks/prepare.js';
import { CheckRunner } from './checks/runner.js';
import { type AttemptResult, checkoutFactoryFor, runCommission } from './commission.js';
import { type WorkerFolders, withStateGuarded } from './folders.js';
import type { FetchBase } from './git-checkout-factory.js';
import { runJob } from './job.js';
import { NO_RECORD_CLIENT, type RecordClient } from './record-client.js';
import { redactOutcome, redactorForOrder } from './redact.js';
import { Shell } from './shell.js';

/** Services from the caller that only some attempts need. */
export interface ExecuteOptions {
  /** For a worker whose clone may lack the base. */
  fetchBase?: FetchBase;
  /** For a model. */
  records?: RecordClient;
  /** For a wrapped job. Its command runs in its caller's environment, outside the sandbox. */
  runCommand?: () => Promise<ProcessRun>;
}

/** Executes an order. It never rejects, and ends soon after `signal` aborts. */
export type Execute = (order: Order, signal: AbortSignal, options?: ExecuteOptions) => Promise<AttemptResult>;

export const refuseToFetchBase: FetchBase = () => Promise.reject(new Error('its base is not in the repository'));

export function orderExecutor(folders: WorkerFolders, clock: Clock, gate: Gate): Execute {
  return async (order, signal, { fetchBase = refuseToFetchBase, records = NO_RECORD_CLIENT, runCommand } = {}) => {
    const outcome: Outcome = { status: 'completed', fault: null, containment: 'advisory', receipts: [], changes: null };
    const result: AttemptResult = { outcome, cargo: { bundle: null, evidence: [] } };
    const redactor = redactorForOrder(order, folders.source);
    const loginSecrets: string[] = [];
    let scratch: Scratch | undefined;
    try {
      const sandbox = await sandboxFor(order.sandbox);
      if (sandbox && !runCommand) outcome.containment = 'kernel';
      for (const mayReuseSetup of [true, false]) {
        scratch = makeScratch(folders.scratchList);
        const shell = new Shell(sandbox, scratch.path, clock, signal);
        if (order.for === 'job') {
          await withStateGuarded(order, folders, () => runJob(order, folders, shell, outcome, runCommand));
          break;
        }
        const checkouts = await checkoutFactoryFor(order, folders, scratch.path, fetchBase);
        const sandboxes = sandboxFactoryFor(order, folders, shell);
        const checks = new CheckRunner(order, checkouts, shell, sandboxes, redactor);
        const context = { checkouts, sandboxes, checks, gate, clock, signal, redactor, loginSecrets, records };
        const ended = await runCommission(order, context, result, mayReuseSetup);
        await checkouts.close();
        if (ended === 'done') break;
        outcome.receipts = [];
        await scratch.remove();
      }
    } catch (error) {
      outcome.status = 'broken';
      outcome.fault = messageOf(error).replace(/\.$/, '');
      const hasRunWork = outcome.receipts.some(({ type }) => type === 'command' || type === 'tool');
      if (scratch && hasRunWork && order.for === 'commission' && outcome.changes === null) {
        const keptIn = await preserveWork(scratch, join(folders.home, 'kept', order.attempt));
        outcome.fault += `. Its checkout is kept in ${keptIn}`;
      }
    }
    const wasInterrupted = outcome.receipts.some((receipt) => 'ending' in receipt && receipt.ending.kind === 'stopped');
    if (signal.aborted && (wasInterrupted || outcome.status === 'broken')) outcome.status = 'stopped';
    await scratch?.remove();
    return { ...result, outcome: redactOutcome(outcome, redactor.with(loginSecrets)) };
  };
}

/** Copies work that could not be saved to a permanent folder. If that fails too, the temporary folder is kept. */
async function preserveWork(scratch: Scratch, destination: string): Promise<string> {
  const work = join(scratch.path, 'work');
  try {
    await cp(work, destination, { recursive: true, verbatimSymlinks: true });
    return destination;
  } catch {
    scratch.keep();
    return work;
  }
}
