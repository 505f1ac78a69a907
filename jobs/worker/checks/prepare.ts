import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { CommissionOrder } from '../../../core/records/order.js';
import { type ProcessRun, sayEnding, succeeded } from '../../../core/records/receipt.js';
import { someOf } from '../../../core/text/words.js';
import type { Checkout, CheckoutFactory } from '../checkout-factory.js';
import type { WorkerFolders } from '../folders.js';
import { SandboxedCheckout } from '../sandboxed-checkout.js';
import type { Shell } from '../shell.js';
import { installsPackages } from './install-command.js';

export interface SandboxFactory {
  /** The workspace folder that the `links` point into. */
  source: string;
  open(checkout: Checkout, links: readonly string[]): SandboxedCheckout;
}

export function sandboxFactoryFor(order: CommissionOrder, folders: WorkerFolders, shell: Shell): SandboxFactory {
  return {
    source: folders.source,
    open: (checkout, links) => new SandboxedCheckout(order, checkout, links, folders, shell),
  };
}

export interface PreparedCheckout {
  sandboxed: SandboxedCheckout;
  /** The last step that was run, which is the one that failed if any did. Null if there was nothing to run. */
  setup: ProcessRun | null;
  /** Set if Node packages were installed in the checkout instead of linked. */
  isInstalled?: true;
}

/** A receipt for a command that Steward did not start. */
export function notStarted(run: string, cause: string): ProcessRun {
  return { run, ending: { kind: 'not-started', cause }, stdout: '', stderr: '', ms: 0, hint: null };
}

/**
 * Prepares a checkout for `command`: links the workspace paths that it may share, installs the packages that it cannot
 * share, and runs the set-up.
 */
export async function prepareCheckout(
  order: CommissionOrder,
  checkouts: CheckoutFactory,
  checkout: Checkout,
  sandboxes: SandboxFactory,
  { command = null, alwaysInstall = false }: { command?: string | null; alwaysInstall?: boolean },
): Promise<PreparedCheckout> {
  if (order.link.length === 0 && !existsSync(join(checkout.cwd, 'package.json'))) {
    const sandboxed = sandboxes.open(checkout, []);
    return { sandboxed, setup: await sandboxed.setUp() };
  }
  const { installFor, isPackageFolder } = await import('./install.js');
  const install = await installFor(order, checkouts, checkout, sandboxes.source, alwaysInstall);
  // Linked packages are read-only, so a command such as `npm update` could not change them.
  const needsOwnPackages = install !== null || installsPackages(command);
  const links = order.link.filter((link) => !(needsOwnPackages && isPackageFolder(link)));
  const sandboxed = sandboxes.open(checkout, links);
  if (install?.kind === 'refused') return { sandboxed, setup: notStarted('', install.cause) };
  if (install === null) return { sandboxed, setup: await sandboxed.setUp() };
  if (install.kind === 'by-setup') return { sandboxed, setup: await sandboxed.setUp(), isInstalled: true };

  const fetched = await sandboxed.runWithRegistry(install.fetch);
  const built = succeeded(fetched.ending) ? await sandboxed.run(install.build) : fetched;
  if (succeeded(built.ending)) return { sandboxed, setup: (await sandboxed.setUp()) ?? built, isInstalled: true };
  if (built.ending.kind === 'stopped') return { sandboxed, setup: built };
  const { outdated } = install;
  const cause = `installing its dependencies ${sayEnding(built.ending)}`;
  const hint =
    outdated.length > 0
      ? `Your node_modules could not be linked, since it is out of date in ${someOf(outdated, 3)}. Install your packages again`
      : 'To have them installed your own way, put that command in checkout.setup';
  return { sandboxed, setup: { ...built, ending: { kind: 'not-started', cause }, hint } };
}
