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
import type { SharedSetup } from '../reuse/setups.js';
import { mayRunWork, type SandboxedCheckout } from '../sandboxed-checkout.js';
import { notStarted } from '../setup/steps.js';
import type { Shell } from '../shell.js';
import { contradicts, isGreen, isReused, mayLackTests, resultOf } from './compare-runs.js';
import { withObstacleNoted } from './obstacles.js';
import { type PreparedCheckout, prepareCheckout, type SandboxFactory } from './prepare.js';
import { collectFromJunit, collectFromRunners } from './results/collector.js';
import { withoutGoEvents } from './results/go.js';

const NO_SANDBOX_CAUSE = 'there is no sandbox to run a model’s work in. Install bubblewrap, or set "sandbox: off"';

export type CheckRun = ProcessRun & Pick<CheckReceipt, 'tests' | 'setupReusedFrom'>;

/** Runs one check at a time. Each run gets a new tree and a new home folder, so that it cannot affect another run. */
export class CheckRunner {
  /**
   * Once packages are installed in one tree, they are installed in every tree. Linked packages may be outdated, and a
   * fresh install must not be mistaken for a fix.
   */
  installsPackages = false;
  /** Set once a fresh run has contradicted something that was reused. */
  hasOverruled = false;
  /** False for a recheck, which is asked for in order to see what happens now. */
  readonly mayReuse: boolean;
  private readonly toolsFolder: string;
  /** By the time that they were saved. */
  private readonly reusedSetups = new Map<number, SharedSetup>();

  constructor(
    private readonly order: CommissionOrder,
    private readonly checkouts: CheckoutFactory,
    private readonly shell: Shell,
    private readonly sandboxes: SandboxFactory,
    readonly redactor: Redactor,
  ) {
    this.toolsFolder = join(shell.scratch, 'check-tools');
    this.mayReuse = order.recheck === undefined;
  }

  /** Checks the order's base as if it were the work, and reuses nothing. */
  runAsCandidate(check: Check): Promise<CheckReceipt> {
    return this.runOnce(check, 'candidate', recipeForSide('base'), true, false);
  }

  /** The run that all work on this base shares. If it reused something and fails or may lack tests, it is run afresh. */
  async runOnBase(check: Check, mayReuse = true, on: CheckTarget = 'base'): Promise<CheckReceipt> {
    const first = await this.runOnceOnBase(check, mayReuse, on);
    if (!isReused(first) || (isGreen(first) && !mayLackTests(first)) || first.ending.kind === 'stopped') return first;
    const fresh = await this.runOnceOnBase(check, false, on);
    return contradicts(fresh, first) ? this.overrule(first, fresh) : fresh;
  }

  async runOnce(
    check: Check,
    on: CheckTarget,
    recipe: TreeRecipe,
    containsWork: boolean,
    mayReuseSetup: boolean,
  ): Promise<CheckReceipt> {
    return this.receiptFor(check, on, await this.newCheckout(recipe), containsWork, mayReuseSetup);
  }

  /** The run that all work on this base shares. Without `mayReuse`, both the set-up and the check really run. */
  async runOnceOnBase(check: Check, mayReuse: boolean, on: CheckTarget = 'base'): Promise<CheckReceipt> {
    const checkout = await this.newCheckout(recipeForSide('base'));
    const { runOrReuse } = await import('../reuse/results.js');
    const { receipt, isInstalled } = await runOrReuse(this.order, this.sandboxes, this.redactor, {
      check,
      checkout,
      alwaysInstall: this.installsPackages,
      mayReuse: mayReuse && this.mayReuse,
      run: async (mayReuseSetup) => ({
        receipt: await this.receiptFor(check, on, checkout, false, mayReuseSetup),
        isInstalled: this.installsPackages,
      }),
    });
    this.installsPackages = isInstalled;
    return { ...receipt, on };
  }

  /** Returns the receipt that takes the place of `reused`. A copied set-up that gave a wrong result is given up. */
  async overrule(reused: CheckReceipt, fresh: CheckReceipt): Promise<CheckReceipt> {
    if (resultOf(fresh) === 'unavailable') return fresh;
    const setup = reused.setupReusedFrom === undefined ? undefined : this.reusedSetups.get(reused.setupReusedFrom);
    await setup?.distrust();
    this.hasOverruled = true;
    return { ...fresh, overrules: reused.reusedFrom ?? reused.setupReusedFrom };
  }

  private async receiptFor(
    check: Check,
    on: CheckTarget,
    checkout: Checkout,
    containsWork: boolean,
    mayReuseSetup: boolean,
  ): Promise<CheckReceipt> {
    const { order, shell } = this;
    const isForbidden = containsWork && !mayRunWork(order, shell);
    const ran = isForbidden
      ? notStarted(check.run, NO_SANDBOX_CAUSE)
      : await this.runIn(checkout, check, mayReuseSetup);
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
    return (await this.prepare(checkout, true)).sandboxed;
  }

  /** Runs a command on the candidate with one more file, which `addFile` writes after a fresh set-up. */
  async runWithFile(check: Check, addFile: (checkout: Checkout) => void): Promise<CheckRun> {
    if (!mayRunWork(this.order, this.shell)) return notStarted(check.run, NO_SANDBOX_CAUSE);
    return this.runIn(await this.newCheckout(recipeForSide('candidate')), check, false, addFile);
  }

  private async newCheckout(recipe: TreeRecipe): Promise<Checkout> {
    const { shell } = this;
    for (const folder of [shell.homeFolder(CHECK_FOLDER), this.toolsFolder]) await removeFolder(folder);
    return this.checkouts.createForCheck(recipe);
  }

  private async prepare(checkout: Checkout, mayReuse: boolean): Promise<PreparedCheckout> {
    const options = { alwaysInstall: this.installsPackages, mayReuse: mayReuse && this.mayReuse };
    const prepared = await prepareCheckout(this.order, this.checkouts, checkout, this.sandboxes, options);
    const { setup, shared } = prepared;
    if (shared && setup?.reusedFrom !== undefined) this.reusedSetups.set(setup.reusedFrom, shared);
    if (prepared.isInstalled) this.installsPackages = true;
    return prepared;
  }

  private async runIn(
    checkout: Checkout,
    { run, junit }: Check,
    mayReuseSetup: boolean,
    afterSetup?: (checkout: Checkout) => void,
  ): Promise<CheckRun> {
    const { sandboxed, setup } = await this.prepare(checkout, mayReuseSetup);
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
    return {
      ...ran,
      stdout: trimOutput(ran.stdout),
      stderr: trimOutput(ran.stderr),
      ...(tests && { tests }),
      ...(setup?.reusedFrom !== undefined && { setupReusedFrom: setup.reusedFrom }),
    };
  }
}
