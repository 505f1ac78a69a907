import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { liesWithin } from '../../core/paths.js';
import { allProcesses, thisProcess } from '../../core/process/identity.js';
import { killOrphans } from '../../core/process/orphans.js';
import { type ProcessOptions, runProcess } from '../../core/process/run.js';
import { type ProcessRun, succeeded } from '../../core/records/receipt.js';
import { likelyRefusal, type Refusal } from '../../core/sandbox/refusal.js';
import { runSandboxed, type Sandbox, type SandboxPolicy } from '../../core/sandbox/sandbox.js';
import { toolchainVariables } from '../../core/sandbox/toolchains.js';
import type { Clock } from '../../core/time/clock.js';

/** Where a command runs, and what it is given. */
export interface CommandSettings {
  cwd: string;
  /** The folder that `cwd` is a copy of, or `cwd` itself. */
  original: string;
  /** The name of the home folder. Commands with the same name share it. */
  home: string;
  /** Paths that `~/…` should reach, if they are in the author's home folder. */
  homeLinks: string[];
  policy: SandboxPolicy;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  /** How many bytes are kept from the start of the output, and from the end. */
  keepBytes?: number | undefined;
  /** How the author would allow each thing that the sandbox refuses here. */
  remedies: Partial<Record<Refusal, string>>;
}

const REFUSAL_WORDS: Record<Refusal, string> = {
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

  get isSandboxed(): boolean {
    return this.sandbox !== null;
  }

  homeFolder(name: string): string {
    return join(this.scratch, `home-${name}`);
  }

  /** `signal` must abort whenever the attempt's signal does. */
  async run(run: string, settings: CommandSettings, signal = this.signal): Promise<ProcessRun> {
    const { cwd, timeoutMs, keepBytes } = settings;
    const home = this.homeFolder(settings.home);
    if (!existsSync(home)) makeHome(home, settings.homeLinks);
    const { LANG, LC_ALL, TZ } = process.env;
    const env = { ...toolchainVariables(), LANG, LC_ALL, TZ, ...settings.env, HOME: home, TMPDIR: home };
    const launch: ProcessOptions = { argv: ['/bin/sh', '-c', run], cwd, env, timeoutMs, keepBytes, signal };
    const policy = { ...settings.policy, write: [...settings.policy.write, home] };

    const earlierProcesses = this.sandbox ? null : new Set(allProcesses());
    const startedAt = this.clock.uptime();
    const { ending, stdout, stderr } = await (this.sandbox
      ? runSandboxed(this.sandbox, policy, launch)
      : runProcess(launch));
    const ms = Math.round(this.clock.uptime() - startedAt);
    if (earlierProcesses) await killOrphans(this.scratch, thisProcess(), earlierProcesses);

    const refusal =
      this.sandbox && !succeeded(ending) && likelyRefusal(`${stdout}\n${stderr}`, policy, cwd, settings.original);
    const remedy = refusal && settings.remedies[refusal];
    const hint = remedy ? `The sandbox seems to have refused it ${REFUSAL_WORDS[refusal]}: ${remedy}` : null;
    return { run, ending, stdout, stderr, ms, hint };
  }
}

/**
 * Creates a temporary home folder with links to `paths`. Without the links, a job that may write ~/backups would write
 * to a folder that is thrown away, and still pass.
 */
function makeHome(home: string, paths: readonly string[]): void {
  mkdirSync(home);
  const realHome = homedir();
  const inside = paths.flatMap((path) => {
    if (path === realHome) return readdirSync(realHome).map((name) => join(realHome, name));
    return liesWithin(realHome, path) ? path : [];
  });
  for (const path of new Set(inside)) {
    if (inside.some((outer) => outer !== path && liesWithin(outer, path))) continue;
    const link = join(home, relative(realHome, path));
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(path, link);
  }
}
