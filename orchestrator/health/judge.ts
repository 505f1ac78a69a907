import type { Breakage, Mark } from '../../core/records/health.js';
import { type CheckReceipt, checkResult } from '../../core/records/receipt.js';
import { casesOf, failingIn } from '../../core/records/test-results.js';

export function failingTitles(run: CheckReceipt): string[] {
  return failingIn(run).map(({ title }) => title);
}

export function exitCodeOf({ ending }: CheckReceipt): number {
  return ending.kind === 'exited' ? ending.code : 0;
}

/** Whether a run has this failure. A run that fails in some other way, before it gets that far, shows nothing. */
export function judge(
  run: CheckReceipt,
  { tests, exitCode }: Pick<Breakage, 'tests' | 'exitCode'>,
): Omit<Mark, 'commit'> {
  const result = checkResult(run.ending);
  if (result !== 'fail') return { result: result === 'pass' ? 'good' : 'skip', failing: [] };

  const failed = new Set(failingTitles(run));
  if (tests.length === 0) {
    if (failed.size > 0) return { result: 'good', failing: [] };
    return { result: exitCodeOf(run) === exitCode ? 'bad' : 'skip', failing: [] };
  }
  const failing = tests.filter((title) => failed.has(title));
  if (failing.length > 0) return { result: 'bad', failing };

  const passed = new Set(casesOf(run)?.flatMap(({ title, result }) => (result === 'pass' ? title : [])));
  // If every file was loaded, a test that is not listed does not exist at this commit.
  const ranEveryFile = failed.size > 0 && !failingIn(run).some(({ isFile }) => isFile);
  return { result: ranEveryFile || tests.every((title) => passed.has(title)) ? 'good' : 'skip', failing: [] };
}
