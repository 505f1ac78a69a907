import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, parse } from 'node:path';
import { messageOf } from '../../../core/errors.js';
import { sayFailedRun } from '../../../core/records/failure.js';
import type { Objection } from '../../../core/records/objection.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import { checkResult, type Receipt, receiptsOf, sayEnding } from '../../../core/records/receipt.js';
import { failingIn, type TestCase } from '../../../core/records/test-results.js';
import type { Checkout } from '../checkout-factory.js';
import type { CheckRun, CheckRunner } from '../checks/runner.js';
import { resolveInCheckout } from '../loop/paths.js';

export type ReviewersTest = Omit<NonNullable<Objection['test']>, 'failure'>;

export type TestAge = 'new' | 'earlier';

/** `unknown`: it could not be run, or failed for a cause that says nothing about the change. */
export type TestResult = { kind: 'fails'; failure: string } | { kind: 'passes' | 'unknown'; cause: string };

const FAILURE_CHARACTERS = 1500;
const DID_NOT_LOAD =
  /\b(Syntax|Reference|Indentation|Name|Import|ModuleNotFound)Error\b|Cannot find (module|package)|\[build failed\]|could not compile|\bsyntax error\b/i;

/**
 * Runs a reviewer's test in a new copy of the candidate. A test counts as failing only if it fails twice. A `new` test
 * may replace no file, because one that replaced a source file could make any change fail. An `earlier` one replaces the
 * copy that a repair may have added, and may have weakened.
 */
export async function runReviewersTest(
  test: ReviewersTest,
  age: TestAge,
  { terms }: CommissionOrder,
  runner: CheckRunner,
  receipts: readonly Receipt[],
): Promise<TestResult> {
  const check = terms.checks.find(({ run }) => run === test.command);
  const onCandidate = receiptsOf(receipts, 'check').filter(({ on }) => on === 'candidate');
  const alreadyFailing = new Set(onCandidate.flatMap(failingIn).map(({ title }) => title));
  const isGreenCheck = onCandidate.some(({ name, ending }) => name === check?.name && checkResult(ending) === 'pass');
  const runOnce = async (): Promise<TestResult> => {
    const ran = await runner.runWithFile(check ?? { name: 'review', run: test.command }, (copy) =>
      addTo(copy, test, age),
    );
    const failing = failingIn(ran).filter(({ title }) => !alreadyFailing.has(title));
    return resultOf(ran, failing, isGreenCheck || test.command.includes(parse(test.path).name));
  };
  try {
    const first = await runOnce();
    if (first.kind !== 'fails' || (await runOnce()).kind === 'fails') return first;
    return { kind: 'unknown', cause: 'its test did not fail a second time' };
  } catch (error) {
    return { kind: 'unknown', cause: `its test could not be added: ${messageOf(error)}` };
  }
}

function addTo(checkout: Checkout, { path, content }: ReviewersTest, age: TestAge): void {
  const file = resolveInCheckout(checkout, path);
  if (age === 'earlier') rmSync(file, { force: true });
  if (lstatSync(file, { throwIfNoEntry: false })) throw new Error(`${path} exists already`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content, { flag: 'wx' });
}

/** With no named test that fails, a red command counts only if the new file is what made it red. */
function resultOf(ran: CheckRun, failing: TestCase[], dependsOnFile: boolean): TestResult {
  const result = checkResult(ran.ending);
  if (result === 'unavailable') return { kind: 'unknown', cause: `its test ${sayEnding(ran.ending)}` };
  const failure = sayFailedRun({ ran, tests: failing }, FAILURE_CHARACTERS) || `It ${sayEnding(ran.ending)}.`;
  if (failing.some(({ isFile }) => !isFile)) return { kind: 'fails', failure };
  const failsOnlyAsBefore = failing.length === 0 && failingIn(ran).length > 0;
  if (result === 'pass' || failsOnlyAsBefore) return { kind: 'passes', cause: 'its test does not fail' };
  if (!dependsOnFile) return { kind: 'unknown', cause: 'its command does not run its test' };
  const printed = [ran.stdout, ran.stderr, ...failing.map(({ message }) => message)].join('\n');
  return DID_NOT_LOAD.test(printed) ? { kind: 'unknown', cause: 'its test is broken' } : { kind: 'fails', failure };
}
