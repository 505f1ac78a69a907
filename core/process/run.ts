import { type ChildProcess, spawn } from 'node:child_process';
import { Writable } from 'node:stream';
import { messageOf } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { Ending } from '../records/receipt.js';
import { SECOND } from '../time/duration.js';
import { Capture } from './capture.js';

export interface Launch {
  argv: readonly string[];
  cwd: string;
  /** The whole environment. Nothing is inherited. */
  env: NodeJS.ProcessEnv;
  /** Null only for a server, which `signal` ends. */
  timeoutMs: number | null;
  signal?: AbortSignal | undefined;
  /** Without it, standard input is at its end from the start: a prompt gets no answer. */
  input?: string | undefined;
  /** An open file or pipe as its standard input. */
  inputFile?: number;
  /** How long it has between SIGTERM and SIGKILL. */
  graceMs?: number;
  /** Asks it to end, where SIGTERM to its group would not reach it. False if that could not be done. */
  terminate?: ((pid: number) => boolean) | undefined;
  /** What it leaves running when it exits by itself is not ended. */
  leaveBackground?: boolean;
  /** It is left to finish if Steward dies. For what would do harm if it were cut short. */
  outlives?: boolean;
  keepBytes?: number;
  /** Where output also goes, whole and as it comes. */
  echo?: { stdout: Writable; stderr?: Writable };
}

export interface Finished {
  ending: Ending;
  stdout: string;
  stderr: string;
  /** Standard output outgrew `keepBytes`, and its middle is gone. */
  cut: boolean;
}

/**
 * Ties a process group's life to Steward's. A watcher in the group blocks on a pipe that only Steward holds; when
 * Steward dies, even by SIGKILL, the read fails and the watcher kills the group. The watcher also keeps the
 * group's id from being reused before Steward has signalled it.
 */
const TETHER = `( (trap '' TERM; read _ <&3 || kill -s KILL 0) >/dev/null 2>&1 & ); exec "$@" 3<&-`;
const GRACE = 2 * SECOND;

/** The one process runner. It never rejects, and leaves nothing in the process's group running. */
export function runProcess(launch: Launch): Promise<Finished> {
  const stdout = new Capture(launch.keepBytes ?? LIMITS.capturedBytes);
  const stderr = new Capture(Math.max(launch.keepBytes ?? 0, LIMITS.capturedBytes));
  const timers: NodeJS.Timeout[] = [];
  let child: ChildProcess;
  let ending: Ending | null = null;

  const end = (why: Ending): void => {
    ending ??= why;
    if (child.pid === undefined || !launch.terminate?.(child.pid)) signalGroup(child, 'SIGTERM');
    timers.push(setTimeout(() => signalGroup(child, 'SIGKILL'), launch.graceMs ?? GRACE));
  };
  const stop = (): void => end({ kind: 'stopped' });

  return new Promise((resolve) => {
    const finish = (fallback: Ending): void => {
      for (const timer of timers) clearTimeout(timer);
      launch.signal?.removeEventListener('abort', stop);
      resolve({ ending: ending ?? fallback, stdout: stdout.text(), stderr: stderr.text(), cut: stdout.cut });
    };
    const notStarted = (error: unknown): void => finish({ kind: 'not-started', cause: messageOf(error) });
    if (launch.signal?.aborted) return finish({ kind: 'stopped' });

    try {
      child = spawn('/bin/sh', ['-c', launch.outlives ? 'exec "$@" 3<&-' : TETHER, 'steward', ...launch.argv], {
        cwd: launch.cwd,
        env: launch.env,
        detached: true,
        stdio: [launch.inputFile ?? (launch.input === undefined ? 'ignore' : 'pipe'), 'pipe', 'pipe', 'pipe'],
      });
    } catch (error) {
      return notStarted(error);
    }
    child.on('error', notStarted);
    child.stdout?.on('data', (chunk: Buffer) => stdout.add(chunk));
    child.stderr?.on('data', (chunk: Buffer) => stderr.add(chunk));
    for (const name of ['stdout', 'stderr'] as const) {
      if (launch.echo) child[name]?.on('data', (chunk: Buffer) => launch.echo?.[name]?.write(chunk));
    }
    // A process may exit without reading its input. Its exit status tells what that meant.
    child.stdin?.on('error', () => {}).end(launch.input);

    const { timeoutMs } = launch;
    if (timeoutMs !== null) timers.push(setTimeout(() => end({ kind: 'timed-out', afterMs: timeoutMs }), timeoutMs));
    launch.signal?.addEventListener('abort', stop);

    child.on('exit', (code, signal) => {
      const exited: Ending = code === null ? { kind: 'killed', signal: String(signal) } : { kind: 'exited', code };
      const tether = child.stdio[3];
      if (launch.leaveBackground && ending === null && tether instanceof Writable)
        tether.on('error', () => {}).end('\n');
      else signalGroup(child, 'SIGKILL');
      ending ??= exited;
      child.on('close', () => finish(exited));
      // A descendant that left the group may hold the pipes open for ever.
      const closePipes = (): void => {
        for (const pipe of child.stdio) pipe?.destroy();
      };
      timers.push(setTimeout(() => setImmediate(closePipes), GRACE));
    });
  });
}

function signalGroup(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (child.pid !== undefined) process.kill(-child.pid, signal);
  } catch {
    // The group is already empty.
  }
}
