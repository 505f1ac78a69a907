import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attemptsOf } from '../../store/attempts.js';
import { cli } from '../support/cli.js';
import { commit, folder, git } from '../support/files.js';
import { needs, sleeper } from '../support/programs.js';
import { redisServer } from '../support/servers.js';
import { commission, events, outcomeOf } from '../support/session.js';
import { latch, liveWorkspace } from '../support/unattended.js';

/** A workspace whose own Steward runs no commission, and a way to start workers in clones of it. */
async function withWorkers(keys = {}) {
  const redis = await redisServer();
  await redis.start();
  const live = liveWorkspace({ redis: redis.url, concurrency: 0, ...keys }, { answer: '41\n' });
  const worker = (wrapper = []) => {
    const clone = folder();
    git(clone, 'clone', '--no-local', live.root, '.');
    return { clone, ...cli(clone, {}, wrapper).start('worker', '--redis', redis.url, '--concurrency', '1') };
  };
  return { ...live, redis, worker, attempts: (id) => attemptsOf(live.store, id) };
}

describe('a worker in another process', () => {
  needs('redis-server', 'bwrap');

  test('needs only its clone: it is sent the base that it lacks, and its work lands on a branch', async () => {
    const live = await withWorkers();
    // Imitate another machine: a different hostname, and no workspace folder.
    const asOtherMachine = [
      'bwrap',
      '--dev-bind',
      '/',
      '/',
      '--tmpfs',
      live.root,
      '--unshare-uts',
      '--hostname',
      'elsewhere',
      '--die-with-parent',
    ];
    const { clone } = live.worker(asOtherMachine);
    commit(live.root, 'After the clone', { next: '42\n' });
    const base = git(live.root, 'rev-parse', 'HEAD');
    await live.up();

    const id = commission(live, 'cp next answer', { checks: ['grep -q 42 answer'], urgent: true });
    await expect.poll(() => outcomeOf(live, id).state).toBe('passed');
    const { branch, outcome } = outcomeOf(live, id).attempt;
    expect(git(live.root, 'show', `${branch}:answer`)).toBe('42');
    expect(git(live.root, 'rev-parse', `${branch}^`)).toEqual(base);
    expect(outcome.containment).toBe('kernel');
    expect(existsSync(join(clone, '.steward'))).toBe(false);
    expect(git(clone, 'status', '--short')).toBe('');
  });

  test('that is killed has its work retried once its death is confirmed, and leaves no process', async () => {
    const { run, sleeping } = sleeper();
    const held = latch();
    const live = await withWorkers({ checkout: { link: [held.path] } });
    await live.up();
    const first = live.worker();
    const id = commission(live, `test -f ${held.path}/go || ${run}; echo done`, { kind: 'document', urgent: true });
    await expect.poll(sleeping).toHaveLength(1);
    held.release();
    live.worker();
    await expect.poll(() => events(live, 'worker.joined')).toHaveLength(2);
    expect(live.attempts(id)).toHaveLength(1);

    first.child.kill('SIGKILL');
    await expect.poll(() => outcomeOf(live, id).state).toBe('passed');
    expect(live.attempts(id).map(({ state }) => state)).toEqual(['unknown', 'judged']);
    expect(sleeping()).toEqual([]);
  });

  test('that finishes after its work was cancelled has that work refused', async () => {
    const held = latch();
    const live = await withWorkers({ checkout: { link: [held.path] } });
    await live.up();
    const { child } = live.worker();
    const id = commission(live, `trap '' TERM; ${held.wait}; echo 42 > answer`, { checks: ['true'], urgent: true });
    await expect.poll(() => live.attempts(id)[0]?.state).toBe('started');
    child.kill('SIGSTOP');
    await live.json('commission', 'cancel', id);
    held.release();
    child.kill('SIGCONT');
    await expect.poll(() => live.attempts(id)).toMatchObject([{ state: 'stopped', verdict: null }]);
    expect(outcomeOf(live, id).state).toBe('cancelled');
    expect(git(live.root, 'branch', '--list', 'steward/*')).toBe('');
  });

  test('keeps its outcome when the holder and Redis die, and delivers it to the next holder', async () => {
    const held = latch();
    const live = await withWorkers({ checkout: { link: [held.path] } });
    const holder = await live.up();
    const worker = live.worker();
    const id = commission(live, `${held.wait}; echo 42 > answer`, { checks: ['true'], urgent: true });
    await expect.poll(() => worker.seen.stderr).toContain('Began');
    holder.child.kill('SIGKILL');
    await live.redis.kill();
    held.release();
    await expect.poll(() => worker.seen.stderr).toContain('Ended');

    await live.redis.start();
    await live.up();
    await expect.poll(() => outcomeOf(live, id)).toMatchObject({ state: 'passed', attempt: { number: 1 } });
  });
});
