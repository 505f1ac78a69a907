/** Judges one check from its runs on the four trees, which `CheckRuns` lists. */

import { newFailures } from '../../core/records/failure.js';
import { sayTests } from '../../core/records/proof.js';
import { checkResult, sayEnding, withHint } from '../../core/records/receipt.js';
import { type CheckComparison, type Reason, sayCheck } from '../../core/records/verdict.js';
import { pluralize } from '../../core/text/words.js';
import { lostTests, whyTestsChanged } from './changed-tests.js';
import { type CheckPlanReceipt, type CheckRuns, flakyReason, type Runs, titlesOf } from './runs.js';

export interface JudgedCheck {
  comparison: CheckComparison;
  reasons: Reason[];
  /** Without the change, the check failed in one run and not in the next. */
  wasFlakyWithoutChange: boolean;
}

export function judgeCheck(runs: CheckRuns, plan: CheckPlanReceipt): JudgedCheck {
  const { name, base, candidate, newTests } = runs;
  const broken = brokenTests(runs);
  const notGreen = whyNotGreen(runs, broken);
  const lost = notGreen ? [] : lostTests(runs);
  const reasons = notGreen ? [notGreen] : whyTestsChanged(runs, plan, lost);

  const runsWithoutChange = [newTests, ...(plan.suppliedChecks.includes(name) ? [] : [base])];
  const proofs = runsWithoutChange.flatMap((red) => turnedGreen(red, runs, plan) ?? []);
  const best = proofs.find(({ how }) => how === 'test') ?? proofs[0];
  const fixed = [...new Set(proofs.flatMap(({ how, tests }) => (how === best?.how ? tests : [])))];
  const alreadyRed = titlesOf(candidate.testsThatAlways('fail')).filter(
    (title) => !broken.includes(title) && base.always(title, 'fail'),
  );
  const firstResult = ({ receipts: [first] }: Runs): CheckComparison['base'] =>
    first ? checkResult(first.ending) : null;
  return {
    comparison: {
      name,
      base: firstResult(base),
      candidate: firstResult(candidate),
      redWithout: reasons.length === 0 ? (best?.how ?? null) : null,
      tests:
        candidate.hasTests || (lost.length > 0 && !candidate.unreadable) ? { fixed, broken, lost, alreadyRed } : null,
    },
    reasons,
    wasFlakyWithoutChange: runsWithoutChange.some((red) => red.result === 'flaky' || red.flakyTests.length > 0),
  };
}

/** The tests that fail in every run with the change, and did not fail in that way without it. */
function brokenTests({ base, candidate }: CheckRuns): string[] {
  const inEachRun = candidate.receipts.map((run) => new Set(titlesOf(newFailures(run, base.receipts))));
  const flakyOnBase = new Set(base.flakyTests);
  return [...(inEachRun[0] ?? [])].filter(
    (title) => !flakyOnBase.has(title) && inEachRun.every((failed) => failed.has(title)),
  );
}

/** A named test that fails counts even if the check exits 0. Tests that failed before the change do not count. */
function whyNotGreen({ name, base, candidate }: CheckRuns, broken: readonly string[]): Reason | null {
  const check = sayCheck(name);
  const [first] = candidate.receipts;
  if (!first || candidate.result === 'unavailable') {
    const ranBefore = base.result === 'pass' || base.result === 'fail' ? '. It did run on the base' : '';
    const message = `${check} ${first ? sayEnding(first.ending) : 'was not run'}${ranBefore}`;
    return { code: 'check-unavailable', message: withHint(message, first) };
  }
  const isRed = candidate.result === 'fail';
  let fails = 'fails';
  if (base.result === 'pass') fails = 'passed before, and fails now';
  else if (base.result === 'fail') fails = 'still fails';
  if (broken.length > 0) {
    const how = isRed ? fails : `exits 0, but reports ${pluralize(broken.length, 'a failure', 'failures')}`;
    const differently = base.result === 'fail' ? ', and not as before' : '';
    return { code: 'check-failed', message: withHint(`${check} ${how}${differently}, in ${sayTests(broken)}`, first) };
  }

  const flaky = [
    ...new Set([...candidate.flakyTests, ...base.flakyTests.filter((title) => candidate.ever(title, 'fail'))]),
  ];
  if (flaky.length > 0 || candidate.result === 'flaky' || (isRed && base.result === 'flaky'))
    return flakyReason(name, flaky);

  const failsAsBefore =
    base.result === 'fail' &&
    candidate.testsThatAlways('fail').length > 0 &&
    candidate.count('passed') > 0 &&
    candidate.receipts.every((run) => newFailures(run, base.receipts).every(({ title }) => base.always(title, 'fail')));
  if (!isRed || failsAsBefore) return null;
  const noResults = candidate.unreadable ? `, and gave no results by test: ${candidate.unreadable}` : '';
  return { code: 'check-failed', message: withHint(`${check} ${fails}${noResults}`, first) };
}

interface TurnedGreen {
  how: NonNullable<CheckComparison['redWithout']>;
  tests: string[];
}

/**
 * What failed in the runs `red`, which lack the change, and passes with the change. A test that failed must be reported
 * as passing under the same name.
 */
function turnedGreen(
  red: Runs,
  { base, candidate, originalTests }: CheckRuns,
  plan: CheckPlanReceipt,
): TurnedGreen | null {
  const failing = red.testsThatAlways('fail');
  const fixed = titlesOf(failing.filter(({ title }) => candidate.always(title, 'pass')));
  if (fixed.length > 0) return { how: 'test', tests: fixed };
  if (red.result !== 'fail' || red.foundNoTests || red.flakyTests.length > 0) return null;

  // A stricter setting, such as a new lint rule, can stop the old code before any test has run.
  if (red !== base && !red.hasTests && plan.tests.some(({ isSetting }) => isSetting)) return null;

  const failedToLoad = failing.some(({ title, isFile }) => isFile && candidate.always(title, 'absent'));
  const stoppedBeforeTests = red !== base && !red.hasTests;
  if ((failedToLoad || stoppedBeforeTests) && candidate.count('passed') > red.count('passed')) {
    const isNew = (title: string): boolean =>
      (red === base ? [base] : [red, base, originalTests]).every((runs) => !runs || runs.always(title, 'absent'));
    return { how: 'load', tests: titlesOf(candidate.testsThatAlways('pass')).filter(isNew) };
  }
  // On the base, the whole check is the author's, so a failure in any part of it counts. New tests must fail by name if
  // the check reports names.
  const isWholeCheck = red === base ? failing.length === 0 : !red.hasTests && !candidate.hasTests;
  return isWholeCheck && candidate.result === 'pass' ? { how: 'check', tests: [] } : null;
}
