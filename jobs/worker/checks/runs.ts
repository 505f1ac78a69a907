import { endsOf } from '../../../core/process/capture.js';
import type { Check } from '../../../core/records/commission.js';
import type { Changes, CommissionOrder } from '../../../core/records/order.js';
import { type CheckReceipt, type CheckTarget, checkResult, type Receipt } from '../../../core/records/receipt.js';
import { casesOf, failingIn, failureKey, type TestCase } from '../../../core/records/test-results.js';
import { type CheckoutFactory, type TreeRecipe, wholeSide } from '../site.js';
import type { CheckPlan } from './plan.js';
import type { CheckRunner } from './runner.js';

/** Of the output of a run that only confirms another, or that is meant to fail. */
const BRIEF_OUTPUT = 8000;

/** Each check on the base. A model is told what is red there before it begins. */
export async function runOnBase({ terms }: CommissionOrder, runner: CheckRunner): Promise<CheckReceipt[]> {
  const receipts: CheckReceipt[] = [];
  for (const check of terms.checks) receipts.push(await runner.run(check, 'base', wholeSide('base'), false));
  return receipts;
}

/** Runs each check on the candidate, on the base unless `onBase` has it already, and on the two mixtures of them. */
export async function runChecks(
  order: CommissionOrder,
  changes: Changes,
  site: CheckoutFactory,
  runner: CheckRunner,
  onBase: readonly CheckReceipt[],
): Promise<Receipt[]> {
  if (order.terms.checks.length === 0) return [];
  const plan = await (await import('./plan.js')).planChecks(order, changes, site);
  const receipts: Receipt[] = [plan.receipt];
  for (const check of order.terms.checks) {
    const earlier = onBase.filter(({ name }) => name === check.name);
    const wanted = order.terms.kind === 'change' ? plan : { ...plan, newTests: null };
    receipts.push(...forKeeping(await runOneCheck(check, wanted, runner, earlier, changes.files.length > 0)));
  }
  return receipts;
}

/** A result that could decide the verdict is run again, together with the one that it differs from. */
async function runOneCheck(
  check: Check,
  { originalTests, newTests }: CheckPlan,
  runner: CheckRunner,
  earlier: readonly CheckReceipt[],
  hasWork: boolean,
): Promise<CheckReceipt[]> {
  const runs: CheckReceipt[] = [];
  const run = async (on: CheckTarget, recipe: TreeRecipe): Promise<CheckReceipt> => {
    const receipt = await runner.run(check, on, recipe, hasWork && on !== 'base');
    runs.push(receipt);
    return receipt;
  };
  const runCandidate = (): Promise<CheckReceipt> => run('candidate', wholeSide('candidate'));
  const runBase = (): Promise<CheckReceipt> => run('base', wholeSide('base'));

  const candidate = await runCandidate();
  const [reusable] = runner.installsPackages ? [] : earlier;
  if (reusable) runs.unshift(reusable);
  const base = reusable ?? (await runBase());
  const differsFromBase = differs(candidate, base) || lacksTestsOf(candidate, base);
  if (differsFromBase) {
    await runCandidate();
    await runBase();
  }
  const mayBeAlreadyRed = resultOf(candidate) === 'fail' && resultOf(base) === 'fail' && casesOf(candidate) !== null;
  if (resultOf(candidate) !== 'pass' && !mayBeAlreadyRed) return runs;

  if (originalTests) {
    const original = await run('original-tests', originalTests);
    if (differs(original, candidate) || lacksTestsOf(original, base) || lacksTestsOf(candidate, original))
      await run('original-tests', originalTests);
  }
  if (newTests && differs(await run('new-tests', newTests), candidate)) {
    if (!differsFromBase) await runCandidate();
    await run('new-tests', newTests);
  }
  return runs;
}

const resultOf = ({ ending }: CheckReceipt): ReturnType<typeof checkResult> => checkResult(ending);

/** A run that could not finish differs from nothing: running it again would only use up its time limit again. */
function differs(a: CheckReceipt, b: CheckReceipt): boolean {
  if (resultOf(a) === 'unavailable' || resultOf(b) === 'unavailable') return false;
  const failures = (run: CheckReceipt): string =>
    JSON.stringify(
      failingIn(run)
        .map((test) => [test.title, failureKey(test)])
        .sort(),
    );
  return resultOf(a) !== resultOf(b) || failures(a) !== failures(b);
}

function lacksTestsOf(run: CheckReceipt, other: CheckReceipt): boolean {
  const executed = (receipt: CheckReceipt): string[] =>
    (casesOf(receipt) ?? []).flatMap(({ title, result }) => (result === 'skip' ? [] : title));
  const present = new Set(executed(run));
  return resultOf(run) !== 'unavailable' && executed(other).some((title) => !present.has(title));
}

/** Receipts are kept for good, and a large suite would put thousands of names in each. Only those that tell something stay. */
function forKeeping(runs: readonly CheckReceipt[]): CheckReceipt[] {
  const byTitle = (run: CheckReceipt): Map<string, TestCase> =>
    new Map(casesOf(run)?.map((test) => [test.title, test]));
  // The new tests may not even compile on the old code, and then every test is missing from that run.
  const compared = runs.filter(({ on }) => on !== 'new-tests').map(byTitle);
  const failing = new Set(runs.flatMap(failingIn).map(({ title }) => title));
  const tells = ({ title, result }: TestCase): boolean =>
    failing.has(title) || compared.some((tests) => tests.get(title)?.result !== result);
  return runs.map((run) => {
    const isBrief = run.on === 'new-tests' || runs.find(({ on }) => on === run.on) !== run;
    return {
      ...run,
      ...(isBrief && { stdout: endsOf(run.stdout, BRIEF_OUTPUT), stderr: endsOf(run.stderr, BRIEF_OUTPUT) }),
      ...(run.tests?.kind === 'listed' && { tests: { ...run.tests, cases: run.tests.cases.filter(tells) } }),
    };
  });
}
