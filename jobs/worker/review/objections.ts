import { z } from 'zod';
import type { Objection, Review } from '../../../core/records/objection.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import type { Receipt } from '../../../core/records/receipt.js';
import { clip } from '../../../core/text/text.js';
import type { CheckRunner } from '../checks/runner.js';
import type { Diff } from './diff.js';
import { type ReviewersTest, runReviewersTest, type TestAge, type TestResult } from './run-test.js';

/** Each may cost two runs of a test. */
export const MAX_OBJECTIONS = 5;
const MAX_TEST_CHARACTERS = 8000;

const optionalText = (description: string): z.ZodDefault<z.ZodString> => z.string().default('').describe(description);

/** An objection as the reviewer hands it in. It is flat, because small models get nested objects wrong. */
export const RaisedObjection = z.strictObject({
  problem: z.string().min(1).describe('What is wrong, in a sentence or two that stand alone'),
  path: optionalText('The changed file that you quote'),
  quote: optionalText('A line of its diff, exactly'),
  testPath: optionalText('Where your new test file goes, beside the other tests. Empty if you have no test'),
  testContent: optionalText(`That whole file, in at most ${MAX_TEST_CHARACTERS} characters`),
  testCommand: optionalText('The shell command that runs it'),
});
export type RaisedObjection = z.infer<typeof RaisedObjection>;

/** Checks the evidence for objections to one candidate. */
export class ObjectionCheck {
  constructor(
    private readonly order: CommissionOrder,
    private readonly diff: Diff,
    private readonly runner: CheckRunner,
    private readonly receipts: readonly Receipt[],
  ) {}

  /** Sorts objections into those that stand, and the causes for which the others are dropped. */
  async sort(raised: readonly RaisedObjection[]): Promise<Pick<Review, 'objections' | 'dropped'>> {
    const objections: Objection[] = [];
    const dropped = raised.slice(MAX_OBJECTIONS).map(() => `only the first ${MAX_OBJECTIONS} are checked`);
    for (const objection of raised.slice(0, MAX_OBJECTIONS)) {
      // Redacted first, so that the test that is run is the one that is shown, and run again after a repair.
      const checked = await this.check(this.runner.redactor.redactAll(objection));
      if (typeof checked === 'string') dropped.push(checked);
      else objections.push(checked);
    }
    return { objections, dropped };
  }

  /**
   * The objections to an earlier attempt whose test still fails or, with no test, whose line is still there. A test that
   * can no longer be run has not been seen to pass, so its objection stays.
   */
  async stillStanding(earlier: readonly Objection[]): Promise<Objection[]> {
    const standing: Objection[] = [];
    for (const { problem, place: oldPlace, test } of earlier) {
      const place = oldPlace && (await this.diff.find(oldPlace.path, oldPlace.quote));
      const result = test && (await this.run(test, 'earlier'));
      if (result?.kind === 'passes' || !(test || place)) continue;
      const failure = result?.kind === 'fails' ? result.failure : `After the repair, ${result?.cause}.`;
      standing.push({ problem, place, test: test && { ...test, failure } });
    }
    return standing;
  }

  private async check(raised: RaisedObjection): Promise<Objection | string> {
    const problem = clip(raised.problem.trim(), 1000);
    const found = await this.diff.find(raised.path, raised.quote);
    const place = found && { ...found, quote: clip(found.quote, 1000) };
    const onItsLine = place && { problem, place, test: null };
    if (raised.testContent.trim() === '') return onItsLine ?? 'its line is not in the diff';

    const test = { path: raised.testPath.trim(), content: raised.testContent, command: raised.testCommand.trim() };
    const result = await this.run(test, 'new');
    if (result.kind === 'fails') return { problem, place, test: { ...test, failure: result.failure } };
    // A test that passes disproves the objection. One that cannot be run says nothing against it.
    return (result.kind === 'unknown' && onItsLine) || result.cause;
  }

  private async run(test: ReviewersTest, age: TestAge): Promise<TestResult> {
    if (test.content.length > MAX_TEST_CHARACTERS) return { kind: 'unknown', cause: 'its test is too long' };
    if (test.path === '' || test.command === '')
      return { kind: 'unknown', cause: 'its test has no path or no command' };
    return runReviewersTest(test, age, this.order, this.runner, this.receipts);
  }
}
