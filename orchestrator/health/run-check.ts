import { messageOf } from '../../core/errors.js';
import { type Check, termsForCheck } from '../../core/records/commission.js';
import type { GitBase } from '../../core/records/order.js';
import type { CheckReceipt } from '../../core/records/receipt.js';
import { runChecksOnBase } from '../../jobs/worker/checks/recheck.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { orderFor } from '../dispatch/commissions.js';
import type { OpenWorkspace } from '../runtime/context.js';
import type { Deadline } from './deadline.js';

/** Runs one check on a new checkout of a commit. Throws if it is cut short, because such a run shows nothing. */
export type RunAt = (commit: string) => Promise<CheckReceipt>;

export function checkRunner(
  { workspace, config, store }: OpenWorkspace,
  base: GitBase,
  check: Check,
  timeoutMs: number,
  deadline: Deadline,
): RunAt {
  const terms = termsForCheck(check, timeoutMs);
  const work = { id: 'health', item: '', title: 'Check the base', terms };
  return async (commit) => {
    deadline.throwIfPassed();
    const order = orderFor(work, 1, { ...base, commit }, config, store.clock.now());
    const [run] = await runChecksOnBase(order, localFolders(workspace), store.clock, deadline.signal).catch(
      (error): CheckReceipt[] => [notCheckedOut(check, error)],
    );
    deadline.signal.throwIfAborted();
    if (!run) throw new Error(`${check.name} was not run`);
    return run;
  };
}

/** A partial clone may lack a commit's files, for example. */
function notCheckedOut({ name, run }: Check, error: unknown): CheckReceipt {
  const ending = { kind: 'not-started', cause: messageOf(error) } as const;
  return { type: 'check', name, on: 'base', tree: null, run, ending, stdout: '', stderr: '', ms: 0, hint: null };
}
