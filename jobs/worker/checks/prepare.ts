import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { grantsNetwork } from '../../../core/records/effect.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import { type ProcessRun, succeeded } from '../../../core/records/receipt.js';
import type { Checkout, CheckoutFactory } from '../checkout-factory.js';
import type { WorkerFolders } from '../folders.js';
import { SandboxedCheckout } from '../sandboxed-checkout.js';
import type { SetupSteps } from '../setup/steps.js';
import { notStarted, setUpOnline } from '../setup/steps.js';
import type { Shell } from '../shell.js';
import { installsPackages } from './install-command.js';

export interface SandboxFactory {
  /** The workspace folder that the `links` point into. */
  source: string;
  /** False if commands run unconfined, so that each of them has the network. */
  canWithholdNetwork: boolean;
  open(checkout: Checkout, links: readonly string[]): SandboxedCheckout;
}

export function sandboxFactoryFor(order: CommissionOrder, folders: WorkerFolders, shell: Shell): SandboxFactory {
  return {
    source: folders.source,
    canWithholdNetwork: shell.isSandboxed,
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
  const isNode = order.link.length > 0 || existsSync(join(checkout.cwd, 'package.json'));
  const installer = isNode ? await import('./install.js') : null;
  const install = (await installer?.installFor(order, checkouts, checkout, sandboxes.source, alwaysInstall)) ?? null;
  // Linked packages are read-only, so a command such as `npm update` could not change them.
  const needsOwnPackages = install !== null || installsPackages(command);
  const links = order.link.filter((link) => !(needsOwnPackages && installer?.isPackageFolder(link)));
  const open = (): SandboxedCheckout => sandboxes.open(checkout, links);
  if (install?.kind === 'refused') return { sandboxed: open(), setup: notStarted('', install.cause) };

  const steps: SetupSteps = { install: install?.kind === 'by-steward' ? install : null, setup: order.setup };
  if (steps.install === null && steps.setup === null) return { sandboxed: open(), setup: null };
  const withholdsNetwork = sandboxes.canWithholdNetwork && !grantsNetwork(order.terms.effects);
  const work = withholdsNetwork ? await checkouts.unmergedWorkIn(checkout) : null;
  const prepared = work
    ? await (await import('../setup/around-work.js')).setUpAroundWork({ order, checkout, work, steps, links, open })
    : await setUpOnline(open(), steps);
  return install && succeeded(prepared.setup.ending) ? { ...prepared, isInstalled: true } : prepared;
}
