import { sayTests } from '../../core/records/proof.js';
import { type CheckReceipt, type CheckResult, checkResult, type ReceiptOf } from '../../core/records/receipt.js';
import { casesOf, type TestCase } from '../../core/records/test-results.js';
import { type Reason, sayCheck } from '../../core/records/verdict.js';

/** The runs of one check on each of the four trees. */
export interface CheckRuns {
  name: string;
  base: Runs;
  candidate: Runs;
  newTests: Runs;
  /** Null where the work changed no test and no setting. */
  originalTests: Runs | null;
}

export type CheckPlanReceipt = ReceiptOf<'check-plan'>;

type TestResult = TestCase['result'] | 'absent';

/** The runs of one check on one tree. Most trees have one run. A tree whose result matters has two. */
export class Runs {
  private readonly byTitle: Map<string, TestCase>[];

  constructor(readonly receipts: readonly CheckReceipt[]) {
    this.byTitle = receipts.map((run) => new Map(casesOf(run)?.map((test) => [test.title, test])));
  }

  /** The result, going by exit status. Null if there was no run. */
  get result(): CheckResult | 'flaky' | null {
    const [result = null, other] = new Set(this.receipts.map(({ ending }) => checkResult(ending)));
    return other ? 'flaky' : result;
  }

  /** Whether every run gave per-test results. */
  get hasTests(): boolean {
    return this.receipts.length > 0 && this.receipts.every((run) => casesOf(run) !== null);
  }

  /** Why a test report could not be read. Null if none was unreadable. */
  get unreadable(): string | null {
    return this.receipts.flatMap(({ tests }) => (tests?.kind === 'unreadable' ? tests.cause : []))[0] ?? null;
  }

  /** The lowest count among the runs. */
  count(field: 'total' | 'passed'): number {
    const counts = this.receipts.map(({ tests }) => (tests?.kind === 'listed' ? tests[field] : 0));
    return counts.length > 0 ? Math.min(...counts) : 0;
  }

  /** Some runners exit with an error when they find no test to run. That is not a failing test. */
  get foundNoTests(): boolean {
    return this.hasTests && this.count('total') === 0;
  }

  /** The tests that had this result in every run. */
  testsThatAlways(result: TestCase['result']): TestCase[] {
    return [...(this.byTitle[0]?.values() ?? [])].filter(({ title }) => this.always(title, result));
  }

  /** The tests that failed in one run and passed in another. */
  get flakyTests(): string[] {
    const titles = [...(this.byTitle[0]?.keys() ?? [])];
    return titles.filter((title) => this.ever(title, 'fail') && this.ever(title, 'pass'));
  }

  always(title: string, result: TestResult): boolean {
    return this.byTitle.length > 0 && this.byTitle.every((tests) => (tests.get(title)?.result ?? 'absent') === result);
  }

  ever(title: string, result: TestResult): boolean {
    return this.byTitle.some((tests) => (tests.get(title)?.result ?? 'absent') === result);
  }
}

export function titlesOf(tests: readonly TestCase[]): string[] {
  return tests.map(({ title }) => title);
}

export function flakyReason(name: string, tests: readonly string[] = []): Reason {
  const subject = tests.length > 0 ? sayTests(tests) : 'it';
  return {
    code: 'flaky-check',
    message: `${sayCheck(name)} is flaky: ${subject} gave two results on the same files, so it says nothing of the work`,
  };
}
