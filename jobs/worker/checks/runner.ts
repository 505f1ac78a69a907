import { join } from 'node:path';
import { LIMITS } from '../../../core/limits.js';
import { headAndTailOf } from '../../../core/process/capture.js';
import type { Check } from '../../../core/records/commission.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import {
  type CheckReceipt,
  type CheckTarget,
  checkResult,
  type ProcessRun,
  sayEnding,
  succeeded,
} from '../../../core/records/receipt.js';
import { removeFolder } from '../../../core/scratch.js';
import type { Redactor } from '../../../core/secrets/redactor.js';
import {
  CHECK_FOLDER,
  type Checkout,
  type CheckoutFactory,
  recipeForSide,
  type TreeRecipe,
} from '../checkout-factory.js';
import { withMissingScriptNoted } from '../missing-script.js';
import { redactOutput } from '../redact.js';
import { mayRunWork, type SandboxedCheckout } from '../sandboxed-checkout.js';
import { notStarted } from '../setup/steps.js';
import type { Shell } from '../shell.js';
import { withObstacleNoted } from './obstacles.js';
import { type PreparedCheckout, prepareCheckout, type SandboxFactory } from './prepare.js';
import { collectFromJunit, collectFromRunners } from './results/collector.js';
import { withoutGoEvents } from './results/go.js';

const NO_SANDBOX_CAUSE = 'there is no sandbox to run a model’s work in. Install bubblewrap, or set "sandbox: off"';

export type CheckRun = ProcessRun & Pick<CheckReceipt, 'tests'>;

/** Runs one check at a time. Each run gets a new tree and a new home folder, so that it cannot affect another run. */
export class CheckRunner {
  /**
   * Once packages are installed in one tree, they are installed in every tree. Linked packages may be outdated, and a
   * fresh install must not be mistaken for a fix.
   */
  installsPackages = false;
  private readonly toolsFolder: string;

  constructor(
    private readonly order: CommissionOrder,
    private readonly checkouts: CheckoutFactory,
    private readonly shell: Shell,
    private readonly sandboxes: SandboxFactory,
    readonly redactor: Redactor,
  ) {
    this.toolsFolder = join(shell.scratch, 'check-tools');
  }

  async run(check: Check, on: CheckTarget, recipe: TreeRecipe, containsWork: boolean): Promise<CheckReceipt> {
    const { order, shell } = this;
    const checkout = await this.newCheckout(recipe);
    const isForbidden = containsWork && !mayRunWork(order, shell);
    const ran = isForbidden ? notStarted(check.run, NO_SANDBOX_CAUSE) : await this.runIn(checkout, check);
    const noted = on === 'candidate' ? await withMissingScriptNoted(ran, checkout, this.checkouts) : ran;
    const place = { order, root: this.sandboxes.source, platform: shell.isSandboxed ? process.platform : null };
    const hint = succeeded(noted.ending) ? null : await (await import('./causes/hint.js')).hintFor(noted, check, place);
    return { type: 'check', name: check.name, on, tree: checkout.tree, ...noted, hint };
  }

  /**
   * A reviewer's copy of the candidate, set up as for a check. It lasts until the next run. Its commit does not have the
   * worker's message, where the worker could argue its case.
   */
  async openCandidate(): Promise<SandboxedCheckout> {
    const checkout = await this.newCheckout({ ...recipeForSide('candidate'), message: 'The work under review' });
    if (!mayRunWork(this.order, this.shell)) return this.sandboxes.open(checkout, this.order.link);
    return (await this.prepare(checkout)).sandboxed;
  }

  /** Runs a command on the candidate with one more file, which `addFile` writes once the set-up is over. */
  async runWithFile(check: Check, addFile: (checkout: Checkout) => void): Promise<CheckRun> {
    if (!mayRunWork(this.order, this.shell)) return notStarted(check.run, NO_SANDBOX_CAUSE);
    return this.runIn(await this.newCheckout(recipeForSide('candidate')), check, addFile);
  }

  private async newCheckout(recipe: TreeRecipe): Promise<Checkout> {
    const { shell } = this;
    for (const folder of [shell.homeFolder(CHECK_FOLDER), this.toolsFolder]) await removeFolder(folder);
    return this.checkouts.createForCheck(recipe);
  }

  private async prepare(checkout: Checkout): Promise<PreparedCheckout> {
    const alwaysInstall = this.installsPackages;
    const prepared = await prepareCheckout(this.order, this.checkouts, checkout, this.sandboxes, { alwaysInstall });
    if (prepared.isInstalled) this.installsPackages = true;
    return prepared;
  }

  private async runIn(
    checkout: Checkout,
    { run, junit }: Check,
    afterSetup?: (checkout: Checkout) => void,
  ): Promise<CheckRun> {
    const { sandboxed, setup } = await this.prepare(checkout);
    if (setup && !succeeded(setup.ending)) {
      const { ending } = setup;
      const failed = { ...redactOutput(setup, this.redactor), run };
      if (ending.kind === 'stopped' || ending.kind === 'not-started') return failed;
      return { ...failed, ending: { kind: 'not-started', cause: `checkout.setup ${sayEnding(ending)}` } };
    }
    afterSetup?.(checkout);
    const collector = junit ? collectFromJunit(junit, checkout) : collectFromRunners(this.toolsFolder, checkout);
    const finished = await sandboxed.run(run, collector.runOptions);
    const ran = redactOutput(await withObstacleNoted(finished, sandboxed, this.checkouts), this.redactor);
    const tests = checkResult(ran.ending) === 'unavailable' ? undefined : await collector.read(ran, this.redactor);
    const trimOutput = (output: string): string => headAndTailOf(withoutGoEvents(output), 2 * LIMITS.capturedBytes);
    return { ...ran, stdout: trimOutput(ran.stdout), stderr: trimOutput(ran.stderr), ...(tests && { tests }) };
  }
}
