/** Finds out whether a check passes only because the work changed its tests. */

import { newFailures } from '../../core/records/failure.js';
import { sayTests } from '../../core/records/proof.js';
import { sayEnding } from '../../core/records/receipt.js';
import { type Reason, sayCheck } from '../../core/records/verdict.js';
import { pluralize, someOf } from '../../core/text/words.js';
import { type CheckPlanReceipt, type CheckRuns, flakyReason, type Runs, titlesOf } from './runs.js';

/**
 * The tests that ran on the base or with the original tests, and are missing or skipped on the candidate. A test that
 * only moved to another file does not count, if it still passes in its original form.
 */
export function lostTests({ base, candidate, originalTests }: CheckRuns): string[] {
  const missing = new Set([base, originalTests].flatMap((earlier) => (earlier ? missingFrom(candidate, earlier) : [])));
  const withoutFile = (title: string): string => title.slice(title.indexOf(' > ') + 1);
  const addedTitles = new Set(
    titlesOf(candidate.testsThatAlways('pass'))
      .filter((title) => base.always(title, 'absent') && originalTests?.always(title, 'absent'))
      .map(withoutFile),
  );
  const hasMoved = (title: string): boolean => {
    if (!candidate.always(title, 'absent') || originalTests?.always(title, 'pass') !== true) return false;
    // Each added test can account for only one missing test.
    return addedTitles.delete(withoutFile(title));
  };
  return [...missing].filter((title) => !hasMoved(title));
}

/** The tests that ran in `earlier` and not in `later`. A file that failed to load does not count as a test. */
function missingFrom(later: Runs, earlier: Runs): string[] {
  const ran = [...earlier.testsThatAlways('pass'), ...earlier.testsThatAlways('fail').filter(({ isFile }) => !isFile)];
  return titlesOf(ran).filter((title) => later.ever(title, 'absent') || later.ever(title, 'skip'));
}

export function whyTestsChanged(runs: CheckRuns, plan: CheckPlanReceipt, lost: readonly string[]): Reason[] {
  const { name, base, candidate } = runs;
  const check = sayCheck(name);
  const { unreadable } = candidate;
  const failing = failingOriginalTests(runs);
  const hidden = failing.filter((title) => lost.includes(title));
  const hiddenNote = hidden.length > 0 ? `. With the original tests put back, ${sayFailing(hidden)}` : '';
  if (unreadable && hidden.length === 0)
    return [{ code: 'check-unavailable', message: `${check} gave no results by test: ${unreadable}` }];
  // A report that a crash has cut off still shows that there were tests.
  const hadTests = base.count('total') > 0 || base.unreadable !== null || lost.length > 0;
  if (hadTests && candidate.count('total') === 0) {
    const message = `${check} reported tests before, and now reports none${unreadable ? `: ${unreadable}` : ''}${hiddenNote}`;
    return [{ code: 'tests-weakened', message }];
  }

  const reasons: Reason[] = [];
  if (lost.length > 0) {
    const message = `${check} no longer runs ${sayTests(lost)}, which ${pluralize(lost.length, 'is', 'are')} gone or skipped${hiddenNote}`;
    reasons.push({ code: 'tests-weakened', message });
  }
  const edited = failing.filter((title) => !hidden.includes(title));
  if (edited.length > 0)
    reasons.push({
      code: 'tests-edited',
      message: `${sayPassesOnlyWithEdits(name, plan)}: with the original tests, ${sayFailing(edited)}`,
    });
  return failing.length > 0 ? reasons : [...reasons, ...whyOriginalTestsNotGreen(runs, plan, lost)];
}

/** The original tests that fail on the new code, except those that also fail there with the work's own tests. */
function failingOriginalTests({ candidate, originalTests }: CheckRuns): string[] {
  const [first] = originalTests?.receipts ?? [];
  const failing = first ? titlesOf(newFailures(first, candidate.receipts)) : [];
  return failing.filter((title) => originalTests?.always(title, 'fail'));
}

/** Without its new tests, new code falls below a project's coverage threshold. That does not count against the work. */
const BELOW_COVERAGE = /coverage.{0,80}(does not meet|not met|not reached)|coverage failure: total/i;

/** For a run with the original tests in which no named test failed. */
function whyOriginalTestsNotGreen(runs: CheckRuns, plan: CheckPlanReceipt, lost: readonly string[]): Reason[] {
  const { name, base, candidate, originalTests: original } = runs;
  if (!original || (original.foundNoTests && base.foundNoTests)) return [];
  const [first] = original.receipts;
  if (!first) return [{ code: 'check-unavailable', message: `${sayCheck(name)} was not run with the original tests` }];
  if (original.result === 'unavailable')
    return [
      {
        code: 'tests-edited',
        message: `${sayPassesOnlyWithEdits(name, plan)}: with the original tests it ${sayEnding(first.ending)}`,
      },
    ];
  if (original.result === 'flaky' || original.flakyTests.length > 0) return [flakyReason(name, original.flakyTests)];

  const isAlreadyRed = candidate.result === 'fail' && original.hasTests;
  const lacksOnlyCoverage =
    original.hasTests &&
    BELOW_COVERAGE.test(first.stdout + first.stderr) &&
    plan.tests.every(({ how, isSetting }) => !isSetting && how !== 'deleted');
  const isRed = original.result === 'fail' && !isAlreadyRed && !lacksOnlyCoverage;
  const losesTests = missingFrom(original, base).some((title) => !lost.includes(title));
  return isRed || losesTests ? [{ code: 'tests-edited', message: sayPassesOnlyWithEdits(name, plan) }] : [];
}

/** A new test file is the least likely cause, so it is named last. */
function sayPassesOnlyWithEdits(name: string, { tests }: CheckPlanReceipt): string {
  const isNewTest = ({ how, isSetting }: CheckPlanReceipt['tests'][number]): boolean => how === 'added' && !isSetting;
  const paths = [...tests.filter((file) => !isNewTest(file)), ...tests.filter(isNewTest)].map(({ path }) => path);
  return `${sayCheck(name)} passes only with its ${pluralize(paths.length, 'change')} to ${someOf(paths, 3)}`;
}

function sayFailing(titles: readonly string[]): string {
  return `${sayTests(titles)} ${pluralize(titles.length, 'fails', 'fail')}`;
}
