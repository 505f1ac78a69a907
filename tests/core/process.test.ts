import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isInside } from '../../core/paths.js';
import { isDead, thisProcess } from '../../core/process/identity.js';
import { runProcess } from '../../core/process/run.js';
import { folder } from '../support/files.js';
import { isRunning } from '../support/programs.js';

function shell(script, options = {}) {
  return runProcess({
    argv: ['/bin/sh', '-c', script],
    cwd: '/',
    env: { PATH: process.env.PATH },
    timeoutMs: 60_000,
    ...options,
  });
}

test('gives the exit status and both streams', async () => {
  expect(await shell('echo out; echo err >&2; exit 3')).toMatchObject({
    ending: { kind: 'exited', code: 3 },
    stdout: 'out\n',
    stderr: 'err\n',
  });
});

test('passes on no variable that it was not given', async () => {
  expect((await shell('echo "[$HOME]"')).stdout).toBe('[]\n');
});

test('keeps the start and the end of very long output, and says how much it left out', async () => {
  const { stdout, cut } = await shell('printf start; head -c 100000 /dev/zero; printf end', { keepBytes: 100 });
  expect(cut).toBe(true);
  expect(stdout).toMatch(/^start.{95}\n\[99,808 bytes left out\]\n.{97}end$/s);
});

test('ends a process at its deadline, even one that ignores SIGTERM', async () => {
  const { ending } = await shell('trap "" TERM; sleep 600', { timeoutMs: 200 });
  expect(ending).toEqual({ kind: 'timed-out', afterMs: 200 });
});

test('leaves no child behind', async () => {
  const { stdout } = await shell('sleep 600 & echo $!');
  await expect.poll(() => isRunning(stdout)).toBe(false);
});

test('stops on request', async () => {
  const cwd = folder();
  const stop = new AbortController();
  const running = shell('touch begun; sleep 600', { cwd, signal: stop.signal });
  await expect.poll(() => existsSync(join(cwd, 'begun'))).toBe(true);
  stop.abort();
  expect((await running).ending).toEqual({ kind: 'stopped' });
});

test('a process that cannot start is a result, not an exception', async () => {
  expect((await shell('true', { cwd: join(folder(), 'gone') })).ending.kind).toBe('not-started');
});

test.runIf(process.platform === 'linux')('a new process with a reused id is not mistaken for the old process', () => {
  expect(isDead(thisProcess())).toBe(false);
  expect(isDead({ ...thisProcess(), startedAt: '1' })).toBe(true);
  expect(isDead({ ...thisProcess(), startedAt: '1', machine: 'elsewhere' })).toBe(false);
});

test('a path is inside a folder only if it is still inside after links are resolved', () => {
  const root = folder({ 'a/b.txt': '' });
  symlinkSync(folder(), join(root, 'out'));
  symlinkSync('a', join(root, 'in'));
  expect(['a/b.txt', 'new/file', 'in/b.txt', '..a'].map((path) => isInside(root, path))).not.toContain(false);
  expect(['../x', 'out/x', '/etc', 'a/../..'].map((path) => isInside(root, path))).not.toContain(true);
});
