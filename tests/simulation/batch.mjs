import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const PROGRAM = fileURLToPath(new URL('run-seeds.mjs', import.meta.url));
const IN_MEMORY = existsSync('/dev/shm') ? '/dev/shm' : tmpdir();

// A process that is killed leaves its files open, and Node would warn of each. The rest saves processor time.
const NODE_FLAGS = ['--no-warnings', '--max-semi-space-size=32', '--single-threaded-gc', '--no-flush-bytecode'];

/**
 * Simulates these runs in a child process, and returns each result. With a bug planted, it stops once that
 * is found.
 */
export async function runBatch(runs, options, onResult = () => {}) {
  const folder = mkdtempSync(join(IN_MEMORY, 'simulation-'));
  // With one thread, file operations end in the order that they began.
  const env = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, TZ: 'UTC', UV_THREADPOOL_SIZE: '1' };
  // In a short batch, the optimizing compiler costs more than it saves.
  const flags = [...NODE_FLAGS, ...(options.bug || runs.length < 5 ? ['--no-opt'] : [])];
  const child = spawn(process.execPath, [...flags, PROGRAM, JSON.stringify({ runs, ...options })], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const results = [];
  createInterface({ input: child.stdout }).on('line', (line) => {
    results.push(JSON.parse(line));
    onResult(results.at(-1));
  });
  const [code] = await once(child, 'close');
  rmSync(folder, { recursive: true, force: true });
  if (code !== 0) throw new Error(`The simulator itself broke, at seed ${runs[results.length]?.seed}.`);
  return results;
}

export const seeds = (from, count) => Array.from({ length: count }, (_, n) => ({ seed: from + n }));

/** Runs `task` on each item, `workers` at a time. */
export async function inParallel(items, workers, task) {
  const left = [...items];
  const work = async () => {
    while (left.length > 0) await task(left.shift());
  };
  await Promise.all(Array.from({ length: workers }, work));
}
