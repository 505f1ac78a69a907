import { readdirSync, rmSync } from 'node:fs';
import { parseRssFeed } from 'feedsmith';
import { expect, test } from 'vitest';
import { servicesFor } from '../../app/services.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { DAY } from '../../core/time/duration.js';
import { issueReports } from '../../orchestrator/night/publishing.js';
import { correctReport } from '../../reports/publish/corrections.js';
import { exportReports } from '../../reports/publish/export.js';
import { reportPath } from '../../reports/render/files.js';
import { openCards } from '../../store/cards.js';
import { addChange } from '../../store/changes.js';
import { listItems } from '../../store/items.js';
import { getReport } from '../../store/reports.js';
import { serve } from '../support/browser.js';
import { folder, read, write } from '../support/files.js';
import { commission, events, open, runNight } from '../support/session.js';
import { settings } from '../support/unattended.js';

async function serveWorkspace(keys, files = {}) {
  const session = open(folder(files), keys);
  await runNight(session);
  return { session, ...(await serve(session)), feed: `/feed/${read(session.workspace.feedToken).trim()}` };
}

const quietTodos = (...titles) => ({ 'todo.txt': titles.map((title) => `(A) 2025-11-01 ${title}\n`).join('') });

test('shows nothing without the token', async () => {
  const { get } = await serveWorkspace();
  for (const path of [
    '/',
    '/reports',
    '/reports/report-1',
    '/reports/report-1/report.mp3',
    '/?token=wrong',
    '/api/cards',
    '/cards',
    '/feed/wrong/feed.xml',
  ]) {
    expect((await get(path, { Authorization: 'Bearer wrong' })).status).toBe(401);
  }
});

test('exchanges the token in a URL for a cookie, and marks a report as read when it is opened', async () => {
  const { session, token, get } = await serveWorkspace();
  const { headers } = await get(`/?token=${token}`, {});
  expect(headers.get('location')).toBe('/');
  expect(headers.get('set-cookie')).toMatch('HttpOnly');
  expect(getReport(session.store, 'report-1').readAt).toBeNull();
  expect(await (await get('/reports/report-1', { Cookie: headers.get('set-cookie').split(';')[0] })).text()).toContain(
    'Night report',
  );
  expect(getReport(session.store, 'report-1').readAt).toBe(session.clock.now());
});

test('serves audio by HEAD and by byte range, and no other file', async () => {
  const { token, get } = await serveWorkspace({ voice: { engine: 'flite' } });
  const audio = '/reports/report-1/report.mp3';
  expect((await get(audio, undefined, 'HEAD')).headers.get('content-type')).toBe('audio/mpeg');
  const part = await get(audio, { Authorization: `Bearer ${token}`, Range: 'bytes=10-19' });
  expect(part.status).toBe(206);
  expect((await part.arrayBuffer()).byteLength).toBe(10);
  for (const path of ['/reports/report-2', '/reports/..%2F/report.mp3', '/reports/report-1/..%2F..%2Ftoken']) {
    expect((await get(path)).status).toBe(404);
  }
});

test('the API lists the cards, and accepts only one answer to a card', async () => {
  const { session, get, post } = await serveWorkspace({}, quietTodos('Renew the domain'));
  const [{ id }] = await (await get('/api/cards')).json();
  const answer = (choice) => post(`/api/cards/${id}/answer`, JSON.stringify({ choice }));
  expect(await (await answer('park')).json()).toMatchObject({ id, state: 'answered' });
  expect((await answer('drop')).status).toBe(409);
  expect(listItems(session.store, 'all')[0].state).toBe('parked');
  expect(await (await get('/api/reports')).json()).toMatchObject([{ id: 'report-1' }]);
  expect(await (await get('/api/status')).json()).toHaveProperty('problems');
});

test('a request from another origin, or one that is malformed or too large, changes nothing', async () => {
  const { session, token, bearer, get, post } = await serveWorkspace({}, quietTodos('Renew the domain'));
  const Cookie = (await get(`/?token=${token}`, {})).headers.get('set-cookie').split(';')[0];
  const path = '/api/cards/card-1/answer';
  const park = '{"choice": "park"}';
  const statuses = [
    await post(path, park, {}),
    await post(path, park, { Cookie }),
    await post(path, park, { Cookie, Origin: 'http://elsewhere.example' }),
    await post(path, park, { ...bearer, Origin: 'null' }),
    await get('/api/cards', { Cookie, Origin: 'http://elsewhere.example' }),
    await post(path, '{"choice":'),
    await post(path, '{"choice": 3}'),
    await post('/cards/card-1/answer', park),
    await post('/api/cards/card-99/answer', park),
    await post(path, JSON.stringify({ choice: 'park', note: 'x'.repeat(2 ** 20) })),
  ].map(({ status }) => status);
  expect(statuses).toEqual([401, 403, 403, 403, 403, 400, 400, 400, 404, 413]);
  expect(openCards(session.store)).toHaveLength(1);
});

test('the feed’s token opens the episodes, and nothing else', async () => {
  const { url, feed, get } = await serveWorkspace({ voice: { engine: 'flite' } });
  const { items, itunes } = parseRssFeed(await (await get(`${feed}/feed.xml`, {})).text());
  const [{ enclosures, podcast }] = items;
  const audio = await fetch(enclosures[0].url);
  expect((await audio.arrayBuffer()).byteLength).toBe(enclosures[0].length);
  const types = [];
  for (const address of [itunes.image, podcast.transcripts[0].url, podcast.chapters.url])
    types.push((await fetch(address)).headers.get('content-type').split(';')[0]);
  expect(types).toEqual(['image/png', 'text/vtt', 'application/json+chapters']);
  const asToken = { Authorization: `Bearer ${feed.split('/')[2]}` };
  expect((await get('/api/cards', asToken)).status).toBe(401);
  expect((await fetch(`${url}${feed}/cards`)).status).toBe(404);
});

test('a title that contains markup is escaped on every page, in a search and in the feed', async () => {
  const title = '<script>alert(1)</script> "x" $(touch pwned) NEAR(a b) @everyone ]]>';
  const { feed, get } = await serveWorkspace({ voice: { engine: 'flite' } }, quietTodos(title));
  const search = `/items?q=${encodeURIComponent('NEAR(a b) @everyone')}`;
  for (const path of ['/', '/cards', '/cards/card-1', '/reports/report-1', '/items', '/items/item-1', search]) {
    const page = await (await get(path)).text();
    expect(page, path).toContain('&lt;script&gt;alert');
    expect(page, path).not.toContain('<script>');
  }
  const { items } = parseRssFeed(await (await get(`${feed}/feed.xml`, {})).text());
  expect(JSON.stringify(items)).toContain('&lt;script&gt;alert');
  expect(JSON.stringify(items)).not.toContain('<script>');
});

test('every statement of a report links to a record, and every such link opens', async () => {
  const jobs = { good: { schedule: '* * * * *', run: 'true' }, bad: { schedule: '* * * * *', run: 'false' } };
  const { session, get } = await serveWorkspace(
    {},
    {
      ...quietTodos('Pay the rent'),
      ...settings({ jobs, watch: { reports: ['notes', 'gone'] } }),
      'notes/a.md': 'Read me.',
    },
  );
  for (const run of ['echo A', 'false', 'no-such-program'])
    commission(session, run, { kind: 'document', checks: [run] });
  addChange(session.store, 'Raised the limit', 'Fewer stalls', { kind: 'stated', check: 'true' });
  session.clock.advance(3 * DAY);
  const { report } = await runNight(session);
  const markdown = report.markdown + report.details;

  const sections = [report.markdown, report.details].flatMap((page) => page.split('\n## ').slice(1));
  expect(sections.length).toBeGreaterThanOrEqual(7);
  const statements = sections.flatMap((text) =>
    text.split(text.includes('\n### ') ? '\n### ' : /\n- |\n\n(?=[A-Z|])(?<!made on purpose.*\n\n)/).slice(1),
  );
  expect(statements.filter((text) => !text.includes('](/'))).toEqual([]);
  for (const [, path] of markdown.matchAll(/\]\((\/[^)]*)\)/g)) {
    const response = await get(path);
    expect(response.status, path).toBe(200);
    expect(await response.text(), path).not.toContain('no such event');
  }
  expect((await get('/log?ids=1,x')).status).toBe(400);
});

test('a clause is ratified from its page, only in the wording that was shown', async () => {
  const { session, get, post } = await serveWorkspace({}, { 'constitution.md': '## Be brief\n\nUse few words.\n' });
  const [, action, hash] = /action="(\/constitution\/be-brief\/ratify)"[\s\S]+?name="hash" value="(\w+)"/.exec(
    await (await get('/constitution')).text(),
  );
  write(session.root, { 'constitution.md': '## Be brief\n\nUse many words.\n' });
  await post(action, new URLSearchParams({ hash }));
  expect(events(session, 'clause.ratified')).toEqual([]);
  write(session.root, { 'constitution.md': '## Be brief\n\nUse few words.\n' });
  await post(action, new URLSearchParams({ hash }));
  expect(events(session, 'clause.ratified')).toMatchObject([{ clause: 'be-brief', hash }]);
});

test('the feed gives a corrected report as the same episode, at a new address', async () => {
  const { session, get, feed } = await serveWorkspace({ voice: { engine: 'flite' } });
  const episode = async () => parseRssFeed(await (await get(`${feed}/feed.xml`, {})).text()).items?.[0];
  const before = await episode();
  correctReport(session, 'report-1', 'It was <b>not</b> so.');
  expect(await episode()).toBeUndefined();
  await issueReports(session, ['report-1'], servicesFor(session).narrator, NO_PROGRESS, new AbortController().signal);
  const after = await episode();
  expect(after.title).toBe(`Corrected: ${before.title}`);
  expect(after.description).toMatch('&lt;b&gt;not');
  expect(after.guid).toEqual(before.guid);
  expect(after.enclosures[0].url).toBe(`${before.enclosures[0].url}?correction=1`);
  expect((await fetch(after.enclosures[0].url)).status).toBe(200);
});

test('another page cannot mark a report as read by embedding it, a misspelt key is refused, and a deleted token stops working', async () => {
  const { session, token, get, post, feed } = await serveWorkspace({}, quietTodos('Write the guide', 'Mend the roof'));
  const { headers } = await get(`/log?ids=1&token=${token}`, {});
  const asBrowser = (dest) => ({
    Cookie: headers.get('set-cookie').split(';')[0],
    'Sec-Fetch-Site': 'same-site',
    'Sec-Fetch-Dest': dest,
  });
  expect(headers.get('location')).toBe('/log?ids=1');
  expect((await get('/reports/report-1', asBrowser('image'))).status).toBe(403);
  expect(getReport(session.store, 'report-1').readAt).toBeNull();
  expect((await get('/reports/report-1', asBrowser('document'))).status).toBe(200);
  expect((await post('/api/cards/card-1/answer', '{"choice": "park", "exept": ["item-1"]}')).status).toBe(400);

  for (const file of [session.workspace.token, session.workspace.feedToken]) rmSync(file);
  expect((await get('/')).status).toBe(401);
  expect((await get(`${feed}/feed.xml`)).status).toBe(401);
});

test('an export continues when a narration is missing, and removes a narration that a correction made out of date', async () => {
  const session = open(folder(), { voice: { engine: 'flite' } });
  const out = folder();
  await runNight(session);
  exportReports(session, out);
  rmSync(reportPath(session.workspace, 'report-1', 'audio'));
  expect(exportReports(session, out).written).toEqual([expect.stringMatching(/report-1\.html$/)]);

  correctReport(session, 'report-1', 'It was not so.');
  const { index } = exportReports(session, out);
  expect(readdirSync(out).filter((name) => !name.endsWith('.html'))).toEqual([]);
  expect(read(index)).toMatch('Corrected: It was not so.');
});
