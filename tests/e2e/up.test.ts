import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DaemonLog } from '../../orchestrator/runtime/daemon-log.js';
import { addItem } from '../../registry/items.js';
import { slotsOf } from '../../store/slots.js';
import { folder, read, write } from '../support/files.js';
import { isRunning, sleeper } from '../support/programs.js';
import { listener } from '../support/servers.js';
import { commission, events, open, outcomeOf } from '../support/session.js';
import { EVERY_SECOND, latch, liveWorkspace, settings } from '../support/unattended.js';

const DOCUMENT = { kind: 'document' };

test('commands that need the orchestrator are handled by the running up', async () => {
  const live = liveWorkspace(
    { jobs: { bad: { schedule: '@yearly', run: 'true', gates: ['false'] } } },
    { 'TODO.md': '- [ ] One' },
  );
  await live.up();
  const urgent = commission(live, 'echo now', { ...DOCUMENT, urgent: true });
  const usual = commission(live, 'echo later', DOCUMENT);
  await live.json('tick');
  expect([urgent, usual].map((id) => outcomeOf(live, id).state)).toEqual(['passed', 'queued']);
  expect((await live.run('job', 'run', 'bad')).exit).toBe(1);
  expect((await live.json('sweep')).detectors[0]).toMatchObject({ name: 'silence', examined: 2 });
  expect(await live.json('night')).toMatchObject({ generation: 1, report: { kind: 'night' } });
  expect(outcomeOf(live, usual).state).toBe('passed');
  expect(events(live, 'lease.taken')).toHaveLength(1);
});

test('a changed configuration is loaded, and a broken edit keeps the last good one and says so', async () => {
  const { url, requests } = await listener();
  const notify = [{ type: 'webhook', url }];
  const live = liveWorkspace({ notify });
  const { health } = await live.up();
  const runs = () => slotsOf(live.store, 'beat').length;
  const good = settings({ notify, concurrency: 1, jobs: { beat: { schedule: EVERY_SECOND, run: 'true' } } });
  write(live.root, good);
  await expect.poll(runs).toBeGreaterThan(0);

  write(live.root, { 'steward.yaml': 'jbos: {}' });
  await expect.poll(health).toBe(503);
  const before = runs();
  await expect.poll(runs).toBeGreaterThan(before);
  expect((await live.json('status')).problems).toEqual([
    expect.stringMatching(/last good one is in force.*unknown key "jbos"/),
  ]);
  await expect.poll(() => requests).toMatchObject([{ body: { title: 'An edit to steward.yaml was refused' } }]);

  write(live.root, good);
  await expect.poll(health).toBe(200);
});

test('the last good configuration stays in force when the file is deleted or broken, even across a restart', async () => {
  const live = liveWorkspace({ jobs: { beat: { schedule: EVERY_SECOND, run: 'true' } } });
  const first = await live.up();
  rmSync(join(live.root, 'steward.yaml'));
  await expect.poll(first.health).toBe(503);
  write(live.root, { 'steward.yaml': 'jbos: {}' });
  first.child.kill('SIGTERM');
  await first.ended;

  const before = slotsOf(live.store, 'beat').length;
  const second = await live.up();
  await expect.poll(() => slotsOf(live.store, 'beat').length).toBeGreaterThan(before);
  expect(await second.health()).toBe(503);
});

test('up keeps its schedules while it waits for a long "job run"', async () => {
  const held = latch();
  const jobs = {
    long: { schedule: '@yearly', run: held.wait, reads: [held.path] },
    beat: { schedule: EVERY_SECOND, run: 'true' },
  };
  const live = liveWorkspace({ jobs });
  const long = live.start('job', 'run', 'long');
  await expect.poll(() => events(live, 'attempt.started')).toHaveLength(1);
  expect((await live.up()).role).toBe('standby');
  await expect.poll(() => slotsOf(live.store, 'beat')[0]?.state).toBe('passed');
  held.release();
  expect((await long.ended).exit).toBe(0);
  await expect.poll(() => events(live, 'up.started')).toHaveLength(1);
});

test('on SIGTERM, up stops and requeues its work, releases the lease, and leaves a log without the token', async () => {
  const { run, sleeping } = sleeper();
  const live = liveWorkspace();
  const { child, ended, token } = await live.up();
  const id = commission(live, run, { ...DOCUMENT, urgent: true });
  await expect.poll(sleeping).toHaveLength(1);
  child.kill('SIGTERM');
  expect((await ended).exit).toBe(0);
  expect(outcomeOf(live, id).state).toBe('queued');
  expect(sleeping()).toEqual([]);
  expect(readdirSync(live.workspace.scratch)).toEqual([]);
  const log = read(live.workspace.logs, 'steward.log');
  expect(JSON.parse(log.trim().split('\n').at(-1))).toMatchObject({ msg: 'lease.released', generation: 1 });
  expect(log).not.toContain(token);
});

test('stop cancels running work, and nothing is dispatched until resume', async () => {
  const { run, sleeping } = sleeper();
  const live = liveWorkspace({ jobs: { work: { schedule: '@yearly', run: 'true' } } });
  await live.up();
  const running = commission(live, run, { ...DOCUMENT, urgent: true });
  await expect.poll(sleeping).toHaveLength(1);
  expect(await live.json('stop')).toMatchObject({ cancelled: [running], unconfirmed: [] });
  expect(outcomeOf(live, running).state).toBe('cancelled');
  expect(sleeping()).toEqual([]);

  const held = commission(live, 'echo done', { ...DOCUMENT, urgent: true });
  await live.json('tick');
  expect(outcomeOf(live, held).state).toBe('queued');
  expect((await live.run('job', 'run', 'work')).exit).toBe(3);
  await live.json('resume');
  await expect.poll(() => outcomeOf(live, held).state).toBe('passed');
});

test('the machine is kept awake while there is work, and no longer', async () => {
  const held = latch();
  const bin = folder();
  const script = `#!/bin/sh\necho $$ > ${bin}/pid; exec sleep 600\n`;
  write(bin, { 'systemd-inhibit': script, caffeinate: script });
  const live = liveWorkspace({ checkout: { link: [held.path] } }, {}, { PATH: `${bin}:${process.env.PATH}` });
  await live.up();
  commission(live, `${held.wait}; echo done`, { ...DOCUMENT, urgent: true });
  const isAwake = () => existsSync(join(bin, 'pid')) && isRunning(read(bin, 'pid'));
  await expect.poll(isAwake).toBe(true);
  held.release();
  await expect.poll(isAwake).toBe(false);
});

test('up pings the monitor, serves /healthz to anyone, and serves /metrics only with the token', async () => {
  const monitor = await listener();
  const live = liveWorkspace({
    heartbeat: { urlEnv: 'MONITOR' },
    jobs: { work: { schedule: '@yearly', run: 'true' } },
  });
  write(live.root, { '.steward/env': `MONITOR=${monitor.url}/ping/abc\n` });
  const { url, token, health } = await live.up();
  await expect.poll(() => monitor.requests).toMatchObject([{ method: 'GET', url: '/ping/abc' }]);
  await live.json('job', 'run', 'work');
  expect(await health()).toBe(200);
  expect((await fetch(`${url}/metrics`)).status).toBe(401);
  const metrics = await (await fetch(`${url}/metrics`, { headers: { Authorization: `Bearer ${token}` } })).text();
  expect(metrics).toContain('steward_slots_total{job_name="work",result="passed"} 1\n');
  expect(metrics).not.toContain('steward_last_night_timestamp_seconds');
});

test('the log is rotated, and only five old files are kept', async () => {
  const { store, workspace } = open();
  for (let round = 0; round < 8; round += 1) {
    const daemonLog = new DaemonLog(workspace.logs, { store, generation: 1 }, '1K');
    addItem(store, 'x'.repeat(1000));
    await daemonLog.close();
  }
  expect(readdirSync(workspace.logs).sort()).toEqual([
    'steward.log',
    ...[1, 2, 3, 4, 5].map((n) => `steward.log.${n}`),
  ]);
});
