import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { CommissionOrder } from '../../../core/records/order.js';
import { type Ran, sayEnding, succeeded } from '../../../core/records/receipt.js';
import type { Bench } from '../bench.js';
import type { Checkout, Site } from '../site.js';

export type BenchFor = (checkout: Checkout, links: readonly string[]) => Bench;

export interface Prepared {
  bench: Bench;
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
  site: Site,
  checkout: Checkout,
  benchFor: BenchFor,
  { command = null, alwaysInstall = false }: { command?: string | null; alwaysInstall?: boolean },
): Promise<Prepared> {
  if (order.link.length === 0 && !existsSync(join(checkout.cwd, 'package.json'))) {
    const bench = benchFor(checkout, []);
    return { bench, setup: await bench.setUp() };
  }
  const { installFor, installsPackages, isPackageFolder } = await import('./install.js');
  const install = await installFor(order, site, checkout, alwaysInstall);
  // Lent packages are read-only, so a command such as `npm update` could not do its work on them.
  const needsOwnPackages = install !== null || installsPackages(command);
  const links = order.link.filter((link) => !(needsOwnPackages && isPackageFolder(link)));
  const bench = benchFor(checkout, links);
  if (install?.kind === 'refused') return { bench, setup: notStarted('', install.cause) };
  if (install === null) return { bench, setup: await bench.setUp() };
  if (install.kind === 'by-setup') return { bench, setup: await bench.setUp(), isInstalled: true };

  const fetched = await bench.runWithRegistry(install.fetch);
  const built = succeeded(fetched.ending) ? await bench.run(install.build) : fetched;
  if (succeeded(built.ending)) return { bench, setup: (await bench.setUp()) ?? built, isInstalled: true };
  if (built.ending.kind === 'stopped') return { bench, setup: built };
  const cause = `installing its new dependencies ${sayEnding(built.ending)}`;
  const hint = 'To have them installed your own way, put that command in checkout.setup';
  return { bench, setup: { ...built, ending: { kind: 'not-started', cause }, hint } };
}
