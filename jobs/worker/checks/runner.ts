import { join } from 'node:path';
import { LIMITS } from '../../../core/limits.js';
import { endsOf } from '../../../core/process/capture.js';
import type { Check } from '../../../core/records/commission.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import {
  type CheckReceipt,
  type CheckTarget,
  checkResult,
  type Ran,
  sayEnding,
  succeeded,
} from '../../../core/records/receipt.js';
import { removeFolder } from '../../../core/scratch.js';
import { mayRunWork } from '../bench.js';
import type { Shell } from '../shell.js';
import { CHECK_FOLDER, type Checkout, type CheckoutFactory, type TreeRecipe } from '../site.js';
import { type Benches, notStarted, prepareCheckout } from './prepare.js';
import { collectFromJunit, collectFromRunners } from './results/collector.js';
import { withoutGoEvents } from './results/go.js';

const UNCONFINED = 'there is no sandbox to run a model’s work in. Install bubblewrap, or set "sandbox: off"';

/** Runs one check at a time, each in a new tree with a new home folder, so that nothing one run writes can help another. */
export class CheckRunner {
  /** Once one tree has had its packages installed, all do. Lent ones may be stale, and an install must not pass for a fix. */
  installsPackages = false;
  private readonly tools: string;

  constructor(
    private readonly order: CommissionOrder,
    private readonly site: CheckoutFactory,
    private readonly shell: Shell,
    private readonly benches: Benches,
  ) {
    this.tools = join(shell.scratch, 'check-tools');
  }

  async run(check: Check, on: CheckTarget, recipe: TreeRecipe, holdsWork: boolean): Promise<CheckReceipt> {
    const { order, shell } = this;
    for (const folder of [join(shell.scratch, CHECK_FOLDER), shell.homeFolder(CHECK_FOLDER), this.tools])
      await removeFolder(folder);
    const checkout = await this.site.fresh(recipe);
    const isBarred = holdsWork && !mayRunWork(order, shell);
    const ran = isBarred ? notStarted(check.run, UNCONFINED) : await this.runIn(checkout, check);
    return { type: 'check', name: check.name, on, tree: checkout.tree, ...ran };
  }

  private async runIn(checkout: Checkout, { run, junit }: Check): Promise<Ran & Pick<CheckReceipt, 'tests'>> {
    const alwaysInstall = this.installsPackages;
    const { bench, setup, isInstalled } = await prepareCheckout(this.order, this.site, checkout, this.benches, {
      alwaysInstall,
    });
    if (isInstalled) this.installsPackages = true;
    if (setup && !succeeded(setup.ending)) {
      const { ending } = setup;
      if (ending.kind === 'stopped' || ending.kind === 'not-started') return { ...setup, run };
      return { ...setup, run, ending: { kind: 'not-started', cause: `checkout.setup ${sayEnding(ending)}` } };
    }
    const collector = junit ? collectFromJunit(junit, checkout) : collectFromRunners(this.tools, checkout);
    const ran = await bench.run(run, collector.extras);
    const tests = checkResult(ran.ending) === 'unavailable' ? undefined : await collector.read(ran);
    const kept = (output: string): string => endsOf(withoutGoEvents(output), 2 * LIMITS.capturedBytes);
    return { ...ran, stdout: kept(ran.stdout), stderr: kept(ran.stderr), ...(tests && { tests }) };
  }
}
