import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { Writable } from 'node:stream';
import { messageOf } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { Ending } from '../records/receipt.js';
import { MINUTE, SECOND } from '../time/duration.js';
import { Capture } from './capture.js';

export interface ProcessOptions {
  argv: readonly string[];
  cwd: string;
  /** The whole environment. Nothing is inherited. */
  env: NodeJS.ProcessEnv;
  /** Null only for a server, which is stopped through `signal`. */
  timeoutMs: number | null;
  signal?: AbortSignal | undefined;
  /** Text for standard input. If it is not set, standard input is empty, so a prompt gets no answer. */
  input?: string | undefined;
  /** The descriptor of an open file or pipe to use as standard input. */
  inputFile?: number;
  /** The time between SIGTERM and SIGKILL. */
  graceMs?: number;
  /** Asks the process to stop, for cases where SIGTERM to its group would not reach it. Returns false on failure. */
  terminate?: ((pid: number) => boolean) | undefined;
  /** If the process exits by itself, its background processes are left running. */
  leaveBackground?: boolean;
  /** The process keeps running if Steward dies. Use it for commands that would do harm if interrupted. */
  outlives?: boolean;
  keepBytes?: number;
  /** Streams that also receive the complete output as it arrives. */
  echo?: { stdout: Writable; stderr?: Writable };
}

export interface ProcessResult {
  ending: Ending;
  stdout: string;
  stderr: string;
  /** Standard output was too long for `keepBytes`, so its middle was dropped. */
  cut: boolean;
}

/**
 * A shell script that kills a process group when Steward dies. A watcher in the group blocks on a pipe that only
 * Steward holds. When Steward dies, even by SIGKILL, the read fails and the watcher kills the group. The watcher also
 * keeps the group's id from being reused before Steward has signalled it.
 */
const KILL_WITH_PARENT = `( (trap '' TERM; read _ <&3 || kill -s KILL 0) >/dev/null 2>&1 & ); exec "$@" 3<&-`;
const GRACE = 2 * SECOND;

/** Runs a short command of Steward's own, for a caller that cannot be async. `fault` is null if it succeeded. */
export function runBlocking(
  [program = '', ...args]: readonly string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
  input?: Buffer,
): { stdout: Buffer; fault: string | null } {
  const options = { cwd, env, input, timeout: MINUTE, maxBuffer: Infinity };
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  return { stdout, fault: status === 0 ? null : (error?.message ?? String(stderr)) };
}

/** The only process runner. It never rejects, and leaves nothing running in the process's group. */
export function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const stdout = new Capture(options.keepBytes ?? LIMITS.capturedBytes);
  const stderr = new Capture(Math.max(options.keepBytes ?? 0, LIMITS.capturedBytes));
  const timers: NodeJS.Timeout[] = [];
  let child: ChildProcess;
  let ending: Ending | null = null;

  const endProcess = (reason: Ending): void => {
    ending ??= reason;
    if (child.pid === undefined || !options.terminate?.(child.pid)) signalGroup(child, 'SIGTERM');
    timers.push(setTimeout(() => signalGroup(child, 'SIGKILL'), options.graceMs ?? GRACE));
  };
  const stop = (): void => endProcess({ kind: 'stopped' });

  return new Promise((resolve) => {
    const finish = (fallback: Ending): void => {
      for (const timer of timers) clearTimeout(timer);
      options.signal?.removeEventListener('abort', stop);
      resolve({ ending: ending ?? fallback, stdout: stdout.text(), stderr: stderr.text(), cut: stdout.cut });
    };
    const notStarted = (error: unknown): void => finish({ kind: 'not-started', cause: messageOf(error) });
    if (options.signal?.aborted) return finish({ kind: 'stopped' });

    try {
      child = spawn(
        '/bin/sh',
        ['-c', options.outlives ? 'exec "$@" 3<&-' : KILL_WITH_PARENT, 'steward', ...options.argv],
        {
          cwd: options.cwd,
          env: options.env,
          detached: true,
          stdio: [options.inputFile ?? (options.input === undefined ? 'ignore' : 'pipe'), 'pipe', 'pipe', 'pipe'],
        },
      );
    } catch (error) {
      return notStarted(error);
    }
    child.on('error', notStarted);
    child.stdout?.on('data', (chunk: Buffer) => stdout.add(chunk));
    child.stderr?.on('data', (chunk: Buffer) => stderr.add(chunk));
    for (const name of ['stdout', 'stderr'] as const) {
      if (options.echo) child[name]?.on('data', (chunk: Buffer) => options.echo?.[name]?.write(chunk));
    }
    // A process may exit without reading its input. The write error is ignored, because the exit status shows the
    // result.
    child.stdin?.on('error', () => {}).end(options.input);

    const { timeoutMs } = options;
    if (timeoutMs !== null)
      timers.push(setTimeout(() => endProcess({ kind: 'timed-out', afterMs: timeoutMs }), timeoutMs));
    options.signal?.addEventListener('abort', stop);

    child.on('exit', (code, signal) => {
      const exited: Ending = code === null ? { kind: 'killed', signal: String(signal) } : { kind: 'exited', code };
      const watcherPipe = child.stdio[3];
      if (options.leaveBackground && ending === null && watcherPipe instanceof Writable)
        watcherPipe.on('error', () => {}).end('\n');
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
