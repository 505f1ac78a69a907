import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';

export const MAIN = fileURLToPath(new URL('../../dist/bin/steward.cjs', import.meta.url));

/** The built CLI, in a workspace. `wrapper` is a command to run it under. */
export function cli(root, env = {}, wrapper = [], main = MAIN) {
  /** Starts a command. If it is still running when the test ends, it is killed. */
  const start = (...args) => {
    const [program, ...argv] = [...wrapper, process.execPath, main, ...args];
    const child = spawn(program, argv, { cwd: root, env: { ...process.env, ...env } });
    const seen = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        seen[name] += text;
      });
    }
    const ended = once(child, 'close').then(([exit]) => ({ exit, ...seen }));
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await ended;
    });
    const firstLine = async () => {
      await expect.poll(() => seen.stdout.includes('\n') || child.exitCode !== null).toBe(true);
      return JSON.parse(seen.stdout.split('\n')[0] || JSON.stringify(seen));
    };
    return { child, seen, ended, firstLine };
  };
  const run = (...args) => start(...args).ended;

  /** Runs a command that must succeed, and returns its JSON output. */
  const json = async (...args) => {
    const { exit, stdout, stderr } = await run('--json', ...args);
    expect(exit, stdout + stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { start, run, json };
}
