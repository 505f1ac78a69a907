/** One run of a check on a base serves all the work on that base. No run on any other tree is reused. */

import { basename } from 'node:path';
import { z } from 'zod';
import type { Check } from '../../../core/records/commission.js';
import { grantsNetwork } from '../../../core/records/effect.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import { CheckReceipt, checkResult } from '../../../core/records/receipt.js';
import type { Redactor } from '../../../core/secrets/redactor.js';
import type { Checkout } from '../checkout-factory.js';
import { disagree, mayLackTests } from '../checks/compare-runs.js';
import { redactReceipt } from '../redact.js';
import { namesWorkVariable } from '../work-variables.js';
import { NightCache } from './cache.js';
import { type AttemptPlace, conditionsKey, historyKey, keyOf } from './keys.js';

const SavedRun = z.object({
  receipt: CheckReceipt,
  /** Whether Steward installed the packages for it. */
  isInstalled: z.boolean(),
  /** The temporary folder that it ran in, which its output may name. */
  scratch: z.string(),
  /** A failure, or a pass that may lack tests, is served only once a run with a set-up of its own has agreed. */
  isSettled: z.boolean(),
});
type SavedRun = z.infer<typeof SavedRun>;

export type BaseRun = Pick<SavedRun, 'receipt' | 'isInstalled'>;

export interface BaseCheck {
  check: Check;
  checkout: Checkout;
  alwaysInstall: boolean;
  /** False for a run that confirms another. Its result still confirms or bars the saved one. */
  mayReuse: boolean;
  run(mayReuseSetup: boolean): Promise<BaseRun>;
}

export async function runOrReuse(
  order: CommissionOrder,
  place: AttemptPlace,
  redactor: Redactor,
  task: BaseCheck,
): Promise<BaseRun> {
  const { folders, shell } = place;
  const { check, checkout, mayReuse } = task;
  const conditions = (): Promise<string | null> => conditionsKey(order, checkout, place);
  const before = isRepeatable(order, check, checkout) ? await conditions() : null;
  if (before === null) return task.run(mayReuse);
  const authorsCommit = (order.base.kind === 'git' && order.base.authorsCommit) || checkout.commit;
  const key = keyOf(before, historyKey(checkout), authorsCommit, check.run, check.junit, task.alwaysInstall);
  const cache = new NightCache(folders, 'results', shell.clock);

  const runAndSave = async (mayReuseSetup: boolean): Promise<BaseRun> => {
    const ran = await task.run(mayReuseSetup);
    const result = checkResult(ran.receipt.ending);
    if (ran.receipt.ending.kind === 'stopped') return ran;
    const receipt = redactReceipt(ran.receipt, redactor);
    const earlier = cache.find(key, SavedRun)?.value;
    // Barring an unavailable check also keeps other attempts from queueing up to reach its time limit in turn.
    if (result === 'unavailable' || (earlier && disagree(asIfRunIn(shell.scratch, earlier), receipt)))
      await cache.bar(key);
    else if (!earlier?.isSettled && (await conditions()) === before) {
      const isSettled = (result === 'pass' && !mayLackTests(receipt)) || (earlier !== undefined && !mayReuseSetup);
      await cache.save(key, async (): Promise<SavedRun> => ({ ...ran, receipt, scratch: shell.scratch, isSettled }));
    }
    return ran;
  };
  if (!mayReuse) return runAndSave(false);

  // The time limit applies to the set-up, and again to the check.
  return cache.oneAtATime(key, 2 * order.terms.timeoutMs, shell.signal, async () => {
    const found = shell.signal.aborted ? null : cache.find(key, SavedRun);
    if (!found?.value.isSettled) return runAndSave(found === null);
    const { setupReusedFrom: _, ...saved } = asIfRunIn(shell.scratch, found.value);
    const receipt = { ...saved, name: check.name, run: check.run, reusedFrom: found.at };
    return { receipt, isInstalled: found.value.isInstalled };
  });
}

/** What a server answers can change at any time, and a workspace without git has nothing to name its files by. */
function isRepeatable({ terms, access, setup }: CommissionOrder, { run }: Check, { commit }: Checkout): boolean {
  const reachesServers = grantsNetwork(terms.effects) || Boolean(access?.ports.length);
  return commit !== null && !reachesServers && ![run, setup ?? ''].some(namesWorkVariable);
}

/** Failures are compared by their messages, which must not differ only in the temporary folder's name. */
function asIfRunIn(scratch: string, saved: SavedRun): CheckReceipt {
  const text = JSON.stringify(saved.receipt).replaceAll(basename(saved.scratch), basename(scratch));
  return CheckReceipt.parse(JSON.parse(text));
}
