import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadConfig } from '../../core/config/load.js';
import { HOUR, MINUTE } from '../../core/time/duration.js';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { listReports } from '../../store/reports.js';
import { cli } from '../support/cli.js';
import { folder } from '../support/files.js';
import { sleeper } from '../support/programs.js';
import { commission, events, manualClock, open, outcomeOf, runNight, runTick } from '../support/session.js';
import { settings, upInProcess } from '../support/unattended.js';

const DOCUMENT = { kind: 'document' };

/** A Steward that is up at 20:00, an hour before its night, with one commission waiting. */
async function upBeforeNight(night = {}) {
  const root = folder({ ...settings({ night, redis: 'off' }), 'TODO.md': '- [ ] One' });
  const session = open(root, { clock: manualClock('2026-01-06T20:00:00Z') });
  const id = commission(session, 'echo done', DOCUMENT);
  const stop = await upInProcess(session);
  const waitForNights = (n) => expect.poll(() => events(session, 'night.finished')).toHaveLength(n);
  return { ...session, stop, waitForNights, state: () => outcomeOf(session, id).state };
}

test('work waits for the window, and the night then runs once, even across a restart', async () => {
  const session = await upBeforeNight();
  await runTick(session);
  expect(session.state()).toBe('queued');
  session.clock.sleep(HOUR);
  await session.waitForNights(1);
  expect(session.state()).toBe('passed');

  await session.stop();
  await upInProcess(session);
  await runTick(session);
  expect(events(session, 'night.started')).toHaveLength(1);
});

test('work added after the night’s report gets a second report when the window closes', async () => {
  const session = await upBeforeNight();
  session.clock.sleep(HOUR);
  await session.waitForNights(1);
  const id = commission(session, 'echo more', { ...DOCUMENT, title: 'An afterthought' });
  await expect.poll(() => outcomeOf(session, id).state).toBe('passed');
  session.clock.sleep(8 * HOUR + 30 * MINUTE);
  await session.waitForNights(2);
  expect(listReports(session.store)[0].headline).toBe('“An afterthought” passed the gate.');
});

test.each([
  ['report', 'queued'],
  ['work', 'passed'],
])(
  'with catchUp: %s, a night that the machine slept through leaves its work %s, and its report says first that it is late',
  async (catchUp, state) => {
    const session = await upBeforeNight({ catchUp });
    session.clock.sleep(11 * HOUR);
    await session.waitForNights(1);
    expect(session.state()).toBe(state);
    expect(listReports(session.store)[0].headline).toMatch(
      /^This report is late: the night should have ended at 05:30/,
    );
  },
);

test('when its time is up, a night postpones running work and still reports, and the second time it asks the author', async () => {
  const session = open();
  const { run, sleeping } = sleeper();
  const id = commission(session, run, DOCUMENT);
  const night = runNight(session, { until: session.clock.now() + HOUR });
  await expect.poll(sleeping).toHaveLength(1);
  session.clock.sleep(HOUR);
  expect((await night).report.markdown).toContain('One commission must wait for the next night');
  expect(outcomeOf(session, id).state).toBe('queued');
  expect(sleeping()).toEqual([]);

  const next = runNight(session, { until: session.clock.now() + HOUR });
  await expect.poll(sleeping).toHaveLength(1);
  session.clock.sleep(HOUR);
  expect((await next).report.markdown).toContain('The end of the night has cut it off two times');
  expect(outcomeOf(session, id).state).toBe('waiting');
});

test('a dry run says what a night would do, and does none of it', async () => {
  const root = folder({ ...settings(), 'TODO.md': '- [ ] One' });
  const { json } = cli(root);
  expect(await json('night', '--dry-run')).toMatchObject({ sources: ['TODO.md'], commissions: [] });
  expect(readdirSync(root).sort()).toEqual(['TODO.md', 'steward.yaml']);
  await json('commission', 'add', 'Notes', '--run', 'echo done');
  const before = await json('log');
  expect(await json('night', '--dry-run', '--until', '6am')).toMatchObject({
    until: expect.stringContaining('T06:00:00'),
    commissions: [{ title: 'Notes', heldBy: null }],
  });
  expect(await json('log')).toEqual(before);
});

test('work that no worker takes is a problem after a minute', async () => {
  const session = open(folder(settings()), { concurrency: 0, night: loadConfig(folder()).night });
  commission(session, 'echo done', { ...DOCUMENT, urgent: true });
  await upInProcess(session);
  session.clock.advance(MINUTE);
  await expect
    .poll(() => problemsIn(session.store, session.config))
    .toEqual([expect.stringContaining('only a "steward worker" can')]);
});
