import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { CommissionOrder } from '../../../core/records/order.js';
import { type Ran, sayEnding, succeeded } from '../../../core/records/receipt.js';
import { someOf } from '../../../core/text/words.js';
import { SandboxedCheckout } from '../bench.js';
import type { WorkerFolders } from '../folders.js';
import type { Shell } from '../shell.js';
import type { Checkout, CheckoutFactory } from '../site.js';
import { installsPackages } from './install-command.js';

export interface Benches {
  /** The workspace, which lends the `links`. */
  source: string;
  open(checkout: Checkout, links: readonly string[]): SandboxedCheckout;
}

export function benchesFor(order: CommissionOrder, folders: WorkerFolders, shell: Shell): Benches {
  return {
    source: folders.source,
    open: (checkout, links) => new SandboxedCheckout(order, checkout, links, folders, shell),
  };
}

export interface Prepared {
  bench: SandboxedCheckout;
  /** The last step that was run, which is the one that failed if any did. Null if there was nothing to run. */
  setup: Ran | null;
  /** Its Node packages were installed for it, and not lent. */
  isInstalled?: true;
}

/** A receipt for a command that Steward did not start. */
export function notStarted(run: string, cause: string): Ran {
  return { run, ending: { kind: 'not-started', cause }, stdout: '', stderr: '', ms: 0, hint: null };
}

/** Makes a checkout ready for `command`: lends it what it may borrow, installs what it may not, and runs the set-up. */
export async function prepareCheckout(
  order: CommissionOrder,
  site: CheckoutFactory,
  checkout: Checkout,
  benches: Benches,
  { command = null, alwaysInstall = false }: { command?: string | null; alwaysInstall?: boolean },
): Promise<Prepared> {
  if (order.link.length === 0 && !existsSync(join(checkout.cwd, 'package.json'))) {
    const bench = benches.open(checkout, []);
    return { bench, setup: await bench.setUp() };
  }
  const { installFor, isPackageFolder } = await import('./install.js');
  const install = await installFor(order, site, checkout, benches.source, alwaysInstall);
  // Lent packages are read-only, so a command such as `npm update` could not do its work on them.
  const needsOwnPackages = install !== null || installsPackages(command);
  const links = order.link.filter((link) => !(needsOwnPackages && isPackageFolder(link)));
  const bench = benches.open(checkout, links);
  if (install?.kind === 'refused') return { bench, setup: notStarted('', install.cause) };
  if (install === null) return { bench, setup: await bench.setUp() };
  if (install.kind === 'by-setup') return { bench, setup: await bench.setUp(), isInstalled: true };

  const fetched = await bench.runWithRegistry(install.fetch);
  const built = succeeded(fetched.ending) ? await bench.run(install.build) : fetched;
  if (succeeded(built.ending)) return { bench, setup: (await bench.setUp()) ?? built, isInstalled: true };
  if (built.ending.kind === 'stopped') return { bench, setup: built };
  const { outdated } = install;
  const cause = `installing its dependencies ${sayEnding(built.ending)}`;
  const hint =
    outdated.length > 0
      ? `Your node_modules could not be lent, since it is out of date in ${someOf(outdated, 3)}. Install your packages again`
      : 'To have them installed your own way, put that command in checkout.setup';
  return { bench, setup: { ...built, ending: { kind: 'not-started', cause }, hint } };
}
