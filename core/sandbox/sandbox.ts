import { existsSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { type Finished, type Launch, runProcess } from '../process/run.js';
import { clip, oneLine } from '../text/text.js';
import { toolchainPaths } from './toolchains.js';

/** What a command may touch, besides the system and the toolchains on PATH. Where paths nest, the deepest decides. */
export interface Envelope {
  read: string[];
  write: string[];
  /** Not to be seen, although it lies within what may be read. */
  hide: string[];
  network: boolean;
}

export interface Sandbox {
  name: string;
  /** The command line that runs `argv` within the envelope, whose paths all exist. */
  wrap(argv: readonly string[], cwd: string, envelope: Envelope): Promise<string[]>;
  terminate?: Launch['terminate'];
}

/** Printed from inside, before the command. Without it, an exit status is the sandbox's own and says nothing of the work. */
const ENTERED = '[steward: entered the sandbox]';

/** Runs a process in the sandbox. It never rejects: a sandbox that cannot be set up is a process that did not start. */
export async function runConfined(sandbox: Sandbox, envelope: Envelope, launch: Launch): Promise<Finished> {
  const whole: Envelope = {
    read: real([...toolchainPaths(launch.env), ...envelope.read]),
    write: real(envelope.write),
    // The temporary folder holds other checkouts, and the socket of the private Redis.
    hide: real([homedir(), tmpdir(), ...envelope.hide]),
    network: envelope.network,
  };
  const inner = ['/bin/sh', '-c', 'printf %s "$0" >&2; exec "$@"', ENTERED, ...launch.argv];
  const notStarted = (said: string): Finished => {
    const cause = `${sandbox.name} failed (${clip(oneLine(said), 300)})`;
    return { ending: { kind: 'not-started', cause }, stdout: '', stderr: '', cut: false };
  };

  let argv: string[];
  try {
    argv = await sandbox.wrap(inner, launch.cwd, whole);
  } catch (error) {
    return notStarted(String(error));
  }
  const finished = await runProcess({ ...launch, argv, terminate: sandbox.terminate });
  if (finished.ending.kind === 'exited' && !finished.stderr.includes(ENTERED)) return notStarted(finished.stderr);
  return { ...finished, stderr: finished.stderr.replace(ENTERED, '') };
}

/** Each path that exists, both as it is named and as it really is: a command may come to it either way. */
function real(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => (existsSync(path) ? [path, realpathSync.native(path)] : [])))];
}
