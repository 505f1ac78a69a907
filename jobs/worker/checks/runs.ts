import { headAndTailOf } from '../../../core/process/capture.js';
import type { Check } from '../../../core/records/commission.js';
import type { Changes, CommissionOrder } from '../../../core/records/order.js';
import type { CheckReceipt, CheckTarget, Receipt } from '../../../core/records/receipt.js';
import { casesOf, failingIn, type TestCase } from '../../../core/records/test-results.js';
import { type CheckoutFactory, recipeForSide, type TreeRecipe } from '../checkout-factory.js';
import { differs, lacksTestsOf, mayLackTests, resultOf } from './compare-runs.js';
import type { CheckPlan } from './plan.js';
import type { CheckRunner } from './runner.js';
import { TreeRuns } from './tree-runs.js';

/** How much output is kept from a run that only confirms another, or that is expected to fail. */
const SHORT_OUTPUT_BYTES = 8000;

/** Runs each check on the base, so that a model can be told what already fails before it begins. */
export async function runOnBase({ terms }: CommissionOrder, runner: CheckRunner): Promise<CheckReceipt[]> {
  const receipts: CheckReceipt[] = [];
  for (const check of terms.checks) receipts.push(await runner.runOnBase(check));
  return receipts;
}

/** Runs each check on the candidate, on the base unless `onBase` has it already, and on the two mixtures of them. */
export async function runChecks(
  order: CommissionOrder,
  changes: Changes,
  checkouts: CheckoutFactory,
  runner: CheckRunner,
  onBase: readonly CheckReceipt[],
): Promise<Receipt[]> {
  if (order.terms.checks.length === 0) return [];
  const plan = await (await import('./plan.js')).planChecks(order, changes, checkouts, runner.redactor);
  const receipts: Receipt[] = [plan.receipt];
  for (const check of order.terms.checks) {
    const earlier = onBase.filter(({ name }) => name === check.name);
    const planForKind = order.terms.kind === 'change' ? plan : { ...plan, newTests: null };
    receipts.push(...trimForStorage(await runOneCheck(check, planForKind, runner, earlier, changes.files.length > 0)));
  }
  return receipts;
}

/**
 * A result that could decide the verdict is confirmed by running it again, along with the run that it differs from. A
 * confirming run reuses nothing, so no proof and no failure rests on a saved result or set-up.
 */
async function runOneCheck(
  check: Check,
  { originalTests, newTests, receipt: plan }: CheckPlan,
  runner: CheckRunner,
  earlier: readonly CheckReceipt[],
  hasWork: boolean,
): Promise<CheckReceipt[]> {
  const runs: CheckReceipt[] = [];
  const start = (on: CheckTarget, recipe: TreeRecipe): Promise<TreeRuns> =>
    TreeRuns.start(runner, runs, (mayReuse) => runner.runOnce(check, on, recipe, hasWork, mayReuse));

  const candidate = await start('candidate', recipeForSide('candidate'));
  const [beforeWork] = runner.installsPackages ? [] : earlier;
  const base = await TreeRuns.start(runner, runs, (mayReuse) => runner.runOnceOnBase(check, mayReuse), beforeWork);
  if (mayLackTests(base.result)) await base.confirm();
  // The base shows whether the candidate lacks an old test, but not whether it lacks one that the work wrote.
  const changesTests = plan.tests.length > 0 || plan.suppliedChecks.length > 0;
  if (changesTests && mayLackTests(candidate.result)) await candidate.confirm();
  const confirmIfDifferent = async (): Promise<void> => {
    if (!differs(candidate.result, base.result) && !lacksTestsOf(candidate.result, base.result)) return;
    await candidate.confirm();
    await base.confirm();
  };
  await confirmIfDifferent();
  const mayBeExistingFailure =
    resultOf(candidate.result) === 'fail' && resultOf(base.result) === 'fail' && casesOf(candidate.result) !== null;
  if (resultOf(candidate.result) !== 'pass' && !mayBeExistingFailure) return runs;
  // One flaky failure on the base must not excuse a test that the work broke. A reused failure was seen twice already.
  if (mayBeExistingFailure && base.result.reusedFrom === undefined) await base.confirm();

  if (originalTests) {
    const original = await start('original-tests', originalTests);
    const { result } = original;
    if (
      differs(result, candidate.result) ||
      lacksTestsOf(result, base.result) ||
      lacksTestsOf(candidate.result, result)
    )
      await original.confirm();
  }
  if (newTests) {
    const newTestsOnBase = await start('new-tests', newTests);
    if (differs(newTestsOnBase.result, candidate.result)) {
      await candidate.confirm();
      await newTestsOnBase.confirm();
      // The candidate's result may just have been overruled.
      await confirmIfDifferent();
    }
  }
  return runs;
}

/**
 * Receipts are stored permanently, and a large suite would put thousands of names in each. So only the tests that
 * failed, or that differ between runs, are kept.
 */
function trimForStorage(runs: readonly CheckReceipt[]): CheckReceipt[] {
  const byTitle = (run: CheckReceipt): Map<string, TestCase> =>
    new Map(casesOf(run)?.map((test) => [test.title, test]));
  // The new tests may not even compile on the old code, and then every test is missing from that run.
  const compared = runs.filter(({ on }) => on !== 'new-tests').map(byTitle);
  const failing = new Set(runs.flatMap(failingIn).map(({ title }) => title));
  const isWorthKeeping = ({ title, result }: TestCase): boolean =>
    failing.has(title) || compared.some((tests) => tests.get(title)?.result !== result);
  return runs.map((run) => {
    const shouldShorten = run.on === 'new-tests' || runs.find(({ on }) => on === run.on) !== run;
    return {
      ...run,
      ...(shouldShorten && {
        stdout: headAndTailOf(run.stdout, SHORT_OUTPUT_BYTES),
        stderr: headAndTailOf(run.stderr, SHORT_OUTPUT_BYTES),
      }),
      ...(run.tests?.kind === 'listed' && { tests: { ...run.tests, cases: run.tests.cases.filter(isWorthKeeping) } }),
    };
  });
}
