import { messageOf } from '../../core/errors.js';
import { type Check, termsForCheck } from '../../core/records/commission.js';
import type { GitBase } from '../../core/records/order.js';
import type { CheckReceipt } from '../../core/records/receipt.js';
import { type Reuse, runChecksOnBase } from '../../jobs/worker/checks/recheck.js';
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
  firstRun: Extract<Reuse, 'result' | 'confirm'>,
): RunAt {
  const terms = termsForCheck(check, timeoutMs);
  const work = { id: 'health', item: '', title: 'Check the base', terms };
  let onBase = firstRun;
  return async (commit) => {
    deadline.throwIfPassed();
    const order = orderFor(work, 1, { ...base, commit }, config, store.clock.now());
    // A search for a cause believes only what it has seen, and its commits are of no use to other work.
    const reuse = commit === base.commit ? onBase : 'nothing';
    onBase = 'confirm';
    const [run] = await runChecksOnBase(order, localFolders(workspace), store.clock, deadline.signal, reuse).catch(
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
