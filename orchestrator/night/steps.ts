import { codeOf, messageOf, StewardError } from '../../core/errors.js';
import type { NightStep } from '../../core/records/event.js';
import { record } from '../../store/events.js';
import type { LeasedStore } from '../../store/store.js';

/**
 * Runs the steps of a night. A step that fails is recorded and does not stop the others, so the report is always
 * written and mentions the failure. Only a lost lease or an interruption ends a night early.
 */
export class NightSteps {
  private readonly noted: string[] = [];
  private readonly failures: string[] = [];

  constructor(
    private readonly store: LeasedStore,
    private readonly signal: AbortSignal,
  ) {}

  /** What could not be checked or finished. */
  get problems(): string[] {
    return [...this.noted, ...this.failures];
  }

  /** For problems that did not stop their step. */
  readonly note = (problems: readonly string[]): void => {
    this.noted.push(...problems);
  };

  /** Null if the step failed. */
  async run<Result>(step: NightStep, perform: () => Result | Promise<Result>): Promise<Result | null> {
    let result: Result | null = null;
    try {
      result = await perform();
    } catch (error) {
      if (codeOf(error) === 'lease-lost') throw error;
      const cause = messageOf(error);
      if (!this.signal.aborted) record(this.store, { type: 'step.failed', step, cause });
      this.failures.push(`The ${step} step did not finish: ${cause}`);
    }
    if (this.signal.aborted) {
      throw new StewardError(
        'interrupted',
        'The night was interrupted. The next one takes up what was left, and reports it all.',
      );
    }
    return result;
  }
}
