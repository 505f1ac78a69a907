/** The verdict table, for one check: what its runs on the four trees show. */

import { newFailures } from '../../core/records/failure.js';
import { sayTests } from '../../core/records/proof.js';
import { checkResult, sayEnding, withHint } from '../../core/records/receipt.js';
import { type CheckComparison, type Reason, sayCheck } from '../../core/records/verdict.js';
import { agree } from '../../core/text/words.js';
import { lostTests, whyTestsChanged } from './changed-tests.js';
import { type CheckRuns, flakyReason, type Plan, type Runs, titlesOf } from './runs.js';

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
  const lost = notGreen ? [] : lostTests(runs);
  const reasons = notGreen ? [notGreen] : whyTestsChanged(runs, plan, lost);

  const reds = [newTests, ...(plan.suppliedChecks.includes(name) ? [] : [base])];
  const shown = reds.flatMap((red) => turnedGreen(red, runs, plan) ?? []);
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
      tests:
        candidate.hasTests || (lost.length > 0 && !candidate.unreadable) ? { fixed, broken, lost, alreadyRed } : null,
    },
    reasons,
    wasRedByChance: reds.some((red) => red.result === 'flaky' || red.flakyTests.length > 0),
  };
}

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

interface TurnedGreen {
  how: NonNullable<CheckComparison['redWithout']>;
  tests: string[];
}

/** What was red in the runs `red`, which lack the change, and is green with it. A test that failed must be seen to pass, by name. */
function turnedGreen(red: Runs, { base, candidate, originalTests }: CheckRuns, plan: Plan): TurnedGreen | null {
  const failing = red.allThat('fail');
  const fixed = titlesOf(failing.filter(({ title }) => candidate.always(title, 'pass')));
  if (fixed.length > 0) return { how: 'test', tests: fixed };
  if (red.result !== 'fail' || red.foundNoTests || red.flakyTests.length > 0) return null;

  // A stricter setting, such as a new lint rule, can stop the old code before any test has run.
  if (red !== base && !red.hasTests && plan.tests.some(({ isSetting }) => isSetting)) return null;

  const failedToLoad = failing.some(({ title, isFile }) => isFile && candidate.always(title, 'absent'));
  const brokeOff = red !== base && !red.hasTests;
  if ((failedToLoad || brokeOff) && candidate.count('passed') > red.count('passed')) {
    const isNew = (title: string): boolean =>
      (red === base ? [base] : [red, base, originalTests]).every((runs) => !runs || runs.always(title, 'absent'));
    return { how: 'load', tests: titlesOf(candidate.allThat('pass')).filter(isNew) };
  }
  // On the base, the check is wholly the author's, and whatever part of it is red counts. New tests must fail by name where they can.
  const isWholeCheck = red === base ? failing.length === 0 : !red.hasTests && !candidate.hasTests;
  return isWholeCheck && candidate.result === 'pass' ? { how: 'check', tests: [] } : null;
}
