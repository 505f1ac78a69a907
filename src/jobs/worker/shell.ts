import { existsSync, mkdtempSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Clock } from '../../core/clock.js';
import { runProcess } from '../../core/process.js';
import type { Order } from '../../core/records/order.js';
import type { Ran } from '../../core/records/receipt.js';

const PASSED_ON = ['PATH', 'LANG', 'LC_ALL', 'TZ', 'JAVA_HOME', 'GOROOT'];
/** What the set-up needs to reach a package registry. */
const PASSED_TO_SETUP = /^(https?_proxy|no_proxy|npm_config_registry|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;
/** Version managers look under the home folder for their toolchains, and a command does not get the author's. */
const TOOLCHAIN_HOMES = {
  RUSTUP_HOME: '.rustup',
  ASDF_DATA_DIR: '.asdf',
  VOLTA_HOME: '.volta',
  MISE_DATA_DIR: '.local/share/mise',
};

/** Runs one attempt's commands, each with a cleared environment and a home folder of its own. */
export class Shell {
  constructor(
    private readonly order: Order,
    private readonly scratch: string,
    private readonly cache: string,
    private readonly clock: Clock,
    private readonly signal: AbortSignal,
  ) {}

  /** Null when the workspace has no set-up. */
  async setUp(cwd: string): Promise<Ran | null> {
    if (this.order.setup === null) return null;
    const network = Object.entries(process.env).filter(([name]) => PASSED_TO_SETUP.test(name));
    const caches = { XDG_CACHE_HOME: this.cache, npm_config_cache: join(this.cache, 'npm') };
    return this.run(this.order.setup, cwd, { ...Object.fromEntries(network), ...caches });
  }

  async run(run: string, cwd: string, extra: NodeJS.ProcessEnv = {}): Promise<Ran> {
    const { commission, item, title, terms } = this.order;
    const home = mkdtempSync(join(this.scratch, 'home-'));
    const began = this.clock.uptime();
    const { ending, stdout, stderr } = await runProcess({
      argv: ['/bin/sh', '-c', run],
      cwd,
      env: {
        ...inherited(),
        ...extra,
        HOME: home,
        TMPDIR: home,
        CI: 'true',
        STEWARD_COMMISSION: commission,
        STEWARD_ITEM: item,
        STEWARD_TITLE: title,
      },
      timeoutMs: terms.timeoutMs,
      signal: this.signal,
    });
    return { run, ending, stdout, stderr, ms: Math.round(this.clock.uptime() - began) };
  }
}

function inherited(): NodeJS.ProcessEnv {
  const env = Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]]));
  for (const [name, usual] of Object.entries(TOOLCHAIN_HOMES)) {
    const folder = process.env[name] ?? join(homedir(), usual);
    if (existsSync(folder)) env[name] = folder;
  }
  return env;
}
