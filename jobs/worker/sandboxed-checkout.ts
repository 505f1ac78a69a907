import { realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { environment } from '../../core/environment.js';
import { isInside, liesWithin, makeFolder } from '../../core/paths.js';
import { grantsNetwork } from '../../core/records/effect.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { isModelWork } from '../../core/records/order.js';
import { type ProcessRun, succeeded } from '../../core/records/receipt.js';
import type { LoopbackServer } from '../../core/sandbox/loopback.js';
import type { SandboxPolicy } from '../../core/sandbox/sandbox.js';
import { shellLine } from '../../core/text/text.js';
import { hiddenFrom } from '../../core/workspaces/off-limits.js';
import type { AgentLocation } from '../../models/agents/environment.js';
import { withCheckoutAccess } from './checkout-access.js';
import type { Checkout } from './checkout-factory.js';
import type { WorkerFolders } from './folders.js';
import { submoduleHint } from './git/missing-submodules.js';
import { type KeepLeftFiles, watchLeftFiles } from './left-files/watch.js';
import type { Obstacle } from './lent/obstacle.js';
import type { LinkedPaths } from './linked-paths.js';
import type { Linked } from './links.js';
import { certificatePaths } from './registries.js';
import type { Places } from './reuse/places.js';
import { fillingCache, fromCopyOfCache } from './setup/package-cache.js';
import type { CommandSettings, Shell } from './shell.js';
import { namesWorkVariable, workVariables } from './work-variables.js';

const REMEDIES: CommandSettings['remedies'] = {
  write:
    'work may write only in its checkout, and not to what checkout.link lends it. Have checkout.setup make what it needs',
  network: 'to allow it, commission the work with --effect network',
  read: 'to allow it, list it under checkout.link',
};

/** With no sandbox, nothing that a model wrote is run, unless the author has turned the sandbox off. */
export function mayRunWork(order: CommissionOrder, shell: Shell): boolean {
  return !isModelWork(order) || shell.isSandboxed || order.sandbox === 'off';
}

/** Overrides for one command. Set `network` only for a command that admission has separately allowed to use it. */
export interface RunOptions {
  timeoutMs?: number;
  signal?: AbortSignal;
  network?: boolean;
  /** Servers on this machine that it may reach with no network. */
  servers?: readonly LoopbackServer[];
  remedies?: CommandSettings['remedies'];
  env?: NodeJS.ProcessEnv;
  read?: string[];
  write?: string[];
  keepBytes?: number;
}

/** A checkout that is ready for commands: its links are in place, and its commands run in the sandbox. */
export class SandboxedCheckout {
  private readonly settings: CommandSettings;

  constructor(
    private readonly order: CommissionOrder,
    readonly checkout: Checkout,
    private readonly linked: Linked,
    private readonly folders: WorkerFolders,
    private readonly shell: Shell,
  ) {
    const { terms } = order;
    const { loan } = linked;
    this.settings = {
      cwd: checkout.cwd,
      original: folders.source,
      home: basename(checkout.top),
      homeLinks: [],
      policy: {
        read: [...checkout.objectFolders, ...loan.read],
        write: [checkout.top],
        hide: [folders.state, ...hiddenFrom(folders.source, loan.inRepository)],
        network: grantsNetwork(terms.effects),
      },
      env: { ...loan.env, CI: 'true' },
      timeoutMs: terms.timeoutMs,
      remedies: REMEDIES,
    };
    this.settings = withCheckoutAccess(this.settings, order, checkout);
  }

  /** Call it once the set-up is over, in the checkout that the work is done in. */
  beginWork(): void {
    Object.assign(this.settings.env, workVariables(this.order));
  }

  get places(): Places {
    const { shell, checkout, settings, linked } = this;
    return {
      top: checkout.top,
      home: shell.homeFolder(settings.home),
      lent: linked.loan.folder,
      scratch: shell.scratch,
    };
  }

  /**
   * Runs a command with the network, the author's registry settings and a cache that is kept between attempts. The
   * checkout must hold no unmerged work, unless that work has been granted the network.
   */
  async runWithRegistry(command: string): Promise<ProcessRun> {
    makeFolder(this.sharedCache);
    const { script, env } = fillingCache(command, this.sharedCache, this.shell.homeFolder(this.settings.home));
    const ran = await this.run(script, { env, read: certificatePaths(), write: [this.sharedCache], network: true });
    return { ...ran, run: command };
  }

  /**
   * Runs a command with no network, on what `runWithRegistry` has fetched. It gets a copy of the cache, because later
   * commands run what is in the real one, and they have the network.
   */
  async runFromCache(command: string): Promise<ProcessRun> {
    const { script, env } = fromCopyOfCache(command, this.sharedCache, this.shell.homeFolder(this.settings.home));
    const ran = await this.run(script, { env, read: [this.sharedCache] });
    return { ...ran, run: command };
  }

  /**
   * Puts a copy in place of each linked `node_modules`, so that a package manager can change it. The copy is made in
   * the sandbox, since the work may have put links on the way to it. Returns the run that failed, if one did.
   */
  async copyLinkedPackages(options: Pick<RunOptions, 'signal'>): Promise<ProcessRun | null> {
    const { linked } = this;
    for (const packages of linked.packages) {
      const { from, to } = packages;
      linked.readOnly = linked.readOnly.filter((path) => path !== to);
      linked.caches = linked.caches.filter((path) => !liesWithin(to, path));
      const copy = `rm -rf ${shellLine([to])} && cp -Rp ${shellLine([`${from}/.`, to])}`;
      const ran = await this.run(copy, { signal: options.signal });
      if (!succeeded(ran.ending))
        return { ...ran, hint: 'Steward could not make a copy of node_modules to install in' };
      linked.packages = linked.packages.filter((other) => other !== packages);
    }
    return null;
  }

  private get sharedCache(): string {
    return join(this.folders.home, 'cache');
  }

  get linkedPaths(): LinkedPaths {
    const { inRepository, folder } = this.linked.loan;
    const isLinked = (path: string): boolean => inRepository.some((link) => liesWithin(realpathSync(link), path));
    return { open: [...inRepository, folder], hidden: this.settings.policy.hide.filter(isLinked) };
  }

  get obstacles(): readonly Obstacle[] {
    return this.linked.loan.obstacles;
  }

  /** The work may have moved a lent folder and left a link in its place. The sandbox would open what that leads to. */
  private get policy(): SandboxPolicy {
    const { policy } = this.settings;
    const inPlace = (paths: readonly string[]): string[] => paths.filter((path) => isInside(this.checkout.top, path));
    const { readOnly, caches } = this.linked;
    return { ...policy, read: [...policy.read, ...inPlace(readOnly)], write: [...policy.write, ...inPlace(caches)] };
  }

  private environmentWith(extra: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
    const { PATH = environment().PATH, ...env } = { ...this.settings.env, ...extra };
    return { ...env, PATH: PATH && this.linked.loan.withMirrors(PATH) };
  }

  get mayRunWork(): boolean {
    return mayRunWork(this.order, this.shell);
  }

  get agentEnvironment(): AgentLocation {
    const { sandbox, scratch } = this.shell;
    const { policy, checkout } = this;
    const env = this.environmentWith();
    return { sandbox, scratch, cwd: checkout.cwd, policy, env, mayRun: this.mayRunWork, root: this.folders.source };
  }

  /** Starts to watch the folders that are thrown away with the attempt. */
  watchLeftFiles(): Promise<KeepLeftFiles> {
    const keepIn = join(this.folders.home, 'left', 'commissions', this.order.attempt);
    return watchLeftFiles(this.shell.scratchFolders(this.settings), [], keepIn);
  }

  get isOnline(): boolean {
    return this.settings.policy.network;
  }

  async run(command: string, options: RunOptions = {}): Promise<ProcessRun> {
    const { settings } = this;
    const { timeoutMs = settings.timeoutMs, network = false, read = [], write = [], keepBytes, signal } = options;
    const allowed = this.policy;
    const policy = {
      ...allowed,
      read: [...allowed.read, ...read],
      write: [...allowed.write, ...write],
      network: network || this.isOnline,
      loopback: options.servers && { servers: options.servers, scratch: this.shell.scratch },
    };
    const env = this.environmentWith({ ...(namesWorkVariable(command) && workVariables(this.order)), ...options.env });
    const remedies = { ...settings.remedies, ...options.remedies };
    const mapped = this.linked.loan.withMirrors(command);
    const ran = await this.shell.run(mapped, { ...settings, env, policy, timeoutMs, keepBytes, remedies }, signal);
    const hint = succeeded(ran.ending) ? null : submoduleHint(this.checkout);
    return { ...ran, run: command, hint: ran.hint ?? hint };
  }
}
