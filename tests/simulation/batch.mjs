import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const PROGRAM = fileURLToPath(new URL('run-seeds.mjs', import.meta.url));

/**
 * Simulates these runs in a child process, and returns each result. With a bug planted, it stops at the first
 * violation.
 */
export async function runBatch(runs, options) {
  const folder = mkdtempSync(join(tmpdir(), 'simulation-'));
  // With one thread, file operations end in the order that they began.
  const env = { HOME: folder, TMPDIR: folder, TZ: 'UTC', UV_THREADPOOL_SIZE: '1' };
  // A process that is killed leaves its files open, and Node would warn of each.
  const child = spawn(process.execPath, ['--no-warnings', PROGRAM, JSON.stringify({ runs, ...options })], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [lines, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  rmSync(folder, { recursive: true, force: true });
  if (code !== 0) throw new Error(`The simulator itself broke, among the seeds from ${runs[0].seed}.`);
  return lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export const seeds = (from, count) => Array.from({ length: count }, (_, n) => ({ seed: from + n }));

/** Sums the counts in the field `name` over all the results. */
export function tally(results, name) {
  const sums = {};
  for (const [key, n] of results.flatMap((result) => Object.entries(result[name]))) sums[key] = (sums[key] ?? 0) + n;
  return sums;
}
