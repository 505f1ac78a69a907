import { expect, test } from 'vitest';
import { servicesFor } from '../../app/services.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import { reportDay } from '../../orchestrator/night/report.js';
import { attemptsIn } from '../../store/attempts.js';
import { addChange, addCheckback } from '../../store/changes.js';
import { getReport } from '../../store/reports.js';
import { cli } from '../support/cli.js';
import { beads, folder, repository, write } from '../support/files.js';
import { commission, manualClock, open, runNight } from '../support/session.js';
import { latch } from '../support/unattended.js';

const ZONE = { timezone: 'America/Denver' };

async function dayReport(session, day) {
  const { report } = await reportDay(
    session,
    Date.parse(`${day}T12:00:00-07:00`),
    servicesFor(session).narrator,
    NO_PROGRESS,
    new AbortController().signal,
  );
  return getReport(session.store, report);
}

test('a day follows the workspace’s time zone, and keeps its figures after the backlog changes', async () => {
  const session = open(folder({ 'beads.jsonl': beads([{}, {}, { created_at: '2026-01-06T00:00:00Z' }]) }), {
    ...ZONE,
    clock: manualClock('2026-01-08T02:00:00Z'),
  });
  commission(session, 'echo Notes', { title: 'Draft the notes', kind: 'document' });
  await runNight(session);
  session.clock.advance(3 * DAY);
  await runNight(session);

  const day = await dayReport(session, '2026-01-07');
  expect(day).toMatchObject({
    kind: 'day',
    title: 'Day report, Wednesday 7 January 2026',
    headline: '“Draft the notes” passed the gate.',
  });
  expect(day.markdown).toContain('Two of your three open items have gone quiet');
  expect((await dayReport(session, '2026-01-08')).headline).toBe('Steward has no record of this day.');
  expect((await dayReport(session, '2026-01-10')).markdown).toMatch(
    /Three of your three open items.+up from 2 before this day/,
  );
  expect((await dayReport(session, '2026-01-07')).id).toBe(day.id);
});

test('a change in a day report is still in the next night report', async () => {
  const session = open(folder({ 'TODO.md': '- [ ] A task' }), ZONE);
  await runNight(session);
  addChange(session.store, 'Raised the limit', 'Fewer stalls', { kind: 'stated', check: null });
  expect((await dayReport(session, '2026-01-07')).markdown).toContain('Raised the limit');
  expect((await runNight(session)).report.details).toContain('Raised the limit');
});

test('a night that crosses midnight is marked in the night report and in both day reports', async () => {
  const session = open(repository(), { ...ZONE, sandbox: 'off', clock: manualClock('2026-01-07T23:30:00-07:00') });
  const held = latch();
  commission(session, `${held.wait}; echo Done`, { title: 'The long one', kind: 'document' });
  const night = runNight(session);
  await expect.poll(() => attemptsIn(session.store, 'started').length).toBe(1);
  session.clock.jump(HOUR);
  held.release();
  const { report } = await night;

  const before = await dayReport(session, '2026-01-07');
  const after = await dayReport(session, '2026-01-08');
  for (const { markdown } of [report, before, after])
    expect(markdown).toContain(
      'This crosses midnight: it began at 23:30 on Wednesday 7 January 2026, and ended at 00:30 on Thursday 8 January 2026.',
    );
  expect(before.markdown).toContain(`only its hours before that belong here. [${report.id}]`);
  expect(after.markdown).toContain(`only its hours after that belong here. [${report.id}]`);
});

test('a past day shows a verdict as it was then, and marks what was learned later', async () => {
  const session = open(folder(), { ...ZONE, sandbox: 'off' });
  const flag = folder();
  const id = commission(session, `cat ${flag}/text`, { title: 'Fetch the text', kind: 'document' });
  const change = addChange(session.store, 'Raised the limit', 'Fewer stalls', { kind: 'stated', check: 'true' });
  await runNight(session);
  session.clock.advance(3 * DAY);
  write(flag, { text: 'Here' });
  await cli(session.root).json('commission', 'retry', id);
  addCheckback(session.store, change, 3, { result: 'holds', method: 'It ran the check.', limit: 'No more than that.' });
  await runNight(session);

  const { markdown, headline } = await dayReport(session, '2026-01-07');
  expect(headline).toBe('The one commission did not pass.');
  expect(markdown).toContain('**Known since.** It was run again, and passed.');
  expect(markdown).toMatch(/found after this day[\s\S]+\| Fewer stalls \| holds \| 2026-01-21 \|/);
  expect((await dayReport(session, '2026-01-10')).markdown).toMatch(
    /it holds\. It ran the check\.\s+\*\*Limit\.\*\* No more than that/,
  );
});
