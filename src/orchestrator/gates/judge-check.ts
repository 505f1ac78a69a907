/** The verdict table, for one check: what its runs on the four trees show. */

import { newFailures } from '../../core/records/failure.js';
import { sayTests } from '../../core/records/proof.js';
import { checkResult, type ReceiptOf, sayEnding, withHint } from '../../core/records/receipt.js';
import { type CheckComparison, type Reason, sayCheck } from '../../core/records/verdict.js';
import { agree, someOf } from '../../core/words.js';
import type { Runs } from './runs.js';

export interface CheckRuns {
  name: string;
  base: Runs;
  candidate: Runs;
  newTests: Runs;
  /** Null where the work changed no test and no setting. */
  originalTests: Runs | null;
}

export type Plan = ReceiptOf<'check-plan'>;

export interface JudgedCheck {
  comparison: CheckComparison;
  reasons: Reason[];
  /** It was red without the change in one run, and not in the next. */
  wasRedByChance: boolean;
}

export function judgeCheck(runs: CheckRuns, plan: Plan): JudgedCheck {
  const { name, base, candidate, newTests } = runs;
  const broken = brokenTests(runs);
  const notGreen = whyNotGreen(runs, broken);
  const lost = notGreen ? [] : lostTests(base, candidate);
  const reasons = notGreen ? [notGreen] : whyTestsChanged(runs, plan, lost);

  const reds = [newTests, ...(plan.suppliedChecks.includes(name) ? [] : [base])];
  const shown = reds.flatMap((red) => turnedGreen(red, runs) ?? []);
  const best = shown.find(({ how }) => how === 'test') ?? shown[0];
  const fixed = [...new Set(shown.flatMap(({ how, tests }) => (how === best?.how ? tests : [])))];
  const alreadyRed = titlesOf(candidate.allThat('fail')).filter(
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
      tests: candidate.hasTests || lost.length > 0 ? { fixed, broken, lost, alreadyRed } : null,
    },
    reasons,
    wasRedByChance: reds.some((red) => red.result === 'flaky' || red.flakyTests.length > 0),
  };
}

const titlesOf = (tests: readonly { title: string }[]): string[] => tests.map(({ title }) => title);

/** The tests that fail with the change every time, and did not fail in that way without it. */
function brokenTests({ base, candidate }: CheckRuns): string[] {
  const inEachRun = candidate.receipts.map((run) => new Set(titlesOf(newFailures(run, base.receipts))));
  const isFlaky = new Set(base.flakyTests);
  return [...(inEachRun[0] ?? [])].filter(
    (title) => !isFlaky.has(title) && inEachRun.every((failed) => failed.has(title)),
  );
}

/** A named test that fails counts even if the check exits 0, and tests that were red before do not count at all. */
function whyNotGreen({ name, base, candidate }: CheckRuns, broken: readonly string[]): Reason | null {
  const check = sayCheck(name);
  const [first] = candidate.receipts;
  if (!first || candidate.result === 'unavailable') {
    const ranBefore = base.result === 'pass' || base.result === 'fail' ? '. It did run on the base' : '';
    const message = `${check} ${first ? sayEnding(first.ending) : 'was not run'}${ranBefore}`;
    return { code: 'check-unavailable', message: withHint(message, first) };
  }
  const isRed = candidate.result === 'fail';
  const fails =
    base.result === 'pass' ? 'passed before, and fails now' : base.result === 'fail' ? 'still fails' : 'fails';
  if (broken.length > 0) {
    const how = isRed ? fails : `exits 0, but reports ${agree(broken.length, 'a failure', 'failures')}`;
    const anew = base.result === 'fail' ? ', and not as before' : '';
    return { code: 'check-failed', message: withHint(`${check} ${how}${anew}, in ${sayTests(broken)}`, first) };
  }

  const flaky = [
    ...new Set([...candidate.flakyTests, ...base.flakyTests.filter((title) => candidate.ever(title, 'fail'))]),
  ];
  if (flaky.length > 0 || candidate.result === 'flaky' || (isRed && base.result === 'flaky'))
    return flakyReason(name, flaky);

  const failsAsBefore =
    base.result === 'fail' &&
    candidate.allThat('fail').length > 0 &&
    candidate.count('passed') > 0 &&
    candidate.receipts.every((run) => newFailures(run, base.receipts).every(({ title }) => base.always(title, 'fail')));
  if (!isRed || failsAsBefore) return null;
  const noResults = candidate.unreadable ? `, and gave no results by test: ${candidate.unreadable}` : '';
  return { code: 'check-failed', message: withHint(`${check} ${fails}${noResults}`, first) };
}

export function flakyReason(name: string, tests: readonly string[] = []): Reason {
  const what = tests.length > 0 ? sayTests(tests) : 'it';
  return {
    code: 'flaky-check',
    message: `${sayCheck(name)} is flaky: ${what} gave two results on the same files, so it says nothing of the work`,
  };
}

/** The tests that ran on the base, and are missing or skipped in `later`. A file that could not load is not one. */
function lostTests(base: Runs, later: Runs): string[] {
  const ran = [...base.allThat('pass'), ...base.allThat('fail').filter(({ isFile }) => !isFile)];
  return titlesOf(ran).filter((title) => later.ever(title, 'absent') || later.ever(title, 'skip'));
}

/** Why a green check may be green only because of what was done to it. */
function whyTestsChanged(runs: CheckRuns, plan: Plan, lost: readonly string[]): Reason[] {
  const { name, base, candidate } = runs;
  const check = sayCheck(name);
  const { unreadable } = candidate;
  if (base.count('total') > 0 && candidate.count('total') === 0) {
    const why = unreadable ? `: ${unreadable}` : lost.length > 0 ? `, not even ${sayTests(lost)}` : '';
    return [{ code: 'tests-weakened', message: `${check} reported tests before, and now reports none${why}` }];
  }
  if (unreadable) return [{ code: 'check-unavailable', message: `${check} gave no results by test: ${unreadable}` }];

  const weakened: Reason = {
    code: 'tests-weakened',
    message: `${check} no longer runs ${sayTests(lost)}, which ${agree(lost.length, 'is', 'are')} gone or skipped`,
  };
  const edited = whyOriginalTestsFail(runs, plan, lost);
  return [...(lost.length > 0 ? [weakened] : []), ...(edited ? [edited] : [])];
}

function whyOriginalTestsFail(
  { name, base, candidate, originalTests: original }: CheckRuns,
  plan: Plan,
  lost: readonly string[],
): Reason | null {
  if (!original || (original.foundNoTests && base.foundNoTests)) return null;
  const check = sayCheck(name);
  const [first] = original.receipts;
  const files = plan.tests.toSorted(
    (a, b) => Number(a.how === 'added' && !a.isSetting) - Number(b.how === 'added' && !b.isSetting),
  );
  const passesOnly = `${check} passes only with its ${agree(files.length, 'change')} to ${someOf(
    files.map(({ path }) => path),
    3,
  )}`;
  if (!first) return { code: 'check-unavailable', message: `${check} was not run with the original tests` };
  if (original.result === 'unavailable')
    return { code: 'tests-edited', message: `${passesOnly}: with the original tests it ${sayEnding(first.ending)}` };

  const failing = titlesOf(newFailures(first, candidate.receipts)).filter((title) => original.always(title, 'fail'));
  const stillFailing = failing.filter((title) => !lost.includes(title));
  if (stillFailing.length > 0)
    return {
      code: 'tests-edited',
      message: `${passesOnly}: in its original form, ${sayTests(stillFailing)} ${agree(stillFailing.length, 'fails', 'fail')}`,
    };
  // The reason that names the lost tests says it all.
  if (failing.length > 0) return null;
  if (original.result === 'flaky' || original.flakyTests.length > 0) return flakyReason(name, original.flakyTests);
  const isAlreadyRed = candidate.result === 'fail' && original.hasTests;
  const isRed = original.result === 'fail' && !isAlreadyRed;
  return isRed || lostTests(base, original).some((title) => !lost.includes(title))
    ? { code: 'tests-edited', message: passesOnly }
    : null;
}

interface TurnedGreen {
  how: NonNullable<CheckComparison['redWithout']>;
  tests: string[];
}

/** What was red in the runs `red`, which lack the change, and is green with it. A test that failed must be seen to pass, by name. */
function turnedGreen(red: Runs, { base, candidate }: CheckRuns): TurnedGreen | null {
  const failing = red.allThat('fail');
  const fixed = titlesOf(failing.filter(({ title }) => candidate.always(title, 'pass')));
  if (fixed.length > 0) return { how: 'test', tests: fixed };
  if (red.result !== 'fail' || red.foundNoTests || red.flakyTests.length > 0) return null;

  const failedToLoad = failing.some(({ title, isFile }) => isFile && candidate.always(title, 'absent'));
  const brokeOff = red !== base && !red.hasTests;
  if ((failedToLoad || brokeOff) && candidate.count('passed') > red.count('passed')) {
    const isNew = (title: string): boolean => red.always(title, 'absent') && base.always(title, 'absent');
    return { how: 'load', tests: titlesOf(candidate.allThat('pass')).filter(isNew) };
  }
  // On the base, the check is wholly the author's, and whatever part of it is red counts. New tests must fail by name where they can.
  const isWholeCheck = red === base ? failing.length === 0 : !red.hasTests && !candidate.hasTests;
  return isWholeCheck && candidate.result === 'pass' ? { how: 'check', tests: [] } : null;
}
