import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { reportPath } from '../../reports/render/files.js';
import { secondsToSay } from '../../reports/render/narration-script.js';
import { countUnread, getReport, listReports } from '../../store/reports.js';
import { commit, read, repository, write } from '../support/files.js';
import { commission, events, open, runNight } from '../support/session.js';

const HEALTH = { every: 7 * DAY, timeout: 60_000, bisect: 60_000 };
const FILES = {
  'steward.yaml': 'timezone: UTC\nsources: [{ path: TODO.md }]\nchecks: { test: grep -q 42 answer }\n',
  'TODO.md': '- [ ] Renew the domain ➕ 2026-01-07\n',
  answer: '42\n',
};

const project = (files = {}, settings = { health: HEALTH }) =>
  open(repository({ ...FILES, ...files }, '2025-12-01T00:00:00Z'), settings);

async function nextNight(session) {
  session.clock.advance(DAY);
  return (await runNight(session)).report;
}

const dayReports = ({ store }) => listReports(store).filter(({ kind }) => kind === 'day');

test('a night with no news is all clear in a few words, and what was examined is one link away', async () => {
  const session = project();
  await runNight(session);
  const { id, summary, markdown, script } = await nextNight(session);

  expect(summary).toEqual(['No news. All clear: the checks pass, and nothing needs you.']);
  expect(markdown.split(/\s+/).length).toBeLessThanOrEqual(80);
  expect(secondsToSay(script)).toBeLessThanOrEqual(30);
  expect(markdown).toContain(`[What was examined](/reports/${id}/details)`);
  expect(read(reportPath(session.workspace, id, 'details'))).toContain('| silence | 1 | 0 | 0 |');
});

test('with no checks run, a night with no news is not all clear', async () => {
  const session = project({}, {});
  await runNight(session);

  expect((await nextNight(session)).summary).toEqual([
    'No news. The checks were not run, so this is not an all-clear.',
  ]);
});

test('a red base opens the report once, and then gets a clause, as does its card', async () => {
  const session = project();
  await runNight(session);
  commit(session.root, 'Lower the answer', { answer: '41\n' }, '2026-01-08T09:00:00Z');
  const first = await nextNight(session);
  const second = await nextNight(session);

  expect(first.summary[0]).toMatch(/^Main is red: .*The first bad commit is \w{7}, “Lower the answer”/);
  expect(first.markdown).toContain('## Needs you');
  expect(second.summary).toEqual(['As before, main is still red and one question waits for you.', 'No news.']);
  expect(second.markdown).not.toContain('## Needs you');
});

test('a source that stays unreadable keeps a clause on every night, and is news again if it breaks anew', async () => {
  const session = project({ 'steward.yaml': 'sources: [{ path: beads.jsonl }]\n', 'beads.jsonl': '{' }, {});
  const headline = 'Steward could not read beads.jsonl, so what follows may be out of date.';
  expect((await runNight(session)).report.headline).toBe(headline);
  await nextNight(session);
  expect((await nextNight(session)).summary.at(-1)).toBe('As before, beads.jsonl cannot be read.');

  write(session.root, { 'beads.jsonl': '' });
  await nextNight(session);
  write(session.root, { 'beads.jsonl': '{' });
  expect((await nextNight(session)).headline).toBe(headline);
});

test('a day that had news gets one report, with no notice and nothing more to read or hear', async () => {
  const session = project({}, {});
  commission(session, 'echo 1 > new', { title: 'Add a file', checks: ['true'] });
  await runNight(session);
  await runNight(session);
  expect(dayReports(session)).toEqual([]);

  await nextNight(session);
  await nextNight(session);
  const [day, ...others] = dayReports(session);

  expect(others).toEqual([]);
  expect(day).toMatchObject({ title: 'Day report, Wednesday 7 January 2026', toldAt: null, seconds: null });
  expect(getReport(session.store, day.id).markdown).toContain('Add a file');
  expect(countUnread(session.store)).toBe(events(session, 'night.finished').length);
});
