import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fullPath, liesWithin } from '../../core/paths.js';
import { grantsNetwork } from '../../core/records/effect.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { isModelWork } from '../../core/records/order.js';
import type { Ran } from '../../core/records/receipt.js';
import type { Place } from '../../models/agents/lodging.js';
import type { WorkerFolders } from './folders.js';
import { lend } from './links.js';
import type { Setting, Shell } from './shell.js';
import type { Checkout } from './site.js';

/** What the set-up needs to reach a package registry. */
const TO_REACH_A_REGISTRY = /^(https?_proxy|no_proxy|npm_config_registry|pip_index_url)$/i;
const CERTIFICATES = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/;

const REMEDIES: Setting['remedies'] = {
  write:
    'work may write only in its checkout, and not to what checkout.link lends it. Have checkout.setup make what it needs',
  network: 'to allow it, commission the work with --effect network',
  read: 'to allow it, list it under checkout.link',
};

/** With no sandbox, nothing that a model wrote is run, unless the author has turned the sandbox off. */
export function mayRunWork(order: CommissionOrder, shell: Shell): boolean {
  return !isModelWork(order) || shell.confines || order.sandbox === 'off';
}

/** What one command gets beyond the checkout's usual terms. `network` is for one that has been admitted to it by itself. */
export interface Extras {
  timeoutMs?: number;
  signal?: AbortSignal;
  network?: boolean;
  env?: NodeJS.ProcessEnv;
  read?: string[];
  write?: string[];
  keepBytes?: number;
}

/** A checkout that is ready for commands: its links are in place, and the sandbox is drawn around it. */
export class SandboxedCheckout {
  private readonly setting: Setting;

  constructor(
    private readonly order: CommissionOrder,
    readonly checkout: Checkout,
    private readonly links: readonly string[],
    private readonly folders: WorkerFolders,
    private readonly shell: Shell,
  ) {
    const { commission, item, title, terms } = order;
    const lent = lend(links, folders.source, checkout);
    this.setting = {
      cwd: checkout.cwd,
      original: folders.source,
      home: basename(checkout.top),
      atHome: [],
      envelope: {
        read: [...checkout.borrows, ...lent.read],
        write: [checkout.top, ...lent.write],
        hide: [folders.state],
        network: grantsNetwork(terms.effects),
      },
      env: { CI: 'true', STEWARD_COMMISSION: commission, STEWARD_ITEM: item, STEWARD_TITLE: title },
      timeoutMs: terms.timeoutMs,
      remedies: REMEDIES,
    };
  }

  /** Runs `checkout.setup`. Null when there is none. */
  async setUp(): Promise<Ran | null> {
    return this.order.setup === null ? null : this.runWithRegistry(this.order.setup);
  }

  /** Runs a command with the network, the author's registry settings and a cache that lasts. */
  runWithRegistry(command: string): Promise<Ran> {
    const cache = join(this.folders.home, 'cache');
    mkdirSync(cache, { recursive: true });
    const given = (names: RegExp) => Object.entries(process.env).filter(([name]) => names.test(name));
    return this.run(command, {
      env: {
        ...Object.fromEntries([...given(TO_REACH_A_REGISTRY), ...given(CERTIFICATES)]),
        XDG_CACHE_HOME: cache,
        npm_config_cache: join(cache, 'npm'),
      },
      read: given(CERTIFICATES).flatMap(([, path]) => path ?? []),
      write: [cache],
      network: true,
    });
  }

  /** The workspace's own paths that are linked into the checkout. */
  get lent(): string[] {
    const { source } = this.folders;
    return this.links
      .map((link) => fullPath(source, link))
      .filter((path) => path !== source && liesWithin(source, path) && existsSync(path));
  }

  get mayRunWork(): boolean {
    return mayRunWork(this.order, this.shell);
  }

  get placeForAgent(): Place {
    const [{ sandbox, scratch }, { cwd, envelope, env }] = [this.shell, this.setting];
    return { sandbox, scratch, cwd, envelope, env, mayRun: this.mayRunWork, root: this.folders.source };
  }

  get isOnline(): boolean {
    return this.setting.envelope.network;
  }

  run(command: string, extras: Extras = {}): Promise<Ran> {
    const { setting } = this;
    const { timeoutMs = setting.timeoutMs, network = false, read = [], write = [], keepBytes, signal } = extras;
    const envelope = {
      ...setting.envelope,
      read: [...setting.envelope.read, ...read],
      write: [...setting.envelope.write, ...write],
      network: network || this.isOnline,
    };
    const env = { ...setting.env, ...extras.env };
    return this.shell.run(command, { ...setting, env, envelope, timeoutMs, keepBytes }, signal);
  }
}
