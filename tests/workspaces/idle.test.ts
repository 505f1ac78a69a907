import { expect, onTestFinished, test, vi } from 'vitest';
import { afterEachBusySpell } from '../../app/operations/free-memory.js';
import { NightStates } from '../../app/workspaces/morning/due.js';
import { environment, withEnvironment } from '../../core/environment.js';
import { HOUR, MINUTE, SECOND } from '../../core/time/duration.js';
import { SharedTimers } from '../../core/time/shared-timers.js';
import { latestWindow } from '../../core/time/time-of-day.js';
import { longestIdleWait } from '../../orchestrator/runtime/idle-wait.js';
import { IdleWatch } from '../../orchestrator/runtime/idle-watch.js';
import { HeldLease } from '../../orchestrator/runtime/lease.js';
import { insertHolderRequest } from '../../store/holder-requests.js';
import { getLease } from '../../store/lease.js';
import { folder, write } from '../support/files.js';
import { commission, open } from '../support/session.js';
import { settings } from '../support/unattended.js';

const BY_DAY = { schedules: 'fire', commissions: 'urgent' };

/** An idle workspace after a pass. `wakes` runs its timers once, and says whether that woke it. */
function idleWorkspace() {
  const session = open(folder(settings()));
  const lease = HeldLease.take(session.store, 'up');
  onTestFinished(() => lease.release());
  const tasks = [];
  let isWoken = false;
  const timers = {
    every(_ms, task) {
      tasks.push(task);
      return () => {};
    },
  };
  lease.renewWith(timers);
  const shared = { timers, version: 0 };
  const watch = new IdleWatch(lease, shared, () => {
    isWoken = true;
  });
  watch.notePassStart();
  watch.watch();
  const wakes = () => {
    for (const task of tasks) task();
    return isWoken;
  };
  return { ...session, lease, shared, watch, wakes };
}

const CHANGES = {
  'an edit to steward.yaml': ({ workspace }) => write(workspace.root, settings({ concurrency: 1 })),
  'a write by another process that rings no doorbell': ({ workspace }) =>
    insertHolderRequest(open(workspace.root).store, { kind: 'tick' }),
  'an event from this process': (session) => commission(session, 'true', { kind: 'document' }),
  'the machine’s waking': ({ clock }) => clock.sleep(HOUR),
  'an edit to config.yaml': ({ shared }) => Object.assign(shared, { version: 1 }),
};

test.each(Object.entries(CHANGES))('an idle workspace is woken by %s, and not by renewing its lease', (_, change) => {
  const idle = idleWorkspace();
  expect(idle.wakes()).toBe(false);
  change(idle);
  expect(idle.wakes()).toBe(true);
});

test('an idle workspace keeps its lease, and cannot renew one that another has taken', () => {
  const idle = idleWorkspace();
  idle.clock.advance(25 * SECOND - 1);
  idle.wakes();
  idle.clock.advance(25 * SECOND - 1);
  expect(HeldLease.take(idle.store, 'night')).toBeNull();
  idle.clock.advance(1);
  const taken = HeldLease.take(idle.store, 'night');
  onTestFinished(() => taken.release());
  const before = getLease(idle.store);
  idle.clock.advance(1);
  expect(idle.wakes()).toBe(true);
  expect(getLease(idle.store)).toEqual(before);
});

test('a pass leaves a lease that is renewed seldom enough time to reach its next renewal', () => {
  const { clock, lease, store } = idleWorkspace();
  clock.sleep(19 * SECOND);
  lease.keep();
  expect(getLease(store).expiresAt - clock.real()).toBeGreaterThan(15 * SECOND);
});

test('work that waits for the night leaves a workspace idle by day, and work that may start does not', () => {
  const idle = idleWorkspace();
  commission(idle, 'true', { kind: 'document' });
  idle.watch.notePassStart();
  expect(idle.watch.isIdle(BY_DAY)).toBe(true);
  expect(idle.watch.isIdle({ ...BY_DAY, commissions: 'all' })).toBe(false);
});

test.each([
  ['far from its night', 60, 120, {}, 5],
  ['whose night is about to open', 4, 120, {}, 1],
  ['whose night is about to close', -60, 4, {}, 1],
  ['with a wrapped job', 60, 120, { jobs: { backup: { schedule: '@daily', wrapped: true } } }, 1],
])('an idle workspace %s waits no longer than it may', (_, opensIn, closesIn, keys, minutes) => {
  const now = open(folder()).clock.now();
  const [from, to] = [opensIn, closesIn].map((n) => new Date(now + n * MINUTE).toISOString().slice(11, 16));
  const { store, config } = open(folder(settings({ timezone: 'UTC', night: { from, to }, ...keys })));
  expect(longestIdleWait(store, config, latestWindow(config.night, now, 'UTC'))).toBe(minutes * MINUTE);
});

test('tasks that share a timer each keep their own variables', async () => {
  const timers = new SharedTimers();
  const seen = new Set();
  for (const NAME of ['red', 'blue'])
    onTestFinished(withEnvironment({ NAME }, () => timers.every(1, () => seen.add(environment().NAME))));
  await expect.poll(() => [...seen]).toEqual(['red', 'blue']);
});

test('memory is freed once after each busy spell, and never during one', async () => {
  let used = 0;
  let look = null;
  const free = vi.fn(async () => {
    used += 1000;
  });
  const every = (_ms, task) => {
    look = task;
  };
  afterEachBusySpell({ every }, free, () => used);
  const counts = [];
  for (const ms of [900, 10, 10, 10, 900, 900, 10, 10, 10]) {
    used += ms;
    await look();
    counts.push(free.mock.calls.length);
  }
  expect(counts).toEqual([0, 1, 1, 1, 1, 1, 2, 2, 2]);
});

test('a workspace’s nights are read again only after an event, an edit, or its window’s opening or closing', () => {
  const session = open(folder(settings({ night: { from: '21:00', to: '22:00' } })));
  const opened = { ...session };
  const states = new NightStates();
  let last = states.of(opened, undefined);
  const isReadAfter = (change) => {
    const before = last;
    change();
    last = states.of(opened, undefined);
    return last !== before;
  };
  const { clock } = session;
  expect(isReadAfter(() => clock.advance(last.opensAt - clock.now() - 1))).toBe(false);
  expect(isReadAfter(() => clock.advance(1))).toBe(true);
  expect(isReadAfter(() => clock.advance(HOUR))).toBe(true);
  expect(isReadAfter(() => commission(session, 'true', { kind: 'document' }))).toBe(true);
  expect(isReadAfter(() => Object.assign(opened, { config: { ...opened.config } }))).toBe(true);
});
