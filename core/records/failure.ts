/** Finds why work did not pass, and words it for the author and for a repair attempt. */

import { z } from 'zod';
import { errorLineIndexes, linesAt } from '../text/error-line.js';
import { clip, printable, splitLines } from '../text/text.js';
import { count } from '../text/words.js';
import { type CheckReceipt, checkResult, type ProcessRun, type Receipt, receiptsOf, succeeded } from './receipt.js';
import { failingIn, failureKey, type TestCase } from './test-results.js';

/**
 * Why an attempt did not pass, as given to the next attempt. `output` holds the failing tests of the command `run`, or
 * part of its output.
 */
export const Failure = z.object({
  reasons: z.array(z.string()),
  printed: z.object({ run: z.string(), output: z.string() }).nullable(),
});
export type Failure = z.infer<typeof Failure>;

export function sayFailure({ reasons, printed }: Failure): string {
  const output = printed ? [`\nFrom the output of: ${printed.run}`, printed.output] : [];
  return [...reasons.map((reason) => `- ${reason}`), ...output].join('\n');
}

/** A process that did not succeed. `tests` lists its failing tests, except those that failed in the same way on the base. */
export interface FailedRun {
  ran: ProcessRun;
  tests: TestCase[];
}

/** The process that kept work from passing, if one did. */
export function failedRunIn(receipts: readonly Receipt[]): FailedRun | undefined {
  const processes = [
    ...receiptsOf(receipts, 'setup'),
    ...receiptsOf(receipts, 'command'),
    ...receiptsOf(receipts, 'gate'),
  ];
  const failed = processes.find(({ ending }) => !succeeded(ending));
  return failed ? { ran: failed, tests: [] } : failedChecksIn(receipts)[0];
}

/** For each check, the first run that counts against the work. */
export function failedChecksIn(receipts: readonly Receipt[]): (FailedRun & { ran: CheckReceipt })[] {
  const runs = receiptsOf(receipts, 'check');
  const failed = runs.flatMap((ran) => {
    if (ran.on === 'base' || ran.on === 'new-tests') return [];
    const base = runs.filter(({ name, on }) => name === ran.name && on === 'base');
    const tests = newFailures(ran, base);
    const isOnlyAlreadyRed = tests.length === 0 && failingIn(ran).length > 0;
    const countsAsFailed = tests.length > 0 || (checkResult(ran.ending) !== 'pass' && !isOnlyAlreadyRed);
    return countsAsFailed ? { ran, tests } : [];
  });
  const firstOfEachCheck = failed.filter((run) => failed.find(({ ran }) => ran.name === run.ran.name) === run);
  return [
    ...firstOfEachCheck.filter(({ ran }) => ran.on === 'candidate'),
    ...firstOfEachCheck.filter(({ ran }) => ran.on !== 'candidate'),
  ];
}

/**
 * The failing tests that did not fail in the same way on the base. If a test's message differs between base runs (for
 * example, it contains a time), only its name is compared.
 */
export function newFailures(run: CheckReceipt, onBase: readonly CheckReceipt[]): TestCase[] {
  const before = onBase.map((base) => new Map(failingIn(base).map((test) => [test.title, failureKey(test)])));
  return failingIn(run).filter((test) => {
    const keys = new Set(before.map((failures) => failures.get(test.title)));
    const wasRed = keys.size > 0 && !keys.has(undefined);
    return !wasRed || (keys.size === 1 && !keys.has(failureKey(test)));
  });
}

/**
 * Describes the failing tests or, if there are none, gives the important lines of the output. Uses about `length`
 * characters.
 */
export function sayFailedRun({ ran, tests }: FailedRun, length: number): string {
  return tests.length > 0 ? sayFailingTests(tests, length) : importantLines(`${ran.stdout}\n${ran.stderr}`, length);
}

/** A test's name and the start of its message need about this many characters. */
const MIN_LENGTH_PER_TEST = 300;

export function sayFailingTests(tests: readonly TestCase[], length: number): string {
  const shown = tests.slice(0, Math.max(1, Math.floor(length / MIN_LENGTH_PER_TEST)));
  const lengthPerTest = Math.floor(length / shown.length);
  const lines = shown.map(({ title, message }) =>
    clip(`✗ ${title}\n${message.replace(/^(?=.)/gm, '  ')}`.trim(), lengthPerTest),
  );
  if (shown.length < tests.length) lines.push(`[and ${count(tests.length - shown.length, 'more failing test')}]`);
  return lines.join('\n');
}

const FAILURE_LINE = /\b(not ok|fail(s|ed|ure)?|\w*error|\w*exception|panic(ked)?)\b|[✗✖×]/i;
const SUCCESS_LINE = /^\s*(ok\b|pass\b|[✓✔])|\b(0|no) (fail|error)|\b(fail\w*|errors?):? 0\b/i;
const LINES_AFTER_FAILURE = 3;

function isFailureLine(line: string): boolean {
  return FAILURE_LINE.test(line) && !SUCCESS_LINE.test(line);
}

export function mentionsFailure(output: string): boolean {
  return splitLines(printable(output)).some((line) => isFailureLine(clip(line, 300)));
}

/**
 * Picks the error's own line and those that mention a failure first, then fills up from the end. The end of a log alone
 * may show only successes, or a stack.
 */
export function importantLines(output: string, length: number): string {
  const lines = splitLines(printable(output))
    .filter((line) => line.trim() !== '')
    .map((line) => clip(line, 300));
  const kept = new Set<number>();
  let usedLength = 0;
  const tryToKeep = (index: number, limit: number): boolean => {
    const size = kept.has(index) ? 0 : (lines[index]?.length ?? 0) + 1;
    if (usedLength + size > limit && kept.size > 0) return false;
    if (index < lines.length) kept.add(index);
    usedLength += size;
    return true;
  };
  const faults = lines.flatMap((line, index) => (isFailureLine(line) ? index : []));
  const faultsWithContext = faults.flatMap((fault) =>
    Array.from({ length: 1 + LINES_AFTER_FAILURE }, (_, n) => fault + n),
  );
  for (const index of errorLineIndexes(lines)) tryToKeep(index, length);
  for (const index of faultsWithContext) if (!tryToKeep(index, 0.7 * length)) break;
  for (let index = lines.length - 1; index >= 0; index -= 1) if (!tryToKeep(index, length)) break;

  const indexes = [...kept].sort((a, b) => a - b);
  return linesAt(lines, indexes).join('\n');
}
