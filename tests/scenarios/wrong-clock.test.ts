import { describe, expect, test } from 'vitest';
import * as changes from '../../app/usecases/changes.js';
import { applyRetention } from '../../app/usecases/upkeep.js';
import { DAY, HOUR, MINUTE } from '../../core/time/duration.js';
import { latestWindow } from '../../core/time/time-of-day.js';
import { Scheduler } from '../../jobs/schedule/scheduler.js';
import { seatConfigHash } from '../../orchestrator/budget/usage.js';
import { nightDue } from '../../orchestrator/night/due.js';
import { findExpired } from '../../orchestrator/night/retention.js';
import { HeldLease, liveLease } from '../../orchestrator/runtime/lease.js';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { addItem } from '../../registry/items.js';
import { Outbox, queueNotice } from '../../reports/delivery/outbox.js';
import { putCooldown } from '../../store/cooldowns.js';
import { eventsMatching, record } from '../../store/events.js';
import { putFigures } from '../../store/figures.js';
import { openFindings, snoozeFinding } from '../../store/findings.js';
import { drillsDue } from '../../store/guards.js';
import { grantMandate, liveMandate } from '../../store/mandates.js';
import { pendingNotices, updateNotice } from '../../store/notices.js';
import { markNarrated } from '../../store/reports.js';
import { endSlot, openSlots, slotsOf } from '../../store/slots.js';
import { cli } from '../support/cli.js';
import { folder, git, repository } from '../support/files.js';
import { openFolderWithSeats } from '../support/seats.js';
import { fakeService } from '../support/servers.js';
import { commission, events, manualClock, open, runNight, runSweep, runTick } from '../support/session.js';
import { EVERY_SECOND, settings, upInProcess } from '../support/unattended.js';

const YEAR = 365 * DAY;
const DAILY = { jobs: { daily: { schedule: '30 2 * * *', run: 'true' } }, timezone: 'UTC', sandbox: 'off' };

/** A workspace that has ticked once, at noon on Wednesday 7 January 2026. */
async function started(keys = {}, per = 'week') {
  const seat = { provider: 'openai', baseUrl: 'http://127.0.0.1:9/v1', model: 'm', budgets: [{ tokens: 1e6, per }] };
  const session = openFolderWithSeats({ main: seat }, { ...DAILY, ...keys });
  await runTick(session);
  return {
    ...session,
    async tickAfter(ms) {
      session.clock.sleep(ms);
      await runTick(session);
    },
    ran: () =>
      slotsOf(session.store, 'daily')
        .filter(({ state }) => state === 'passed')
        .map(({ at }) => new Date(at).toISOString().slice(0, 10)),
    problems: () => problemsIn(session.store, session.config),
  };
}

describe('a clock that goes a year ahead and comes back', () => {
  test('leaves the job to run the next day, and again on the day that the wrong clock showed', async () => {
    const { tickAfter, ran } = await started();
    await tickAfter(YEAR);
    await tickAfter(-YEAR + DAY);
    expect(ran()).toEqual(['2027-01-07', '2026-01-08']);
    await tickAfter(YEAR - DAY);
    expect(ran()).toEqual(['2027-01-07', '2026-01-08', '2027-01-07']);
  });

  test('leaves no finding about the slots that only seemed to be missed', async () => {
    const { store, tickAfter } = await started();
    await tickAfter(YEAR);
    await tickAfter(-YEAR);
    expect(openFindings(store, 'jobs')).toEqual([]);
  });

  test('is listed by status at once and for a day, and is told once, in a notice and in the report', async () => {
    const { url, requests } = await fakeService();
    const session = await started({ notify: [{ type: 'webhook', url }] });
    const said = 'The clock jumped back, from 2027-01-07 12:00 to 2026-01-07 12:00';
    await session.tickAfter(YEAR);
    session.clock.sleep(-YEAR);
    expect(session.problems()).toEqual([expect.stringContaining(said)]);
    const { report } = await runNight(session);
    expect(report.markdown).toContain(said);
    expect(session.problems()).toEqual([expect.stringContaining(said)]);
    await session.tickAfter(DAY);
    expect(session.problems()).toEqual([]);
    expect(requests.filter(({ body }) => body.title === 'The clock jumped')).toHaveLength(1);
  });

  test('leaves each event in the log as it was recorded', async () => {
    const { store, clock, tickAfter } = await started();
    await tickAfter(YEAR);
    await tickAfter(-YEAR);
    const taken = eventsMatching(store, { from: 0, to: 1e6, ids: [], types: ['lease.taken'] }, 3);
    expect(taken.map(({ at }) => at - clock.now())).toEqual([0, YEAR, 0]);
  });

  test.each([
    ['5h', 5 * HOUR],
    ['week', 7 * DAY],
  ])('counts what was spent meanwhile in the present %s window, and in no later one', async (per, length) => {
    const { clock, spend, seatUsage, tickAfter } = await started({}, per);
    spend('main', 200_000);
    clock.sleep(YEAR);
    spend('main', 300_000);
    await tickAfter(-YEAR + HOUR);
    expect(seatUsage('main').percent).toBe(50);
    await tickAfter(length);
    expect(seatUsage('main').percent).toBe(0);
    await tickAfter(YEAR - length - HOUR);
    expect(seatUsage('main').percent).toBe(0);
  });

  test('leaves a cooldown, a provider’s figure, a snooze and a mandate the time that they had left', async () => {
    const session = await started();
    const { store, clock, config } = session;
    addItem(store, 'Quiet');
    clock.sleep(YEAR);
    await runSweep(session);
    const until = clock.now() + HOUR;
    putCooldown(store, 'main', seatConfigHash(config.seats.main), { kind: 'spent', cause: 'out', until });
    putFigures(store, 'main', [{ spanMs: 5 * HOUR, family: null, percent: 99, resetsAt: until, overage: false }]);
    snoozeFinding(store, openFindings(store, 'silence')[0].id, until);
    grantMandate(store, ['findings'], until);
    await session.tickAfter(-YEAR);
    expect(session.seatUsage('main')).toMatchObject({ rest: { until: until - YEAR }, resetsAt: until - YEAR });
    expect(openFindings(store, 'silence')[0].snoozedUntil).toBe(until - YEAR);
    expect(liveMandate(store).until).toBe(until - YEAR);
  });

  test('leaves a mandate from before the jump as it was', async () => {
    const { store, clock, tickAfter } = await started();
    const { until } = grantMandate(store, ['findings'], clock.now() + 3 * DAY);
    await tickAfter(YEAR);
    await tickAfter(-YEAR);
    expect(liveMandate(store).until).toBe(until);
  });

  test('makes the check-backs and the drills again when they are really due', async () => {
    const session = await started();
    const { store, clock } = session;
    const checkbacks = () => changes.list(session)[0].checkbacks.map(({ days }) => days);
    changes.add(session, 'A change', 'To hold', null);
    clock.sleep(YEAR);
    await runSweep(session);
    record(store, { type: 'drill.ran', name: 'false-claim', result: 'pass', detail: '' });
    expect(checkbacks()).toEqual([3, 14]);
    await session.tickAfter(-YEAR + 8 * DAY);
    await runSweep(session);
    expect(checkbacks()).toEqual([3]);
    clock.sleep(7 * DAY);
    expect(drillsDue(store, 7 * DAY)).toContain('false-claim');
  });

  test('under up, leaves a job that runs every second and the next night to run', async () => {
    const jobs = { often: { schedule: EVERY_SECOND, run: 'true' } };
    const root = folder(settings({ ...DAILY, jobs, night: { from: '21:00', to: '05:00' } }));
    const session = open(root, { clock: manualClock('2026-01-06T20:00:00Z') });
    const { clock, store } = session;
    const ranNow = () => slotsOf(store, 'often').some(({ at, state }) => at === clock.now() && state === 'passed');
    await upInProcess(session);
    clock.sleep(YEAR);
    await expect.poll(() => events(session, 'night.finished')).toHaveLength(1);
    await expect.poll(ranNow).toBe(true);
    expect(slotsOf(store, 'often').length).toBeLessThan(200);

    clock.sleep(-YEAR + HOUR);
    await expect.poll(() => events(session, 'night.finished')).toHaveLength(2);
    await expect.poll(ranNow).toBe(true);
  });

  test('does not leave the lease with a holder that hangs', () => {
    const { store, clock } = open();
    clock.sleep(YEAR);
    const hung = HeldLease.take(store, 'up');
    clock.sleep(-YEAR);
    expect(liveLease(store)).toBeNull();
    hung.keep();
    expect(liveLease(store)).not.toBeNull();
    hung.release();
  });

  test('given with --now, leaves the job to run', async () => {
    const { json } = cli(folder(settings({ ...DAILY, redis: 'off' })));
    for (const now of ['2026-01-07T12:00Z', '2027-01-07T12:00Z']) await json('tick', '--now', now);
    expect((await json('tick', '--now', '2026-01-08T12:00Z')).slots).toHaveLength(1);
  });
});

describe('a clock that goes back and returns', () => {
  test.each([YEAR, 3 * DAY])('by %i ms runs no slot twice, and forgets no charge or deadline', async (back) => {
    const { store, clock, spend, seatUsage, tickAfter, ran } = await started({}, 'day');
    await tickAfter(DAY);
    spend('main', 200_000);
    const { until } = grantMandate(store, ['findings'], clock.now() + HOUR);
    await tickAfter(-back);
    expect(seatUsage('main').percent).toBe(20);
    spend('main', 300_000);
    await tickAfter(back + MINUTE);
    expect(seatUsage('main').percent).toBe(50);
    expect(liveMandate(store).until).toBe(until);
    expect(ran()).toEqual(['2026-01-08']);
    await tickAfter(DAY);
    expect(seatUsage('main').percent).toBe(0);
    expect(ran()).toEqual(['2026-01-08', '2026-01-09']);
  });

  test('forgets no charge from a further small step back', async () => {
    const { spend, seatUsage, tickAfter } = await started({}, 'day');
    await tickAfter(-YEAR);
    await tickAfter(-HOUR);
    spend('main', 300_000);
    await tickAfter(YEAR + HOUR + MINUTE);
    expect(seatUsage('main').percent).toBe(30);
  });

  test('leaves a time empty that was corrected and then cleared', async () => {
    const { store, clock, tickAfter } = await started();
    const knownSince = store.db.prepare('SELECT spend_known_since FROM workspace').pluck();
    store.db.prepare('UPDATE workspace SET spend_known_since = ?').run(clock.now());
    await tickAfter(-YEAR);
    store.db.exec('UPDATE workspace SET spend_known_since = NULL');
    await tickAfter(YEAR + MINUTE);
    expect(events({ store }, 'clock.jumped')).toHaveLength(2);
    expect(knownSince.get()).toBeNull();
  });

  test('runs the jobs meanwhile', async () => {
    const { tickAfter, ran } = await started();
    for (const ms of [-YEAR, DAY, YEAR, DAY]) await tickAfter(ms);
    expect(ran()).toEqual(['2025-01-08', '2026-01-09']);
  });

  test('by less than three hours is waited out', async () => {
    const session = await started();
    for (const ms of [15 * HOUR, -2 * HOUR, 2 * HOUR]) await session.tickAfter(ms);
    expect(session.ran()).toEqual(['2026-01-08']);
    expect(events(session, 'clock.jumped')).toEqual([]);
  });
});

describe('a clock that comes back to about where it left', () => {
  const ROUND_TRIPS = [
    ['a year ahead, and back a little early', [YEAR, -YEAR - 2 * MINUTE]],
    ['five hours ahead, and back a little early', [5 * HOUR, -5 * HOUR - 2 * MINUTE]],
    ['ahead twice, and back a little early', [YEAR, YEAR, -2 * YEAR - 2 * MINUTE]],
    ['a year back, and returning a little early', [-YEAR, YEAR - 2 * MINUTE]],
    ['a year back, and returning a little late', [-YEAR, YEAR + 2 * MINUTE]],
    ['a year back, and returning a day early', [-YEAR, YEAR - DAY, DAY]],
    ['back twice, and returning at once', [-YEAR, -YEAR, 2 * YEAR]],
    ['back twice, and returning by the same way', [-DAY, -YEAR, YEAR, DAY]],
  ];

  /** Two days of an hourly job and of nights, until 01:00:30. Each step has a new scheduler, as after a restart. */
  function afterTwoDays() {
    const jobs = { hourly: { schedule: '0 * * * *', run: 'true', catchUp: 'all' } };
    const root = folder(settings({ ...DAILY, jobs, night: { from: '01:00', to: '06:00' } }));
    const session = open(root, { clock: manualClock('2026-01-06T01:00:30Z') });
    const { store, clock, config } = session;
    const [slots, nights] = [[], []];
    const step = (ms) => {
      clock.sleep(ms);
      new Scheduler(store).fire(config);
      for (const { id, at } of openSlots(store)) {
        slots.push(at);
        endSlot(store, id, 'passed', null);
      }
      const window = latestWindow(config.night, clock.now(), 'UTC');
      if (!nightDue(store, window, config.night.catchUp)) return;
      nights.push(window.from);
      record(store, { type: 'night.finished', generation: 1 });
    };
    for (const ms of [0, ...Array(48).fill(HOUR)]) step(ms);
    return { ...session, step, slots, nights };
  }

  test.each([
    ...ROUND_TRIPS,
    ['a year back, and returning in three steps', [-YEAR, YEAR / 2, YEAR / 2 - 5 * HOUR, 5 * HOUR]],
    ['five hours back, and running on', [-5 * HOUR, ...Array(5).fill(HOUR)]],
  ])('%s, repeats no slot or night, and runs the next', (_, jumps) => {
    const { clock, step, slots, nights } = afterTwoDays();
    const left = clock.now();
    for (const ms of jumps) step(ms);
    step(3 * MINUTE);
    expect(slots).toEqual([...new Set(slots)]);
    expect(nights).toEqual([...new Set(nights)]);
    step(left + DAY - clock.now());
    expect([slots.at(-1), nights.at(-1)]).toEqual([left + DAY - 30_000, left + DAY - 30_000]);
  });

  test.each(ROUND_TRIPS.filter(([name]) => !name.startsWith('five')))('%s, leaves a mandate as it was', (_, jumps) => {
    const { store, clock, step } = afterTwoDays();
    const { until } = grantMandate(store, ['findings'], clock.now() + 3 * DAY);
    for (const ms of jumps) step(ms);
    expect(liveMandate(store)?.until).toBe(until);
    expect(events({ store }, 'clock.jumped').length).toBeLessThanOrEqual(jumps.length);
  });

  test('says why a slot was skipped', () => {
    const { store, step } = afterTwoDays();
    for (const ms of [-5 * HOUR, HOUR]) step(ms);
    const note = 'the clock has jumped, and this time already came as slot-44';
    expect(slotsOf(store, 'hourly', 1)).toMatchObject([{ state: 'skipped', note }]);
  });
});

test('a machine that was off for months catches up, with fresh budgets and no problem', async () => {
  const { spend, seatUsage, tickAfter, ran, problems } = await started();
  spend('main', 960_000);
  await tickAfter(120 * DAY);
  expect(ran()).toEqual(['2026-05-07']);
  expect(seatUsage('main').percent).toBe(0);
  expect(problems()).toEqual([]);
});

test('a clock that is a year ahead prunes nothing, and what is really old is pruned once Steward has seen it age', async () => {
  const session = open(repository());
  const { root, store, clock, config } = session;
  commission(session, 'echo x > a', { title: 'merged', checks: ['true'] });
  const { report } = await runNight(session);
  markNarrated(store, { report: report.id, corrections: 0 }, 1);
  git(root, 'merge', 'steward/1-merged');
  clock.sleep(YEAR);
  expect(await applyRetention(session, false)).toMatchObject({ audio: [], branches: [] });
  await runNight(session);
  expect(events(session, 'retention.ran')).toEqual([]);

  for (let day = 0; day <= 90; day += 1) {
    clock.sleep(DAY);
    addItem(store, 'Some use');
  }
  expect(await findExpired(store, config)).toEqual({ audio: [report.id], branches: ['steward/1-merged'] });
});

test('a clock that is a year ahead gives up no notice', async () => {
  const { url } = await fakeService(500, 500, 500);
  const { root, store, clock, config } = open(folder(settings({ notify: [{ type: 'webhook', url }] })));
  queueNotice(store, config.notify, { subject: 'test', title: 'Title', body: 'Body' });
  updateNotice(store, { id: 'notice-1', state: 'pending', tries: 9, fault: 'down' });
  clock.sleep(YEAR);
  await new Outbox(store, root).flush(config, new AbortController().signal);
  expect(pendingNotices(store)).toHaveLength(1);
});
