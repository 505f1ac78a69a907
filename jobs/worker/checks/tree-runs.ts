import type { CheckReceipt } from '../../../core/records/receipt.js';
import { contradicts, isGreen, isReused, resultOf } from './compare-runs.js';
import type { CheckRunner } from './runner.js';

/** The runs of one check on one tree. Only the first may reuse anything, and it does not count if a fresh run differs. */
export class TreeRuns {
  private constructor(
    private readonly runner: CheckRunner,
    private readonly runOnce: (mayReuse: boolean) => Promise<CheckReceipt>,
    private first: CheckReceipt,
    private second: CheckReceipt | null = null,
  ) {}

  /** Makes the first run, unless there is an `earlier` one. A failure on a copied set-up is confirmed at once. */
  static async start(
    runner: CheckRunner,
    runOnce: (mayReuse: boolean) => Promise<CheckReceipt>,
    earlier?: CheckReceipt,
  ): Promise<TreeRuns> {
    const first = earlier ?? (await runOnce(true));
    const runs = new TreeRuns(runner, runOnce, first);
    if (first.setupReusedFrom !== undefined && !isGreen(first) && first.ending.kind !== 'stopped') await runs.confirm();
    return runs;
  }

  /** The first run that counts. */
  get result(): CheckReceipt {
    return this.first;
  }

  get receipts(): CheckReceipt[] {
    return this.second ? [this.first, this.second] : [this.first];
  }

  /** Makes sure that there are two runs, so that a flaky check shows. */
  async confirm(): Promise<void> {
    if (this.second) return;
    const fresh = await this.runOnce(false);
    if (!isReused(this.first) || !contradicts(fresh, this.first)) {
      this.second = fresh;
      return;
    }
    this.first = await this.runner.overrule(this.first, fresh);
    if (resultOf(fresh) !== 'unavailable') await this.confirm();
  }
}
