import type { CheckReceipt } from '../../../core/records/receipt.js';
import { contradicts, isGreen, isReused, resultOf } from './compare-runs.js';
import type { CheckRunner } from './runner.js';

type RunOnce = (mayReuse: boolean) => Promise<CheckReceipt>;

/** The runs of one check on one tree. Only the first may reuse anything, and it does not count if a fresh run differs. */
export class TreeRuns {
  private isConfirmed = false;

  private constructor(
    private readonly runner: CheckRunner,
    private readonly counted: CheckReceipt[],
    private readonly runOnce: RunOnce,
    private first: CheckReceipt,
  ) {}

  /**
   * Makes the first run, unless there is an `earlier` one. A failure on a copied set-up is confirmed at once. `counted`
   * collects the runs that count, on all the trees, in the order that they were made.
   */
  static async start(
    runner: CheckRunner,
    counted: CheckReceipt[],
    runOnce: RunOnce,
    earlier?: CheckReceipt,
  ): Promise<TreeRuns> {
    const first = earlier ?? (await runOnce(true));
    if (earlier) counted.unshift(first);
    else counted.push(first);
    const runs = new TreeRuns(runner, counted, runOnce, first);
    if (first.setupReusedFrom !== undefined && !isGreen(first) && first.ending.kind !== 'stopped') await runs.confirm();
    return runs;
  }

  /** The first run that counts. */
  get result(): CheckReceipt {
    return this.first;
  }

  /** Makes sure that two runs count, so that a flaky check shows. */
  async confirm(): Promise<void> {
    if (this.isConfirmed) return;
    this.isConfirmed = true;
    const { counted, first } = this;
    const fresh = await this.runOnce(false);
    if (!isReused(first) || !contradicts(fresh, first)) {
      counted.push(fresh);
      return;
    }
    this.first = await this.runner.overrule(first, fresh);
    counted.splice(counted.indexOf(first), 1, this.first);
    if (resultOf(fresh) !== 'unavailable') counted.push(await this.runOnce(false));
  }
}
