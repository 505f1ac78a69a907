import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { liesWithin } from '../../core/paths.js';
import { allProcesses, thisProcess } from '../../core/process/identity.js';
import { endOrphans } from '../../core/process/orphans.js';
import { type Launch, runProcess } from '../../core/process/run.js';
import { type Ran, succeeded } from '../../core/records/receipt.js';
import { likelyRefusal, type Refusal } from '../../core/sandbox/refusal.js';
import { type Envelope, runConfined, type Sandbox } from '../../core/sandbox/sandbox.js';
import { toolchainVariables } from '../../core/sandbox/toolchains.js';
import type { Clock } from '../../core/time/clock.js';

/** Where a command runs, and what it is given. */
export interface Setting {
  cwd: string;
  /** The folder that `cwd` is a copy of, or `cwd` itself. */
  original: string;
  /** Commands that name the same home share one. */
  home: string;
  /** Paths that `~/…` should reach, if they lie in the author's home folder. */
  atHome: string[];
  envelope: Envelope;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  /** How much of the start of its output is kept, and of the end. */
  keepBytes?: number | undefined;
  /** How the author would allow each thing that the sandbox refuses here. */
  remedies: Partial<Record<Refusal, string>>;
}

const REFUSED: Record<Refusal, string> = {
  write: 'a write',
  network: 'the network',
  read: 'a file',
  repository: 'the repository',
};

/** Runs one attempt's commands, each with a cleared environment, and in the sandbox if there is one. */
export class Shell {
  constructor(
    readonly sandbox: Sandbox | null,
    readonly scratch: string,
    private readonly clock: Clock,
    private readonly signal: AbortSignal,
  ) {}

  get confines(): boolean {
    return this.sandbox !== null;
  }

  homeFolder(name: string): string {
    return join(this.scratch, `home-${name}`);
  }

  /** `signal` must abort whenever the attempt's own does. */
  async run(run: string, setting: Setting, signal = this.signal): Promise<Ran> {
    const { cwd, timeoutMs, keepBytes } = setting;
    const home = this.homeFolder(setting.home);
    if (!existsSync(home)) makeHome(home, setting.atHome);
    const { LANG, LC_ALL, TZ } = process.env;
    const env = { ...toolchainVariables(), LANG, LC_ALL, TZ, ...setting.env, HOME: home, TMPDIR: home };
    const launch: Launch = { argv: ['/bin/sh', '-c', run], cwd, env, timeoutMs, keepBytes, signal };
    const envelope = { ...setting.envelope, write: [...setting.envelope.write, home] };

    const older = this.sandbox ? null : new Set(allProcesses());
    const began = this.clock.uptime();
    const { ending, stdout, stderr } = await (this.sandbox
      ? runConfined(this.sandbox, envelope, launch)
      : runProcess(launch));
    const ms = Math.round(this.clock.uptime() - began);
    if (older) await endOrphans(this.scratch, thisProcess(), older);

    const refusal =
      this.sandbox && !succeeded(ending) && likelyRefusal(`${stdout}\n${stderr}`, envelope, cwd, setting.original);
    const remedy = refusal && setting.remedies[refusal];
    const hint = remedy ? `The sandbox seems to have refused it ${REFUSED[refusal]}: ${remedy}` : null;
    return { run, ending, stdout, stderr, ms, hint };
  }
}

/** Without these links, a job that is allowed to write ~/backups would write a folder that is thrown away, and pass. */
function makeHome(home: string, paths: readonly string[]): void {
  mkdirSync(home);
  const real = homedir();
  const inside = paths.flatMap((path) =>
    path === real ? readdirSync(real).map((name) => join(real, name)) : liesWithin(real, path) ? path : [],
  );
  for (const path of new Set(inside)) {
    if (inside.some((outer) => outer !== path && liesWithin(outer, path))) continue;
    const link = join(home, relative(real, path));
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(path, link);
  }
}
