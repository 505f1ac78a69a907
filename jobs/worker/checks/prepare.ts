import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { grantsNetwork } from '../../../core/records/effect.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import { type SetupRun, succeeded } from '../../../core/records/receipt.js';
import type { Checkout, CheckoutFactory } from '../checkout-factory.js';
import type { WorkerFolders } from '../folders.js';
import { Loan } from '../lent/loan.js';
import { withPackageFolders } from '../lent/node-packages.js';
import { linkIntoCheckout } from '../links.js';
import type { SharedSetup } from '../reuse/setups.js';
import { SandboxedCheckout } from '../sandboxed-checkout.js';
import type { SetupResult, SetupSteps } from '../setup/steps.js';
import { notStarted, setUpOnline } from '../setup/steps.js';
import type { Shell } from '../shell.js';
import { installsPackages } from './install-command.js';

export interface SandboxFactory {
  /** The workspace folder that the `links` point into. */
  source: string;
  folders: WorkerFolders;
  shell: Shell;
  /** False if commands run unconfined, so that each of them has the network. */
  canWithholdNetwork: boolean;
  open(checkout: Checkout, links: readonly string[]): Promise<SandboxedCheckout>;
}

export function sandboxFactoryFor(order: CommissionOrder, folders: WorkerFolders, shell: Shell): SandboxFactory {
  // Every run of a check is at the same place, so they share one loan.
  const loans = new Map<string, Loan>();
  return {
    source: folders.source,
    folders,
    shell,
    canWithholdNetwork: shell.isSandboxed,
    async open(checkout, links) {
      const key = JSON.stringify([checkout.top, links]);
      const folder = join(shell.scratch, `lent-${loans.size}`);
      const loan = loans.get(key) ?? (await Loan.prepare(links, folders.source, checkout, folder, shell.isSandboxed));
      loans.set(key, loan);
      return new SandboxedCheckout(order, checkout, await linkIntoCheckout(loan), folders, shell);
    },
  };
}

export interface PreparedCheckout {
  sandboxed: SandboxedCheckout;
  /** The last step that was run, which is the one that failed if any did. Null if there was nothing to run. */
  setup: SetupRun | null;
  /** Set if Node packages were installed in the checkout instead of linked. */
  isInstalled?: true;
  shared?: SharedSetup;
}

export interface PrepareOptions {
  command?: string | null;
  alwaysInstall?: boolean;
  /** False if the set-up must really run. It is then not saved either. */
  mayReuse: boolean;
}

/**
 * Prepares a checkout for `command`: links the workspace paths that it may share, installs the packages that it cannot
 * share, and runs or reuses the set-up.
 */
export async function prepareCheckout(
  order: CommissionOrder,
  checkouts: CheckoutFactory,
  checkout: Checkout,
  sandboxes: SandboxFactory,
  { command = null, alwaysInstall = false, mayReuse }: PrepareOptions,
): Promise<PreparedCheckout> {
  const isNode = order.link.length > 0 || existsSync(join(checkout.cwd, 'package.json'));
  const installer = isNode ? await import('./install.js') : null;
  const install = (await installer?.installFor(order, checkouts, checkout, sandboxes.source, alwaysInstall)) ?? null;
  // Linked packages are read-only, so a command such as `npm update` could not change them.
  const needsOwnPackages = install !== null || installsPackages(command);
  const lent = order.link.filter((link) => !(needsOwnPackages && installer?.isPackageFolder(link)));
  const links = withPackageFolders(lent, sandboxes.source);
  const open = (): Promise<SandboxedCheckout> => sandboxes.open(checkout, links);
  if (install?.kind === 'refused') return { sandboxed: await open(), setup: notStarted('', install.cause) };

  const steps: SetupSteps = { install: install?.kind === 'by-steward' ? install : null, setup: order.setup };
  if (steps.install === null && steps.setup === null) return { sandboxed: await open(), setup: null };
  const shared = new (await import('../reuse/setups.js')).SharedSetup(order, sandboxes, steps, links, mayReuse);
  const setUp = async (): Promise<SetupResult> => {
    const work = await checkouts.unmergedWorkIn(checkout);
    if (!work) {
      const sandboxed = await open();
      return { sandboxed, setup: (await shared.onAuthorsFiles(sandboxed, checkout, [])).setup };
    }
    const reused = await shared.reuseFor(checkout, open);
    if (reused) return reused;
    const withholdsNetwork = sandboxes.canWithholdNetwork && !grantsNetwork(order.terms.effects);
    if (!withholdsNetwork) return setUpOnline(await open(), steps);
    return (await import('../setup/around-work.js')).setUpAroundWork({
      ...{ order, checkout, work, steps, links, open },
      setUpAuthorsFiles: (online, authors) => shared.onAuthorsFiles(online, authors, work.paths),
    });
  };
  const prepared = { ...(await setUp()), shared };
  // The files have been given new times, and `git diff-index` would take each for an edit.
  if (checkout.commit && succeeded(prepared.setup.ending))
    await prepared.sandboxed.run('git update-index -q --refresh');
  return install && succeeded(prepared.setup.ending) ? { ...prepared, isInstalled: true } : prepared;
}
