import { existsSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { type ProcessOptions, type ProcessResult, runProcess } from '../process/run.js';
import { stateFoldersIn } from '../state/hidden.js';
import { clip, oneLine } from '../text/text.js';
import { toolchainPaths } from './toolchains.js';

/**
 * What a command may access, besides the system folders and the toolchains on PATH. If paths are nested, the deepest
 * one decides.
 */
export interface SandboxPolicy {
  read: string[];
  write: string[];
  /** Paths to hide even if they are inside a readable folder. */
  hide: string[];
  network: boolean;
}

export interface Sandbox {
  name: string;
  /** The command line that runs `argv` under the policy. Every path in the policy must exist. */
  wrap(argv: readonly string[], cwd: string, policy: SandboxPolicy): Promise<string[]>;
  terminate?: ProcessOptions['terminate'];
}

/**
 * Printed inside the sandbox before the command runs. If it is missing, the exit status comes from the sandbox and says
 * nothing about the command.
 */
const ENTERED_MARKER = '[steward: entered the sandbox]';

/** Runs a process in the sandbox. It never rejects: if the sandbox cannot be set up, the ending is `not-started`. */
export async function runSandboxed(
  sandbox: Sandbox,
  policy: SandboxPolicy,
  options: ProcessOptions,
): Promise<ProcessResult> {
  const fullPolicy: SandboxPolicy = {
    read: withRealPaths([...toolchainPaths(options.env), ...policy.read]),
    write: withRealPaths(policy.write),
    // The temporary folder holds other checkouts, and the socket of the private Redis.
    hide: withRealPaths([homedir(), tmpdir(), ...policy.hide, ...stateFoldersIn([...policy.read, ...policy.write])]),
    network: policy.network,
  };
  const inner = ['/bin/sh', '-c', 'printf %s "$0" >&2; exec "$@"', ENTERED_MARKER, ...options.argv];
  const notStarted = (errorText: string): ProcessResult => {
    const cause = `${sandbox.name} failed (${clip(oneLine(errorText), 300)})`;
    return { ending: { kind: 'not-started', cause }, stdout: '', stderr: '', cut: false };
  };

  let argv: string[];
  try {
    argv = await sandbox.wrap(inner, options.cwd, fullPolicy);
  } catch (error) {
    return notStarted(String(error));
  }
  const result = await runProcess({ ...options, argv, terminate: sandbox.terminate });
  if (result.ending.kind === 'exited' && !result.stderr.includes(ENTERED_MARKER)) return notStarted(result.stderr);
  return { ...result, stderr: result.stderr.replace(ENTERED_MARKER, '') };
}

/** Each path that exists, both as given and with its links resolved, because a command may use either form. */
function withRealPaths(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => (existsSync(path) ? [path, realpathSync.native(path)] : [])))];
}
