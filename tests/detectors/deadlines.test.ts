import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../core/time/duration.js';
import { deadlineNews } from '../../reports/sections/deadlines.js';
import { openCards } from '../../store/cards.js';
import { openFindings } from '../../store/findings.js';
import { getItem } from '../../store/items.js';
import { beads, folder, write } from '../support/files.js';
import { findingsAfterSweep, openWithSettings, times } from '../support/findings.js';
import { newsOfNight, textsOf } from '../support/history.js';
import { answer } from '../support/rulings.js';
import { open } from '../support/session.js';

// The clock starts at noon UTC on Wednesday 7 January 2026.
const inUtc = (files) => open(folder(files), { timezone: 'UTC' });
const classesOf = (findings) => findings.map((finding) => finding.class);
const itemsOf = (findings) => findings.map(({ item }) => item);
const issue = { number: 1, title: 'Pay', state: 'OPEN', milestone: { dueOn: '2026-01-07T00:00:00Z' } };

test.each([
  ['TODO.md', '- [ ] Pay 📅 2026-01-07'],
  ['todo.txt', 'Pay due:2026-01-07'],
  ['beads.jsonl', beads([{ due_at: '2026-01-07T00:00:00-08:00' }])],
  ['backlog/tasks/task-1.md', '---\nid: task-1\ntitle: Pay\ndue_date: 2026-01-07\n---\n'],
  ['issues.json', JSON.stringify([issue])],
  ['jira.csv', 'Summary,Status,Due date\nPay,To Do,07/Jan/26 12:00 AM'],
  ['linear.csv', 'Title,Status,Due Date\nPay,Todo,2026-01-07T00:00:00.000Z'],
])('a date in %s is due through that day of the workspace’s calendar', async (path, text) => {
  const sources = [{ path: path.split('/')[0] }];
  const session = openWithSettings({ timezone: 'America/Los_Angeles', sources }, { [path]: text });
  session.clock.advance(20 * HOUR - 1);
  expect(classesOf(await findingsAfterSweep(session, 'deadlines'))).toEqual(['due-soon']);
  session.clock.advance(1);
  expect(classesOf(await findingsAfterSweep(session, 'deadlines'))).toEqual(['overdue']);
});

test('a date with a time is overdue from that time', async () => {
  const found = await findingsAfterSweep(inUtc({ 'TODO.md': '- [ ] Call 📅 2026-01-07T10:00' }), 'deadlines');
  expect(found).toMatchObject([{ class: 'overdue', because: 'it was due on Wednesday 7 January at 10:00' }]);
});

test('what is due soon is news and no card', async () => {
  const session = inUtc({ 'TODO.md': '- [ ] Pay 📅 2026-01-10\n- [ ] Later 📅 2026-01-11\n- [x] Paid 📅 2026-01-01' });
  expect(textsOf(await newsOfNight(session, deadlineNews))).toEqual(['“Pay” is due on Saturday 10 January.']);
  expect(openCards(session.store)).toEqual([]);
});

test('a quiet item that falls overdue moves to the overdue card', async () => {
  const session = inUtc({ 'TODO.md': '- [ ] Pay ➕ 2026-01-01 📅 2026-01-07' });
  expect(await findingsAfterSweep(session, 'silence')).toHaveLength(1);
  expect(await findingsAfterSweep(session, 'silence', 1)).toEqual([]);
  expect(openCards(session.store)).toMatchObject([{ question: 'Take up this overdue item?' }]);
});

test.each([
  ['tonight', 2, 2],
  ['keep', 13, 2],
])('after "%s", an overdue item is left alone for a while, and then asked about', async (choice, quiet, more) => {
  const session = inUtc({ 'TODO.md': '- [ ] Pay 📅 2026-01-04' });
  await findingsAfterSweep(session);
  answer(session, openCards(session.store)[0].id, choice);
  await findingsAfterSweep(session, undefined, quiet);
  expect(openCards(session.store)).toEqual([]);
  await findingsAfterSweep(session, undefined, more);
  expect(openCards(session.store)).toHaveLength(1);
});

test('overdue items are news again only when another joins them', async () => {
  const list = (mark) => `- [ ] Pay 📅 2026-01-04\n- [${mark}] Call 📅 2026-01-05\n- [ ] File 📅 2026-01-08`;
  const session = inUtc({ 'TODO.md': list(' ') });
  const [first] = await newsOfNight(session, deadlineNews);
  expect(first.text).toBe('“Call” is overdue: it was due on Monday 5 January. So is “Pay”, due on Sunday 4 January.');
  write(session.root, { 'TODO.md': list('x') });
  session.clock.advance(DAY);
  expect((await newsOfNight(session, deadlineNews))[0]).toMatchObject({ key: first.key, reminder: '“Pay” is overdue' });
  session.clock.advance(DAY);
  const [third] = await newsOfNight(session, deadlineNews);
  expect(third.key).not.toBe(first.key);
  expect(third.text).toBe('“File” is overdue: it was due on Thursday 8 January. One other item is overdue.');
});

test('hundreds of ancient overdue items give one sentence, once, and one card', async () => {
  const session = inUtc({ 'beads.jsonl': beads(times(300, { due_at: '2023-05-01T00:00:00Z' })) });
  expect(textsOf(await newsOfNight(session, deadlineNews))).toEqual([
    '300 items are more than a month overdue, among them “Task 1”.',
  ]);
  expect(openCards(session.store)).toHaveLength(1);
  session.clock.advance(DAY);
  expect(await newsOfNight(session, deadlineNews)).toEqual([]);
});

test.each([
  ['TODO.md', '- [x] Parent\n  - [ ] Pay ➕ 2025-12-01 🛫 2026-01-10'],
  ['TODO.md', '- [ ] Pay ➕ 2025-12-01 🛫 2025-12-02 [scheduled:: 2026-01-10]'],
  ['todo.txt', '2025-12-01 Pay t:2026-01-10'],
  ['beads.jsonl', beads([{ defer_until: '2026-01-10T00:00:00Z' }])],
  ['sheet.csv', 'Title,Status,Created,Start date\nPay,Todo,2025-12-01,2026-01-10'],
])('a task in %s that is scheduled for later is quiet only from that date', async (path, text) => {
  const session = openWithSettings({ timezone: 'UTC', sources: [{ path }] }, { [path]: text });
  expect(await findingsAfterSweep(session, 'silence')).toEqual([]);
  expect(await findingsAfterSweep(session, 'silence', 5)).toEqual([]);
  expect(await findingsAfterSweep(session, 'silence', 1)).toMatchObject([{ since: Date.parse('2026-01-10') }]);
});

test('a start date that is no date does not refuse the source', async () => {
  const session = inUtc({ 'TODO.md': '- [ ] Pay ➕ 2025-12-01 [start:: next week]' });
  expect(await findingsAfterSweep(session, 'silence')).toHaveLength(1);
});

test('an item that was stored without its start date gets it at the next read, and that is no edit', async () => {
  const session = inUtc({ 'TODO.md': '- [ ] Pay ➕ 2025-12-01 🛫 2026-01-10' });
  await findingsAfterSweep(session);
  session.store.db.exec('UPDATE items SET details = NULL');
  expect(await findingsAfterSweep(session, 'silence')).toHaveLength(1);
  session.store.db.exec("UPDATE sources SET last_read = json_set(last_read, '$.fingerprint', 'an older reader')");
  expect(await findingsAfterSweep(session, 'silence')).toEqual([]);
  expect(getItem(session.store, 'item-1').lastSignalAt).toBeNull();
});

const after = (...ids) => ({ dependencies: ids.map((id) => ({ depends_on_id: id, type: 'blocks' })) });

test('an item that waits on another is quiet only from when that one closed', async () => {
  const session = inUtc({ 'beads.jsonl': beads([{}, after('b-1')]) });
  expect(itemsOf(await findingsAfterSweep(session, 'silence'))).toEqual(['item-1']);
  write(session.root, {
    'beads.jsonl': beads([{ status: 'closed', updated_at: '2026-01-07T00:00:00Z' }, after('b-1')]),
  });
  expect(await findingsAfterSweep(session, 'silence', 1)).toEqual([]);
  expect(await findingsAfterSweep(session, 'silence', 2)).toMatchObject([{ since: Date.parse('2026-01-07') }]);
});

test('neither a circle nor a parked item hides what waits in it or on it', async () => {
  const rows = [after('b-2'), after('b-1'), after('b-1'), after('b-4'), { status: 'deferred' }, after('b-5')];
  const session = inUtc({ 'beads.jsonl': beads(rows) });
  await findingsAfterSweep(session);
  const found = openFindings(session.store, 'silence');
  expect(itemsOf(found)).toEqual(['item-1', 'item-2', 'item-4', 'item-6']);
  expect(found[0].because).toBe('it needs b-2 first, in a circle of items that wait on each other');
});
