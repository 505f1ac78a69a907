import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { slotsOf } from '../../store/slots.js';
import { read } from '../support/files.js';
import { needs } from '../support/programs.js';
import { redisServer } from '../support/servers.js';
import { commission, events, outcomeOf } from '../support/session.js';
import { EVERY_SECOND, latch, liveWorkspace } from '../support/unattended.js';

const jobs = { beat: { schedule: EVERY_SECOND, run: 'echo "$STEWARD_SLOT" >> out/runs', writes: ['out'] } };

async function expectJobKeepsRunning({ store }) {
  const passed = () => slotsOf(store, 'beat').filter(({ state }) => state === 'passed').length;
  const before = passed();
  await expect.poll(passed).toBeGreaterThan(before + 1);
}

async function expectEachSlotRanOnce(live, up) {
  up.child.kill('SIGTERM');
  expect((await up.ended).exit).toBe(0);
  const begun = slotsOf(live.store, 'beat').filter(({ state }) => !['skipped', 'missed', 'waiting'].includes(state));
  expect(new Set(begun.map(({ state }) => state))).toEqual(new Set(['passed']));
  expect(read(live.root, 'out/runs')).toBe(begun.map(({ at }) => `${new Date(at).toISOString()}\n`).join(''));
}

describe('when Redis fails', () => {
  needs('redis-server', 'ps');

  test('by being down at the start, restarting empty or hanging, health reports it and no work is lost or repeated', async () => {
    const redis = await redisServer();
    const held = latch();
    const live = liveWorkspace({ redis: redis.url, jobs, checkout: { link: [held.path] } });
    const up = await live.up();
    const expectOutageUntil = async (recover) => {
      await expect.poll(up.health).toBe(503);
      expect((await live.json('status')).problems).toEqual([expect.stringContaining('Redis is not in use')]);
      await expectJobKeepsRunning(live);
      await recover();
      await expect.poll(up.health).toBe(200);
      await expectJobKeepsRunning(live);
    };
    await expectOutageUntil(redis.start);

    const id = commission(live, `${held.wait}; echo done`, { kind: 'document', urgent: true });
    await expect.poll(() => outcomeOf(live, id).attempt?.state).toBe('started');
    await redis.kill();
    await expectOutageUntil(redis.start);
    redis.signal('SIGSTOP');
    await expectOutageUntil(() => redis.signal('SIGCONT'));

    held.release();
    await expect.poll(() => outcomeOf(live, id)).toMatchObject({ state: 'passed', attempt: { number: 1 } });
    expect(events(live, 'queue.opened').at(-1).queue).toBe('redis');
    expect(JSON.stringify(events(live)) + up.seen.stderr).not.toContain('dummy-password');
    await expectEachSlotRanOnce(live, up);
  });

  test('a private Redis is restarted, and stops when Steward stops', async () => {
    const live = liveWorkspace({ jobs });
    const up = await live.up();
    const privateRedisPids = () =>
      execFileSync('ps', ['-A', '-o', 'ppid=,pid=,comm='], { encoding: 'utf8' })
        .split('\n')
        .map((line) => line.trim().split(/\s+/))
        .flatMap(([parent, pid, name]) =>
          Number(parent) === up.child.pid && name.includes('redis') ? Number(pid) : [],
        );
    const [first] = privateRedisPids();
    process.kill(first, 'SIGKILL');
    await expect.poll(() => privateRedisPids().filter((pid) => pid !== first)).toHaveLength(1);
    const [second] = privateRedisPids();
    await expectJobKeepsRunning(live);
    await expectEachSlotRanOnce(live, up);
    expect(() => process.kill(second, 0)).toThrow('ESRCH');
  });
});
