import { expect, test } from 'vitest';
import { HOUR } from '../../core/time/duration.js';
import { cli } from '../support/cli.js';
import { beads, folder, write } from '../support/files.js';
import { provider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { events, runNight } from '../support/session.js';

const VOICE_OFF = { 'steward.yaml': 'voice: { engine: off }' };
const times = (n, row) => Array.from({ length: n }, () => row);

test('a backlog with 288 quiet items is counted, fully accounted for, and not asked about twice', async () => {
  const quiet = [
    ...times(28, { notes: 'Shipped in v2.1' }),
    ...times(49, { notes: 'Waiting on your decision' }),
    ...times(211, {}),
  ].map((row, n) => ({ ...row, priority: n % 5, ...(n >= 164 && { updated_at: '2026-01-02T00:00:00Z' }) }));
  const rows = [...quiet, ...times(131, { updated_at: '2026-01-07T08:00:00Z' }), ...times(95, { status: 'closed' })];
  const { json, run } = cli(folder({ ...VOICE_OFF, '.beads/issues.jsonl': beads(rows) }));
  const at = (day, ...args) => json('--now', `2026-01-0${day}T12:00:00Z`, ...args);

  await at(7, 'night');
  expect(await json('item', 'list', '--state', 'all')).toHaveLength(514);
  expect(await json('item', 'list')).toHaveLength(419);
  const findings = await at(7, 'finding', 'list');
  const cards = await json('card', 'list');
  const where = (key, value) => findings.filter((finding) => finding[key] === value);
  expect(['looks-finished', 'waiting-on-author', 'stalled'].map((name) => where('class', name).length)).toEqual([
    28, 49, 211,
  ]);
  expect(where('upperBound', true)).toHaveLength(164);
  expect(cards.length).toBeLessThanOrEqual(7);
  expect(cards.map(({ question }) => question)).toContain('Close these 28 items that look finished?');
  const onCards = cards.flatMap((card) => card.rows.map(({ item }) => item));
  expect(onCards.toSorted()).toEqual(
    where('state', 'carded')
      .map(({ item }) => item)
      .sort(),
  );
  expect(onCards.length + where('state', 'queued').length).toBe(288);
  expect((await run('report', 'show')).stdout).toContain('288 of your 419 open items');
  expect((await run('report', 'show', '--details')).stdout).toMatch(/164 of the quiet[\s\S]+upper bounds/);

  await at(8, 'night');
  const ids = (list) => list.map(({ id }) => id).sort();
  expect(ids(await at(8, 'finding', 'list'))).toEqual(ids(findings));
  expect(ids(await json('card', 'list', '--all'))).toEqual(ids(cards));
});

test('the newest answer is still shown after fifty duplicate comments', async () => {
  const reminder = (n) => ({
    text: 'Waiting on your decision',
    created_at: new Date(Date.parse('2026-01-03') + n * 60_000).toISOString(),
  });
  const comments = Array.from({ length: 50 }, (_, n) => reminder(n));
  const row = { labels: ['needs-decision'] };
  const root = folder({ ...VOICE_OFF, 'beads.jsonl': beads([{ ...row, created_at: '2025-12-01T00:00:00Z' }]) });
  const { json, run } = cli(root);
  await json('--now', '2026-01-02', 'sweep');
  await json('--now', '2026-01-02', 'card', 'answer', '1', 'Use the blue one');
  write(root, { 'beads.jsonl': beads([{ ...row, comments }]) });
  await json('--now', '2026-01-20', 'sweep');

  const { stdout } = await run('item', 'show', 'b-1');
  expect(stdout).toMatch(/\(50 times\)\n.*Use the blue one/);
  expect(await json('finding', 'list')).toMatchObject([{ class: 'stalled' }]);
});

test('an event at 02:00 UTC belongs to the day before in a workspace seven hours behind', async () => {
  const { json } = cli(folder({ 'steward.yaml': `${VOICE_OFF['steward.yaml']}\ntimezone: America/Denver` }));
  const { report } = await json('--now', '2026-01-07T02:00:00Z', 'night');
  expect(report.title).toBe('Night report, Tuesday 6 January 2026');
  expect((await json('log'))[0]).toMatchObject({ at: expect.stringMatching(/^2026-01-07T02:00/), day: '2026-01-06' });
  expect(await json('log', '--since', '2026-01-07')).toEqual([]);
});

test('eight hours with nothing to do start nothing, and end in a short report', async () => {
  const server = await provider();
  const files = { 'beads.jsonl': beads(times(3, { updated_at: '2026-01-07T08:00:00Z' })) };
  const session = openWithSeats({ main: server.seat() }, { orchestrator: {} }, files);
  const calls = () => server.requests.length + server.proofs.length;
  await runNight(session);
  session.clock.advance(8 * HOUR);
  const before = calls();
  const { report } = await runNight(session);
  expect(calls()).toBe(before);
  expect(report.headline).toBe('No news.');
  expect(report.details).toContain('Steward examined 3 open items');
  expect(report.markdown.match(/^## .*/gm)).toEqual(['## The short version']);
  expect(events(session, 'attempt.queued')).toEqual([]);
});

test('a folder of notes with no tracker is not an all-clear, and the output says what to add', async () => {
  const { run } = cli(
    folder({ ...VOICE_OFF, 'ideas.md': '# Ideas\n\nA boat, perhaps.\n', 'diary/monday.txt': 'Rain.' }),
  );
  const { exit, stdout } = await run('night');
  expect(exit).toBe(0);
  expect(stdout.replace(/\s+/g, ' ')).toMatch(
    /Nothing was examined, so this is not an all-clear\..*TODO\.md.*steward import PATH/,
  );
  expect((await run('status')).stdout).toContain('examined nothing');
});
