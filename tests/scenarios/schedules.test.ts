import { expect, test } from 'vitest';
import { parseConfig } from '../../core/config/load.js';
import { ringDoorbell } from '../../core/doorbell.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../core/time/duration.js';
import { attemptsIn } from '../../store/attempts.js';
import { openFindings } from '../../store/findings.js';
import { slotsOf } from '../../store/slots.js';
import { cli } from '../support/cli.js';
import { folder, read } from '../support/files.js';
import { manualClock, open, runNight, runTick } from '../support/session.js';
import { latch, settings, slotSummaries, upInProcess } from '../support/unattended.js';

/** A workspace with one job, which adds a line to out/runs each time. */
function withJob(job, start, timezone = 'UTC') {
  const jobs = { work: { run: 'echo "$STEWARD_SLOT" >> out/runs', writes: ['out'], ...job } };
  const root = folder(settings({ timezone, jobs, redis: 'off', night: { from: '15:00', to: '15:01' } }));
  const session = open(root, { clock: manualClock(start) });
  /** Runs a tick now and then at each of these times. Each tick is a new start of Steward. */
  const tickAt = async (...times) => {
    await runTick(session);
    for (const time of times) {
      session.clock.sleep(Date.parse(time) - session.clock.now());
      await runTick(session);
    }
  };
  return {
    ...session,
    tickAt,
    slots: () => slotSummaries(session, 'work'),
    runs: () => read(root, 'out/runs').trim().split('\n'),
  };
}

test('a job that exits 0 is unverified if its gate cannot start, and nothing is called rejected', async () => {
  const jobs = { export: { schedule: '@daily', run: 'true', gates: ['true', './safety-gate.sh'] } };
  const { run, json } = cli(folder(settings({ jobs })));
  expect((await run('job', 'run', 'export')).exit).toBe(4);
  expect(await json('job', 'history', 'export')).toMatchObject([
    { result: 'unverified', reasons: ['gate-unavailable'] },
  ]);
  expect(await json('finding', 'list')).toMatchObject([{ detector: 'jobs', class: 'job-unverified', job: 'export' }]);
  const report = read((await json('night')).report.markdown);
  expect(report).toContain('The job export could not be verified');
  expect(report).not.toMatch(/failed|rejected|All clear/);
});

test('a slot that falls while Steward is stopped runs once, late', async () => {
  const { tickAt, slots, runs } = withJob({ schedule: '30 8 * * *' }, '2026-01-07T08:29:47Z');
  await tickAt('2026-01-07T08:31:00Z', '2026-01-07T08:32:00Z');
  expect(slots()).toEqual(['01-07T08:30 passed late']);
  expect(runs()).toEqual(['2026-01-07T08:30:00.000Z']);
});

test('a slot that is slept through runs once, late, on waking', async () => {
  const session = withJob({ schedule: '30 2 * * *' }, '2026-01-06T23:00:00Z');
  await upInProcess(session);
  session.clock.sleep(8 * HOUR);
  await expect.poll(session.slots).toEqual(['01-07T02:30 passed late']);
  expect(session.runs()).toHaveLength(1);
});

test.each([
  ['once', ['missed', 'missed', 'passed late']],
  ['skip', ['missed', 'missed', 'missed']],
  ['all', ['passed late', 'passed late', 'passed late']],
])('with catchUp: %s, three missed slots are on record as %j', async (catchUp, results) => {
  const { tickAt, slots } = withJob({ schedule: '@hourly', catchUp }, '2026-01-07T00:30:00Z');
  await tickAt('2026-01-07T03:30:00Z');
  expect(slots()).toEqual(results.map((result, n) => `01-07T0${n + 1}:00 ${result}`));
});

test('a year of missed minutes gives one run, and a limited number of slot records that say what they leave out', async () => {
  const { tickAt, store, runs } = withJob({ schedule: '* * * * *' }, '2025-01-07T00:00:30Z');
  await tickAt('2026-01-07T00:00:10Z');
  expect(runs()).toEqual(['2026-01-07T00:00:00.000Z']);
  expect(slotsOf(store, 'work').length).toBeLessThan(200);
  expect(slotsOf(store, 'work')[0].note).toContain('This stands for every slot until');
});

test('read-only commands and repeated ticks neither lose nor repeat a slot that is due', async () => {
  const root = folder(settings({ jobs: { work: { schedule: '30 8 * * *', run: 'true' } } }));
  const at = (time, ...args) => cli(root).json('--now', `2026-01-07T${time}Z`, ...args);
  await at('08:00', 'tick');
  for (const command of [['status'], ['job', 'list'], ['night', '--dry-run']]) await at('08:30:05', ...command);
  for (const time of ['08:30:06', '08:30:07', '08:30:08']) await at(time, 'tick');
  expect(await at('09:00', 'job', 'history', 'work')).toMatchObject([
    { slot: '2026-01-07T08:30:00.000Z', late: false, result: 'passed' },
  ]);
});

/** Every 20 minutes from 04:10 to 09:50 UTC, which spans both changes of New York's clocks. */
const throughTheChange = (day) =>
  Array.from({ length: 18 }, (_, n) => new Date(Date.parse(`${day}T04:10:00Z`) + n * 20 * MINUTE).toISOString());

test.each([
  ['30 2 * * *', '2026-03-08', '2026-03-08T07:30:00.000Z'],
  ['30 1 * * *', '2026-11-01', '2026-11-01T05:30:00.000Z'],
])('in New York, "%s" runs once on %s, however often Steward restarts', async (schedule, day, slot) => {
  const { tickAt, runs, slots } = withJob({ schedule }, `${day}T04:00:00Z`, 'America/New_York');
  await tickAt(...throughTheChange(day));
  expect(runs()).toEqual([slot]);
  expect(slots()).toHaveLength(1);
});

test('a half-hourly job runs every 30 real minutes through the repeated hour', async () => {
  const { tickAt, runs } = withJob({ schedule: '*/30 * * * *' }, '2026-11-01T04:00:00Z', 'America/New_York');
  await tickAt(...throughTheChange('2026-11-01'));
  const minutes = runs().map((slot) => (Date.parse(slot) - Date.parse('2026-11-01T04:00:00Z')) / MINUTE);
  expect(minutes).toEqual([30, 60, 90, 120, 150, 180, 210, 240, 270, 300, 330]);
});

test('a job at midnight fires at midnight', async () => {
  const { tickAt, slots } = withJob({ schedule: '0 0 * * *' }, '2026-01-06T23:59:00Z');
  await tickAt('2026-01-06T23:59:59Z', '2026-01-07T00:00:00Z');
  expect(slots()).toEqual(['01-07T00:00 passed']);
});

test.each([
  ['0 0 13 * 5', ['2026-01-09', '2026-01-13', '2026-01-16']],
  ['0 0 29 2 *', ['2028-02-29', '2032-02-29', '2036-02-29']],
])('"%s" is next due on %j', async (schedule, days) => {
  const { json } = cli(folder(settings({ jobs: { work: { schedule, run: 'true' } } })));
  const times = await json('--now', '2026-01-07T12:00:00Z', 'job', 'next', 'work', '--count', '3');
  expect(times).toEqual(days.map((day) => `${day}T00:00:00.000Z`));
});

test.each(['0 0 30 2 *', '0 0 31 4,6 *'])('"%s" is refused at load, with the name of its job', (schedule) => {
  expect(() => parseConfig(`jobs:\n  never: { schedule: "${schedule}", run: x }`)).toThrow(
    'steward.yaml:2: jobs.never.schedule can never fire',
  );
});

test.each([
  ['skip', { running: 1, skipped: 10 }, 1],
  ['queue', { running: 1, waiting: 1, skipped: 9 }, 2],
])('with overlap: %s, a job that takes ten periods leaves %j', async (overlap, counts, passed) => {
  const held = latch();
  const job = { schedule: '* * * * *', run: held.wait, reads: [held.path], overlap };
  const session = withJob(job, '2026-01-07T12:00:01Z');
  const states = () => slotsOf(session.store, 'work').map(({ state }) => state);
  await upInProcess(session);
  for (let minute = 1; minute <= 11; minute += 1) {
    session.clock.sleep(MINUTE);
    ringDoorbell(session.workspace.doorbell);
    await expect.poll(states).toHaveLength(minute);
  }
  expect(states().reduce((tally, state) => Object.assign(tally, { [state]: (tally[state] ?? 0) + 1 }), {})).toEqual(
    counts,
  );
  held.release();
  await expect.poll(() => states().filter((state) => state === 'passed')).toHaveLength(passed);
});

test('an overdue job is a problem, and the report counts its missed slots', async () => {
  const session = withJob({ schedule: '@daily' }, '2026-01-07T12:00:00Z');
  await session.tickAt();
  session.clock.sleep(3 * DAY + SECOND);
  const { problems } = await cli(session.root).json('--now', '2026-01-10T12:00:00Z', 'status');
  expect(problems).toEqual([expect.stringContaining('The job work was due at 2026-01-08 00:00, and has not run')]);
  expect((await runNight(session)).report.markdown).toContain('Two slots of work were missed');
});

test('a job that misses every slot becomes a finding', async () => {
  const { tickAt, store } = withJob({ schedule: '32 2 * * *', catchUp: 'skip' }, '2026-01-06T12:00:00Z');
  await tickAt(...[7, 8, 9].map((day) => `2026-01-0${day}T02:35:00Z`));
  expect(openFindings(store, 'jobs')).toMatchObject([{ key: 'work', class: 'job-overdue' }]);
});

test('a ninth job waits for room, and is marked late if that takes long', async () => {
  const held = latch();
  const job = { schedule: '30 8 * * *', run: held.wait };
  const jobs = Object.fromEntries([...'abcdefghi'].map((name) => [name, job]));
  const session = open(folder(settings({ jobs, sandbox: 'off' })), { clock: manualClock('2026-01-07T08:29:59Z') });
  await runTick(session);
  session.clock.jump(SECOND);
  const ticking = runTick(session);
  await expect.poll(() => attemptsIn(session.store, 'started')).toHaveLength(8);
  expect(slotSummaries(session, 'i')).toEqual(['01-07T08:30 waiting']);
  session.clock.jump(MINUTE);
  held.release();
  await ticking;
  expect(slotSummaries(session, 'a')).toEqual(['01-07T08:30 passed']);
  expect(slotSummaries(session, 'i')).toEqual(['01-07T08:30 passed late']);
});
