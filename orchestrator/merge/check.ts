import { failedChecksIn } from '../../core/records/failure.js';
import type { Merge } from '../../core/records/merge.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { sayTests } from '../../core/records/proof.js';
import { type CheckReceipt, checkResult, sayEnding, withHint } from '../../core/records/receipt.js';
import { failingIn } from '../../core/records/test-results.js';
import { sayCheck } from '../../core/records/verdict.js';
import { sha256 } from '../../core/text/text.js';
import type { Store } from '../../store/store.js';
import { freshnessOf } from '../../store/waiting-changes.js';
import { MergeRefused } from './build.js';

/**
 * Runs the checks on the merged commit. A check in which named tests fail is also run on the tip, because those tests
 * may already fail there. They must do so twice, since once may be a flake. That excuse does not apply if no test
 * passes, or if a failing test is among those that the work `fixed`.
 */
export async function checkMerged(
  order: CommissionOrder,
  { tip, merged }: Record<'tip' | 'merged', string>,
  fixed: readonly string[],
  runAt: (order: CommissionOrder, commit: string) => Promise<CheckReceipt[]>,
): Promise<CheckReceipt[]> {
  const runs = await runAt(order, merged);
  const mayBeAlreadyRed = (run: CheckReceipt): boolean => {
    const failing = failingIn(run);
    const somePass = run.tests?.kind === 'listed' && run.tests.passed > 0;
    return somePass && failing.length > 0 && !failing.some(({ title }) => fixed.includes(title));
  };
  const names = runs.filter(mayBeAlreadyRed).map(({ name }) => name);
  const checks = order.terms.checks.filter(({ name }) => names.includes(name));
  const runOnTip = async (): Promise<CheckReceipt[]> =>
    (await runAt({ ...order, terms: { ...order.terms, checks } }, tip)).map((run) => ({ ...run, on: 'base' }));
  const withTip = [...runs, ...(await runOnTip())];
  const isExcused = checks.length > 0 && failedChecksIn(withTip).length === 0;
  return isExcused ? [...withTip, ...(await runOnTip())] : withTip;
}

/** A digest of all that decides what the checks of an order find, besides the tree. */
export function definitionOfChecks({ terms, setup, link, sandbox }: CommissionOrder): string {
  return sha256(JSON.stringify([terms.checks, terms.effects, terms.timeoutMs, setup, link, sandbox]));
}

/** The checks that a night ran on this very tree, if they held. Any that did not are worth running again. */
export function checksFromNight(store: Store, order: CommissionOrder, tree: string): CheckReceipt[] | null {
  const freshness = freshnessOf(store, order.attempt);
  const isSame = freshness?.merged?.tree === tree && freshness.definition === definitionOfChecks(order);
  return isSame && freshness.result === 'holds' ? freshness.checks : null;
}

export function refuseUnlessPassed(
  { checks, forced, branch }: Pick<Merge, 'checks' | 'forced' | 'branch'>,
  verb: 'merge' | 'publish' = 'merge',
): void {
  const notPassed = failedChecksIn(checks);
  const unknown = notPassed.find(({ ran }) => checkResult(ran.ending) === 'unavailable')?.ran;
  const failed = notPassed.find(({ ran }) => checkResult(ran.ending) !== 'unavailable');
  if (failed) {
    const tests = failed.tests.length > 0 ? `, in ${sayTests(failed.tests.map(({ title }) => title))}` : '';
    const cause = `${sayCheck(failed.ran.name)} fails once it is merged with ${branch} as that is now${tests}`;
    throw new MergeRefused('failed', withHint(cause, failed.ran));
  }
  if (unknown && !forced)
    throw new MergeRefused(
      'unfinished',
      withHint(
        `on the merged tree, ${sayCheck(unknown.name)} ${sayEnding(unknown.ending)}. Add --force to ${verb} it unchecked`,
        unknown,
      ),
    );
}
