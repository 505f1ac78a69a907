import { existsSync, renameSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../core/config/load.js';
import { ringDoorbell } from '../../core/doorbell.js';
import { reportState } from '../../core/records/report.js';
import { iso } from '../../core/time/calendar.js';
import { DAY, MINUTE } from '../../core/time/duration.js';
import { reportPath } from '../../reports/render/files.js';
import { getReport, listReports } from '../../store/reports.js';
import { signalsOf } from '../../store/signals.js';
import { cli } from '../support/cli.js';
import { beads, commit, folder, read, repository, write } from '../support/files.js';
import { provider } from '../support/provider.js';
import { fakeService } from '../support/servers.js';
import { brief, commission, events, open, runNight, runTick } from '../support/session.js';
import { breakableVoice } from '../support/speech.js';
import { liveWorkspace, settings, upInProcess } from '../support/unattended.js';

/** A workspace whose notices are recorded, and whose voice the test can break and fix. */
async function withVoiceAndWebhook(files = {}, keys = {}, make = folder) {
  const hook = await fakeService();
  const voice = breakableVoice();
  const yaml = { notify: [{ type: 'webhook', url: hook.url }], voice: voice.settings, redis: 'off', ...keys };
  const root = make({ ...settings(yaml), ...files });
  const session = open(root, { voice: loadConfig(root).voice });
  return { ...session, voice, yaml, notices: () => hook.requests.map(({ body }) => body) };
}
const WATCHED = { watch: { reports: ['notes'] } };
const states = ({ store }) =>
  listReports(store).map((report) => [report.kind, reportState(report), report.seconds > 0]);

test('a new report with an old mtime, in a folder named for last month, is narrated and announced once', async () => {
  const session = await withVoiceAndWebhook(
    { 'notes/2025-12-08/audit.md': '# The audit\n\nNothing was amiss.\n' },
    WATCHED,
  );
  const past = new Date(session.clock.now() - 30 * DAY);
  for (const path of ['notes/2025-12-08/audit.md', 'notes/2025-12-08'])
    utimesSync(join(session.root, path), past, past);
  const { report } = await runNight(session);

  expect(states(session)).toEqual([
    ['night', 'announced', true],
    ['work', 'announced', true],
  ]);
  expect(session.notices()[0].body).toBe('The audit (report-1, not checked): Nothing was amiss.');
  expect(getReport(session.store, 'report-1').markdown).toMatch(
    /Not checked.*dated 2026-01-07, when Steward first saw it/,
  );
  expect(read(reportPath(session.workspace, 'report-1', 'transcript'))).toMatch(/Not checked[\s\S]+Nothing was amiss/);
  expect(report.summary).toContain('One report was handed in, and no gate has checked it: “The audit”.');

  renameSync(join(session.root, 'notes/2025-12-08'), join(session.root, 'notes/moved'));
  write(session.root, { 'notes/copy.MD': '\uFEFF# The audit  \r\n\r\nNothing was amiss.' });
  await runNight(session);
  expect(listReports(session.store).map(({ kind }) => kind)).toEqual(['night', 'night', 'work']);
});

test('with a broken voice, a report is listed and announced without audio, and is narrated once the voice works', async () => {
  const session = await withVoiceAndWebhook();
  session.voice.breakDown();
  expect((await runNight(session)).problems).toEqual([expect.stringContaining('narration')]);
  expect(listReports(session.store)).toMatchObject([{ readAt: null, seconds: null, announcedAt: expect.any(Number) }]);
  expect(session.notices()[0].body).toContain('This report has not been narrated yet.');

  session.voice.fix();
  expect((await runTick(session)).problems).toEqual([]);
  expect(states(session)).toEqual([['night', 'announced', true]]);
  expect(session.notices()).toHaveLength(1);
});

test('under up, narration catches up once the voice is fixed, and a watched file is published once it stops changing', async () => {
  const session = await withVoiceAndWebhook(
    { 'notes/a.md': 'Half' },
    { ...WATCHED, night: { from: '11:00', to: '11:01' } },
  );
  session.voice.breakDown();
  await upInProcess(session);
  const aMinuteLater = async (minutes = 1) => {
    session.clock.advance(minutes * MINUTE);
    ringDoorbell(session.workspace.doorbell);
  };
  write(session.root, { 'notes/a.md': 'Half, and the rest.' });
  await expect.poll(() => aMinuteLater().then(() => states(session))).toEqual([['work', 'announced', false]]);
  expect(listReports(session.store)[0].headline).toBe('Half, and the rest.');

  session.voice.fix();
  await expect.poll(() => aMinuteLater(5).then(() => states(session).at(-1))).toEqual(['work', 'announced', true]);
});

test('passed deliverables become work reports that share one notice, and failed ones do not', async () => {
  const session = await withVoiceAndWebhook();
  for (const n of [1, 2, 3])
    commission(session, `echo Line ${n}; echo More; test ${n} != 3`, { title: `Note ${n}`, kind: 'document' });
  const { report } = await runNight(session);

  expect(states(session)).toEqual([['night', 'announced', true], ...Array(2).fill(['work', 'announced', true])]);
  expect(session.notices().map(({ title }) => title)).toEqual(['Two new work reports', report.title]);
  const first = listReports(session.store).find(({ title }) => title === 'Note 1');
  expect(read(reportPath(session.workspace, first.id, 'html'))).toMatch(/This passed its gate[\s\S]+Line 1<br \/>More/);
  expect(report.markdown).toContain(`[commission-1](/work/commission-1) [${first.id}](/reports/${first.id})`);
});

test('a watched report that names an item is a signal, dated by its text or by git', async () => {
  const items = beads([{}, { title: 'Move the mail to the new host' }, {}, {}]);
  const session = await withVoiceAndWebhook({ 'beads.jsonl': items }, WATCHED, repository);
  commit(session.root, 'Notes', { 'notes/c.md': 'About b-3.' }, '2026-01-02T09:00:00Z');
  write(session.root, {
    'notes/a.md': '---\nDate: 6 January 2026\n---\nI looked at B-1 today.',
    'notes/b.txt': 'We began to move the mail to the new host.',
  });
  const { report } = await runNight(session);
  const dates = [1, 2, 3, 4].map((n) =>
    signalsOf(session.store, `item-${n}`)
      .filter(({ kind }) => kind === 'report')
      .map(({ at }) => iso(at)),
  );
  expect(dates).toEqual([['2026-01-06T00:00:00.000Z'], ['2026-01-07T12:00:00.000Z'], ['2026-01-02T09:00:00.000Z'], []]);
  expect(report.markdown).toContain('Two of your four open items have gone quiet');
});

test('unreadable files in a watched folder are reported, the rest are published, and a link is not followed', async () => {
  const files = {
    'notes/big.md': 'a'.repeat(2 ** 20 + 1),
    'notes/bad.md': Buffer.from([0xff, 0xfe]),
    'notes/blank.md': '\n',
    'notes/ok.md': 'Fine.',
  };
  const session = await withVoiceAndWebhook(files, { watch: { reports: ['notes', 'gone'] } });
  symlinkSync(join(folder({ key: 'Private' }), 'key'), join(session.root, 'notes/link.md'));
  const { problems, report } = await runNight(session);
  expect(problems).toEqual(
    [/bad\.md: it is not UTF-8/, /big\.md is 1.1 MB, over the limit/, /gone: there is no such folder/].map((cause) =>
      expect.stringMatching(cause),
    ),
  );
  expect(listReports(session.store).map(({ title }) => title)).toEqual([report.title, 'ok']);
  expect(report.details).toContain('| reports | 1 | 1 | 1 | 3 |');
});

test('a report that included substituted work is corrected after the rerun, and is narrated and announced again', async () => {
  const server = await provider([
    ...Array(2).fill({ model: 'small-4', text: 'It is safe.' }),
    { text: 'It is not safe.' },
  ]);
  const session = await withVoiceAndWebhook(
    {},
    { seats: { main: server.seat() }, orchestrator: { assist: [] }, ...WATCHED },
    repository,
  );
  const id = brief(session, 'Look it over', { title: 'The review' });
  write(session.root, { 'notes/by-an-agent.md': `The outcome of ${id}: it is safe.` });
  const { report } = await runNight(session);
  const named =
    '“The review” was commissioned on big-5, and the provider’s reply named small-4. That work was not accepted.';
  expect(getReport(session.store, 'report-1').corrections).toMatchObject([
    { by: 'integrity', text: expect.stringContaining(named) },
  ]);
  expect(report.corrections).toEqual([]);

  expect((await cli(session.root).run('commission', 'retry', id)).exit).toBe(0);
  session.clock.advance(DAY);
  await runNight(session);
  await runNight(session);
  const corrected = getReport(session.store, report.id);
  expect(corrected.corrections.map(({ text }) => text)).toEqual([
    expect.stringContaining(`${named} It was rerun on big-5, and passed: the two texts differ`),
  ]);
  expect(corrected.markdown).toMatch(/^# .+\n\n> \*\*Correction, Thursday 8 January 2026 at 12:00\.\*\* “The review”/);
  expect(corrected.markdown).toContain(report.markdown.slice(report.markdown.indexOf('\n')));
  expect(read(reportPath(session.workspace, report.id, 'transcript'))).toContain('It was rerun on big-5');
  const lifecycle = events(session)
    .filter((event) => event.report === report.id)
    .map(({ type }) => type.slice(7));
  expect(lifecycle).toEqual(['staged', 'voiced', 'announced', 'corrected', 'voiced', 'announced']);
  expect(
    session
      .notices()
      .filter((notice) => notice.report === report.id)
      .map(({ title }) => title),
  ).toEqual([report.title, `Correction: ${report.title}`]);
  expect(getReport(session.store, 'report-3').markdown).toMatch(
    /the work of big-5.+named small-4[\s\S]+It is not safe/,
  );
});

test('publish and correct narrate before they return, beside a running up, and a corrected report is unread again', async () => {
  const voice = breakableVoice();
  const session = liveWorkspace(
    { voice: voice.settings, redis: 'off' },
    { 'a.md': 'Costs\n=====\n\nThey rose by <b>9</b>%.' },
  );
  const { url, token } = await session.up();
  const get = (path) => fetch(url + path, { headers: { Authorization: `Bearer ${token}` } });
  const published = await session.json('report', 'publish', 'a.md');
  expect(published).toMatchObject({ id: 'report-1', kind: 'work', title: 'Costs', state: 'voiced', checked: false });
  expect((await session.json('report', 'publish', 'a.md')).id).toBe('report-1');
  await get('/reports/report-1');

  const text = 'It was <i>7</i>%, see [this](http://example.com).';
  expect(await session.json('report', 'correct', '1', text)).toMatchObject({
    state: 'voiced',
    corrections: [{ by: 'author', text }],
  });
  expect(read(published.transcript)).toMatch(/Correction, [\s\S]+It was[\s\S]+They rose/);
  expect(await (await get('/reports/report-1')).text()).toContain(
    'It was &lt;i&gt;7&lt;/i&gt;%, see [this](http://example.com).',
  );

  voice.breakDown();
  const { exit, stderr } = await session.run('report', 'correct', '1', 'No, 8%.');
  expect(exit).toBe(4);
  expect(stderr).toMatch('The narration did not finish');
  expect(existsSync(published.audio)).toBe(false);
  expect((await session.run('verify')).exit).toBe(0);
});

test.each([
  [['publish', 'none.md'], 'there is no such file'],
  [['publish', 'blank.md'], 'it has no text'],
  [['correct', '7', 'Words'], 'There is no report "7"'],
  [['correct', '1', ' '], 'The correction is empty'],
  [['build', '--day', '03/04/2026'], 'day-first or month-first'],
  [['build', '--day', '2999-01-01'], 'has not begun'],
])('report %j is refused, and makes no store', async (args, cause) => {
  const root = folder({ 'blank.md': '---\ntitle: A\n---\n' });
  const { exit, stderr } = await cli(root).run('report', ...args);
  expect(exit).toBe(2);
  expect(stderr).toEqual(expect.stringContaining(cause));
  expect(existsSync(join(root, '.steward'))).toBe(false);
});
