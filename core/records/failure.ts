/** What kept work from passing, as the author and a repair attempt are shown it. */

import { clip, printable, splitLines } from '../text/text.js';
import { count } from '../text/words.js';
import { type CheckReceipt, checkResult, type Ran, type Receipt, receiptsOf, succeeded } from './receipt.js';
import { failingIn, failureKey, type TestCase } from './test-results.js';

/** A process that did not succeed. `tests` is those of its failing tests that did not fail in that way on the base. */
export interface Culprit {
  ran: Ran;
  tests: TestCase[];
}

/** The process that kept work from passing, if one did. */
export function culpritIn(receipts: readonly Receipt[]): Culprit | undefined {
  const own = [...receiptsOf(receipts, 'setup'), ...receiptsOf(receipts, 'command'), ...receiptsOf(receipts, 'gate')];
  const failed = own.find(({ ending }) => !succeeded(ending));
  return failed ? { ran: failed, tests: [] } : failedChecksIn(receipts)[0];
}

/** For each check, the first run that counts against the work. */
export function failedChecksIn(receipts: readonly Receipt[]): (Culprit & { ran: CheckReceipt })[] {
  const runs = receiptsOf(receipts, 'check');
  const failed = runs.flatMap((ran) => {
    if (ran.on === 'base' || ran.on === 'new-tests') return [];
    const base = runs.filter(({ name, on }) => name === ran.name && on === 'base');
    const tests = newFailures(ran, base);
    const isOnlyAlreadyRed = tests.length === 0 && failingIn(ran).length > 0;
    return tests.length > 0 || (checkResult(ran.ending) !== 'pass' && !isOnlyAlreadyRed) ? { ran, tests } : [];
  });
  return failed
    .filter((one) => failed.find(({ ran }) => ran.name === one.ran.name) === one)
    .sort((a, b) => Number(b.ran.on === 'candidate') - Number(a.ran.on === 'candidate'));
}

/** A test whose message differs between the runs on the base, as one with a time in it does, is compared by its name alone. */
export function newFailures(run: CheckReceipt, onBase: readonly CheckReceipt[]): TestCase[] {
  const before = onBase.map((base) => new Map(failingIn(base).map((test) => [test.title, failureKey(test)])));
  return failingIn(run).filter((test) => {
    const keys = new Set(before.map((failures) => failures.get(test.title)));
    const wasRed = keys.size > 0 && !keys.has(undefined);
    return !wasRed || (keys.size === 1 && !keys.has(failureKey(test)));
  });
}

/** Its failing tests by name and message, or else the telling lines of its output, in about `length` characters. */
export function sayCulprit({ ran, tests }: Culprit, length: number): string {
  return tests.length > 0 ? sayFailingTests(tests, length) : tellingLines(`${ran.stdout}\n${ran.stderr}`, length);
}

/** A name and the start of a message need about this much. */
const LEAST_FOR_A_TEST = 300;

export function sayFailingTests(tests: readonly TestCase[], length: number): string {
  const shown = tests.slice(0, Math.max(1, Math.floor(length / LEAST_FOR_A_TEST)));
  const each = Math.floor(length / shown.length);
  const lines = shown.map(({ title, message }) =>
    clip(`✗ ${title}\n${message.replace(/^(?=.)/gm, '  ')}`.trim(), each),
  );
  if (shown.length < tests.length) lines.push(`[and ${count(tests.length - shown.length, 'more failing test')}]`);
  return lines.join('\n');
}

const NAMES_A_FAULT = /\b(not ok|fail(s|ed|ure)?|\w*error|\w*exception|panic(ked)?)\b|[✗✖×]/i;
const SAYS_ALL_IS_WELL = /^\s*(ok\b|pass\b|[✓✔])|\b(0|no) (fail|error)|\b(fail\w*|errors?):? 0\b/i;
const LINES_AFTER_A_FAULT = 3;

/** The end of a log may hold only what went well, so the lines that name a fault come before it. */
function tellingLines(output: string, length: number): string {
  const lines = splitLines(printable(output))
    .filter((line) => line.trim() !== '')
    .map((line) => clip(line, 300));
  const kept = new Set<number>();
  let taken = 0;
  const keep = (index: number, limit: number): boolean => {
    const size = kept.has(index) ? 0 : (lines[index]?.length ?? 0) + 1;
    if (taken + size > limit && kept.size > 0) return false;
    if (index < lines.length) kept.add(index);
    taken += size;
    return true;
  };
  const faults = lines.flatMap((line, index) =>
    NAMES_A_FAULT.test(line) && !SAYS_ALL_IS_WELL.test(line) ? index : [],
  );
  for (const index of faults.flatMap((fault) => Array.from({ length: 1 + LINES_AFTER_A_FAULT }, (_, n) => fault + n)))
    if (!keep(index, 0.7 * length)) break;
  for (let index = lines.length - 1; index >= 0; index -= 1) if (!keep(index, length)) break;

  const indexes = [...kept].sort((a, b) => a - b);
  return indexes
    .flatMap((index, place) => {
      const gap = index - (indexes[place - 1] ?? -1) - 1;
      return gap > 0 ? [`[${count(gap, 'line')} left out]`, lines[index]] : lines[index];
    })
    .join('\n');
}
