/**
 * A set-up is saved as soon as it has run on the author's files, before any work or check can write there. One that ran
 * on unmerged work is never saved.
 */

import { join } from 'node:path';
import { z } from 'zod';
import type { CommissionOrder } from '../../../core/records/order.js';
import { SetupRun, succeeded } from '../../../core/records/receipt.js';
import { removeFolder } from '../../../core/scratch.js';
import type { Checkout } from '../checkout-factory.js';
import { redactorForOrder, redactReceipt } from '../redact.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';
import { type SetupResult, type SetupSteps, setUpOnline } from '../setup/steps.js';
import { watchFiles } from '../setup/watch-files.js';
import { namesWorkVariable } from '../work-variables.js';
import { type Found, NightCache } from './cache.js';
import { filesOf, inputsIn, type PastSetup, servesTree, type TreeFiles, usedOf } from './inputs.js';
import { type AttemptPlace, conditionsKey, historyKey, keyOf } from './keys.js';
import { filesNamingPlaces, Places, replacePlaces } from './places.js';
import { copyFolder, putInPlace, takeSnapshot } from './snapshot.js';
import { SetupUse, watchSetup } from './watch-setup.js';

const SavedSetup = z.object({
  run: SetupRun,
  history: z.string(),
  files: z.array(z.tuple([z.string(), z.string()])),
  use: SetupUse,
  places: Places,
  namingPlaces: z.array(z.string()),
});
type SavedSetup = z.infer<typeof SavedSetup>;

/** A checkout in which nothing has run yet. */
interface Subject {
  key: string;
  history: string;
  files: TreeFiles;
  /** Null if the whole tree counts. */
  inputs: string[] | null;
  cwd: string;
}

export interface AuthorsSetup {
  setup: SetupRun;
  /** Those of the watched paths that it read or wrote. */
  used: string[];
}

/** Runs or reuses the set-up of one checkout. */
export class SharedSetup {
  private readonly cache: NightCache;
  private reusedKey: string | null = null;

  constructor(
    private readonly order: CommissionOrder,
    private readonly place: AttemptPlace,
    private readonly steps: SetupSteps,
    private readonly links: readonly string[],
    private readonly mayReuse: boolean,
  ) {
    this.cache = new NightCache(place.folders, 'setups', place.shell.clock);
  }

  /** For a checkout with unmerged work. Null if no saved set-up serves it. */
  async reuseFor(checkout: Checkout, open: () => Promise<SandboxedCheckout>): Promise<SetupResult | null> {
    const subject = this.order.setupInputs ? await this.subjectFor(checkout) : null;
    const found = subject && this.find(subject);
    if (!subject || !found) return null;
    const copy = await this.copyOf(found);
    if (!copy) return null;
    const sandboxed = await open();
    return { sandboxed, setup: await this.restore(subject, found, copy, sandboxed.places) };
  }

  /** For a checkout that holds only the author's files. If several attempts need the same set-up, one runs it. */
  async onAuthorsFiles(
    sandboxed: SandboxedCheckout,
    checkout: Checkout,
    watched: readonly string[],
  ): Promise<AuthorsSetup> {
    const subject = await this.subjectFor(checkout);
    if (!subject) return this.run(sandboxed, watched);
    const { cache } = this;
    const usedBy = (past: PastSetup): string[] => (past.use.showsReads ? usedOf(watched, past) : [...watched]);
    const reuse = async (): Promise<AuthorsSetup | null> => {
      const found = this.find(subject);
      const copy = found && (await this.copyOf(found));
      if (!found || !copy) return null;
      return { setup: await this.restore(subject, found, copy, sandboxed.places), used: usedBy(pastOf(found.value)) };
    };
    const { signal } = this.place.shell;
    // Copying happens outside the lock, so that those who waited all copy at once.
    const ran = await cache.oneAtATime(subject.key, this.order.terms.timeoutMs, signal, async () => {
      if (cache.isBarred(subject.key) || this.find(subject)) return null;
      const { setup, use } = await this.runAndSave(subject, sandboxed);
      return { setup, used: use ? usedBy({ use, files: subject.files }) : [...watched] };
    });
    return ran ?? (await reuse()) ?? this.run(sandboxed, watched);
  }

  /** Call it if a check gave another result with a set-up of its own. The saved one is then not used again tonight. */
  async distrust(): Promise<void> {
    if (this.reusedKey) await this.cache.bar(this.reusedKey);
  }

  private async run(sandboxed: SandboxedCheckout, watched: readonly string[]): Promise<AuthorsSetup> {
    const filesUsed = watched.length > 0 ? watchFiles(sandboxed.checkout.top, watched) : () => [];
    const { setup } = await setUpOnline(sandboxed, this.steps);
    return { setup, used: filesUsed() };
  }

  /** Null if it must run each time. With a port, it may prepare a service, which no copy of its files would do. */
  private async subjectFor(checkout: Checkout): Promise<Subject | null> {
    const { order, steps, place } = this;
    const isRepeatable =
      checkout.commit !== null && !order.access?.ports.length && !namesWorkVariable(steps.setup ?? '');
    if (!this.mayReuse || !isRepeatable) return null;
    const conditions = await conditionsKey(order, checkout, place);
    if (conditions === null) return null;
    const history = historyKey(checkout);
    const files = await filesOf(checkout);
    const inputs = inputsIn(files, order.setupInputs ?? [], checkout);
    const contents = inputs?.map((path) => [path, files.get(path)]) ?? history;
    const key = keyOf(conditions, steps.install?.fetch, steps.install?.build, this.links, contents);
    return { key, history, files, inputs, cwd: checkout.cwd };
  }

  private find({ key, history, files, inputs, cwd }: Subject): Found<SavedSetup> | null {
    const found = this.cache.find(key, SavedSetup);
    if (!found || found.value.history === history) return found;
    return inputs && servesTree(pastOf(found.value), files, inputs, this.steps.setup ?? '', cwd) ? found : null;
  }

  /** `use` is null if the checkout has a file that cannot be looked at, such as one whose name is not UTF-8. */
  private async runAndSave(
    { key, history, files }: Subject,
    sandboxed: SandboxedCheckout,
  ): Promise<{ setup: SetupRun; use: SetupUse | null }> {
    const { places } = sandboxed;
    const { shell, folders } = this.place;
    const whatItDid = await watchSetup(places.top).catch(() => null);
    const { setup } = await setUpOnline(sandboxed, this.steps);
    const use = (await whatItDid?.().catch(() => null)) ?? null;
    if (succeeded(setup.ending))
      await this.cache.save(key, async (folder): Promise<SavedSetup | null> => {
        if (!use) return null;
        await takeSnapshot(folder, places, use, shell.signal);
        const namingPlaces = await filesNamingPlaces(folder, places);
        const run = redactReceipt(setup, redactorForOrder(this.order, folders.source));
        return namingPlaces && { run, history, files: [...files], use, places, namingPlaces };
      });
    return { setup, use };
  }

  /** Null if the entry could not be copied whole. */
  private async copyOf({ folder, isIntact }: Found<SavedSetup>): Promise<string | null> {
    const { scratch, signal } = this.place.shell;
    const copy = join(scratch, 'saved-setup');
    await removeFolder(copy);
    const isWhole = await copyFolder(folder, copy, signal).then(isIntact, () => false);
    return isWhole ? copy : null;
  }

  private async restore(
    { key }: Subject,
    { value, at }: Found<SavedSetup>,
    copy: string,
    places: Places,
  ): Promise<SetupRun> {
    replacePlaces(copy, value.namingPlaces, value.places, places);
    await putInPlace(copy, places, value.use);
    this.reusedKey = key;
    return { ...value.run, reusedFrom: at };
  }
}

function pastOf({ use, files }: SavedSetup): PastSetup {
  return { use, files: new Map(files) };
}
