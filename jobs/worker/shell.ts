import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { environment } from '../../core/environment.js';
import { liesWithin } from '../../core/paths.js';
import { allProcesses, thisProcess } from '../../core/process/identity.js';
import { killOrphans } from '../../core/process/orphans.js';
import { type ProcessOptions, runProcess } from '../../core/process/run.js';
import { type ProcessRun, succeeded } from '../../core/records/receipt.js';
import { likelyRefusal, type Refusal } from '../../core/sandbox/refusal.js';
import { loopbackFor, runSandboxed, type Sandbox, type SandboxPolicy } from '../../core/sandbox/sandbox.js';
import { withTemporaryLinks } from '../../core/sandbox/temporary-links.js';
import { toolchainVariables } from '../../core/sandbox/toolchains.js';
import type { Clock } from '../../core/time/clock.js';
import { foldersInHome, makeMountedFolders, makeWithLinks, type ScratchFolder } from './scratch-folders.js';

/** Where a command runs, and what it is given. */
export interface CommandSettings {
  cwd: string;
  /** The folder that `cwd` is a copy of, or `cwd` itself. */
  original: string;
  /** The name of the home folder. Commands with the same name share it. */
  home: string;
  /** Paths that `~/…` and `$TMPDIR/…` should reach, if they are in the author's home folder or in /tmp. */
  homeLinks: string[];
  policy: SandboxPolicy;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  /** How many bytes are kept from the start of the output, and from the end. */
  keepBytes?: number | undefined;
  /** How the author would allow each thing that the sandbox refuses here. */
  remedies: Partial<Record<Refusal, string>>;
}

export const REFUSAL_OPENING = 'The sandbox seems to have refused it';

const REFUSAL_WORDS: Record<Refusal, string> = {
  write: 'a write',
  replace: 'the removal of a file or folder',
  network: 'the network',
  read: 'a file',
  repository: 'the repository',
  listen: 'a port to listen on',
  trustd: 'the service that checks certificates',
};

/** The whole network includes what only macOS refuses. */
function remedyFor(refusal: Refusal, remedies: CommandSettings['remedies']): string | undefined {
  return remedies[refusal] ?? (refusal === 'listen' || refusal === 'trustd' ? remedies.network : undefined);
}

/** Runs one attempt's commands, each with a cleared environment, and in the sandbox if there is one. */
export class Shell {
  /** By the name of the home folder. */
  private readonly mountedFolders = new Map<string, ScratchFolder[]>();

  constructor(
    readonly sandbox: Sandbox | null,
    readonly scratch: string,
    readonly clock: Clock,
    readonly signal: AbortSignal,
  ) {}

  get isSandboxed(): boolean {
    return this.sandbox !== null;
  }

  homeFolder(name: string): string {
    return join(this.scratch, `home-${name}`);
  }

  /**
   * The folders where these commands can write files that are then thrown away. The sandbox's own /tmp vanishes with
   * each command, so from this call on they get one that can be read afterwards.
   */
  scratchFolders(settings: CommandSettings): ScratchFolder[] {
    const { home } = settings;
    const mounted = this.sandbox?.usesNamespaces ? makeMountedFolders(join(this.scratch, `mounted-${home}`)) : [];
    this.mountedFolders.set(home, mounted);
    const { HOME, TMPDIR } = this.makeHome(settings);
    return [HOME, ...mounted, TMPDIR];
  }

  /** `signal` must abort whenever the attempt's signal does. */
  async run(run: string, settings: CommandSettings, signal = this.signal): Promise<ProcessRun> {
    const { cwd, timeoutMs, keepBytes } = settings;
    const { HOME, TMPDIR } = this.makeHome(settings);
    const { LANG, LC_ALL, TZ } = environment();
    const env = {
      ...toolchainVariables(),
      LANG,
      LC_ALL,
      TZ,
      ...settings.env,
      HOME: this.pathFor(HOME, settings),
      TMPDIR: this.pathFor(TMPDIR, settings),
    };
    const launch: ProcessOptions = { argv: ['/bin/sh', '-c', run], cwd, env, timeoutMs, keepBytes, signal };
    const policy = {
      ...settings.policy,
      write: [...settings.policy.write, HOME.path],
      substitutes: this.mountedFolders.get(settings.home),
      loopback: loopbackFor(settings.policy, settings.policy.loopback?.servers ?? [], this.scratch),
    };

    const earlierProcesses = this.sandbox ? null : new Set(allProcesses());
    const startedAt = this.clock.uptime();
    const { ending, stdout, stderr } = await withTemporaryLinks(policy.links ?? [], () =>
      this.sandbox ? runSandboxed(this.sandbox, policy, launch) : runProcess(launch),
    );
    const ms = Math.round(this.clock.uptime() - startedAt);
    if (earlierProcesses) await killOrphans(this.scratch, thisProcess(), earlierProcesses);

    const refusal =
      this.sandbox &&
      !succeeded(ending) &&
      (await likelyRefusal(`${stdout}\n${stderr}`, policy, cwd, settings.original));
    const remedy = refusal && remedyFor(refusal, settings.remedies);
    const hint = remedy ? `${REFUSAL_OPENING} ${REFUSAL_WORDS[refusal]}: ${remedy}` : null;
    return { run, ending, stdout, stderr, ms, hint };
  }

  private makeHome({ home, homeLinks }: CommandSettings): ReturnType<typeof foldersInHome> {
    const folders = foldersInHome(this.homeFolder(home));
    if (!existsSync(folders.HOME.path)) for (const folder of Object.values(folders)) makeWithLinks(folder, homeLinks);
    return folders;
  }

  /** A command that may write all of the real folder gets that one, because a link cannot reach a name that is new. */
  private pathFor({ name, real, path }: ScratchFolder, { policy }: CommandSettings): string {
    if (!policy.write.some((writable) => liesWithin(writable, real))) return path;
    if (this.sandbox) return real;
    // With no sandbox, the processes that a command leaves behind are known by a HOME that is in the scratch folder.
    const link = join(this.scratch, name === '~' ? 'real-home' : 'real-tmp');
    if (!existsSync(link)) symlinkSync(real, link);
    return link;
  }
}
