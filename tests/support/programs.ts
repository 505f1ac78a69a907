import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach } from 'vitest';
import which from 'which';
import { allProcesses, isDead, thisProcess } from '../../core/process/identity.js';
import { folder, read } from './files.js';

/** Call this in a `describe` to put programs on its tests' PATH. If one is missing they are skipped, or fail in CI. */
export function needs(...programs) {
  beforeEach(({ skip }) => {
    for (const program of programs) {
      if (which.sync(program, { nothrow: true })) continue;
      const elsewhere = which.sync(program, { path: process.env.VITEST_FULL_PATH, nothrow: true });
      if (elsewhere) {
        process.env.PATH += `:${dirname(elsewhere)}`;
        continue;
      }
      if (process.env.CI === 'true') throw new Error(`${program} is not installed`);
      skip(`${program} is not installed`);
    }
  });
}

/** A PATH with Node, git and these programs, and nothing else. */
export function pathWith(...programs) {
  const bin = folder();
  symlinkSync(process.execPath, join(bin, 'node'));
  for (const program of ['git', ...programs]) symlinkSync(which.sync(program), join(bin, program));
  return bin;
}

export function isRunning(pid) {
  return !isDead({ ...thisProcess(), pid: Number(pid), startedAt: null });
}

/** The command line of every process. On Linux it reads /proc, because ps may not be installed. */
export function commandLines() {
  if (process.platform !== 'linux') return execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' }).split('\n');
  return allProcesses().flatMap((pid) => {
    try {
      return read(`/proc/${pid}/cmdline`).replaceAll('\0', ' ');
    } catch {
      return [];
    }
  });
}

/** A command that sleeps for ten minutes, and a way to find the processes that run it, even inside a sandbox. */
export function sleeper() {
  const seconds = `600.${randomInt(1e9)}`;
  const sleeping = () => commandLines().filter((line) => line.trim() === `sleep ${seconds}`);
  return { run: `sleep ${seconds}`, sleeping };
}

/** A command prefix that limits the command's private memory, buffers included. */
export const cappedAt = (megabytes) => ['/bin/sh', '-c', `ulimit -d ${megabytes * 1024}; exec "$@"`, 'capped'];
