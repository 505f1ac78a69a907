import { describe, expect, test } from 'vitest';
import { changeItemState } from '../../app/usecases/change-item-state.js';
import * as items from '../../app/usecases/items.js';
import { commissionsOf } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { accessibilityFaults, phoneBrowser, serve } from '../support/browser.js';
import { beads, folder, read } from '../support/files.js';
import { work } from '../support/git-work.js';
import { provider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { commission, open, runNight, runSweep } from '../support/session.js';

const HOSTILE = '<img src=x onerror=alert(1)> "x" & co';
const ACTIONS = ['note', 'tonight', 'plan', 'park', 'close', 'drop', 'reopen'];

async function withSeat(keys = {}) {
  const session = openWithSeats({ main: (await provider()).seat() }, keys);
  const site = await serve(session);
  const api = async (path, body = {}) => {
    const response = await site.post(`/api/items${path}`, JSON.stringify(body));
    return { status: response.status, body: await response.json() };
  };
  return { session, site, api };
}

async function withBacklog(rows) {
  const session = open(folder({ 'beads.jsonl': beads(rows) }));
  await runSweep(session);
  return serve(session);
}

test('tonight orders work on autopilot’s terms, and only once when asked twice at the same time', async () => {
  const { session, api } = await withSeat({ autopilot: { cap: 50_000, proof: 'no-regression' } });
  await api('', { title: 'Fix the answer' });
  const answers = await Promise.all([api('/item-1/tonight'), api('/1/tonight')]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(commissionsOf(session.store, 'item-1')).toMatchObject([
    { state: 'queued', terms: { kind: 'change', cap: 50_000, proof: 'no-regression', checks: [{ name: 'test' }] } },
  ]);
});

test('tonight is refused for an item with a change to merge, or with a card about its work', async () => {
  const { session, api } = await withSeat();
  await work(session, 'echo 42 > answer', { title: 'Passes' });
  await work(session, 'false', { title: 'Fails' });
  expect((await api('/1/tonight')).body.error.message).toContain('a change that is not merged yet: commission-1');
  expect((await api('/2/tonight')).body.error.message).toMatch(/card-\d asks about the work on item-2/);
});

test('parking an item says that its work in line will not run, and it does not', async () => {
  const session = openWithSeats({});
  const id = commission(session, 'echo 42 > answer');
  const { get } = await serve(session);
  expect(await (await get('/items/item-1')).text()).toContain('It will not run if you park');
  expect(changeItemState(session, 'item-1', 'parked').next).toContain(`${id} will not run`);
  expect(await (await get(`/work/${id}`)).text()).toContain('Its item is parked, so it is cancelled');
  await runNight(session);
  expect(commissionsOf(session.store, 'item-1')).toMatchObject([{ state: 'cancelled' }]);
});

test('the routes give the CLI’s JSON, and take no command', async () => {
  const { site, api } = await withSeat();
  const get = async (path) => (await site.get(`/api/items${path}`)).json();
  expect((await api('', { title: 'Add export', text: 'As CSV' })).body).toMatchObject({ id: 'item-1', state: 'open' });
  await api('/1/note', { text: 'With a header' });
  expect((await api('/1/tonight', { run: 'true' })).status).toBe(400);
  expect((await api('/1/plan', { check: ['true'] })).status).toBe(400);
  expect((await api('/1/plan')).body).toMatchObject({ id: 'commission-1', kind: 'plan' });
  expect((await api('/1/tonight')).body.error.message).toContain('a plan under way');
  expect(await get('/1')).toMatchObject({
    body: 'As CSV',
    signals: [{ text: 'With a header' }],
    commissions: ['commission-1'],
  });
  expect((await api('/1/drop')).body.state).toBe('dropped');
  expect(await get('')).toEqual([]);
  expect(await get('?state=all&q=export+add')).toMatchObject([{ id: 'item-1' }]);
  expect(await get('?state=all&q=')).toHaveLength(1);
  expect((await site.get('/api/items?state=shut')).status).toBe(400);
  expect((await api('', { title: ' ' })).status).toBe(400);
  expect((await api('', { title: 'Long', text: 'x'.repeat(300_000) })).status).toBe(413);
});

test('with no seat, an item that is added for tonight is kept, and the page says why it offers no work', async () => {
  const session = open(folder());
  const { get, post } = await serve(session);
  const added = await (await post('/api/items', JSON.stringify({ title: 'Soon', tonight: true }))).json();
  expect(added).toMatchObject({ id: 'item-1', commission: null, said: expect.stringContaining('no seat') });
  const page = await (await get('/items/item-1')).text();
  expect(page).toContain('there is no seat');
  expect(page).not.toMatch(/item-1\/(tonight|plan)/);
});

test('every route refuses another origin, and the feed’s token', async () => {
  const session = open(folder());
  items.add(session, 'Stay', null, 'author');
  const { get, post, bearer } = await serve(session);
  const feed = { Authorization: `Bearer ${read(session.workspace.feedToken).trim()}` };
  const paths = ['/items', ...ACTIONS.map((action) => `/items/1/${action}`)];
  for (const path of paths.flatMap((one) => [one, `/api${one}`])) {
    expect((await post(path, '{}', { ...bearer, Origin: 'http://other.example' })).status, path).toBe(403);
    expect((await post(path, '{}', feed)).status, path).toBe(401);
  }
  for (const path of ['/api/items', '/api/items/1', '/items/new']) expect((await get(path, feed)).status).toBe(401);
});

describe('on a phone', () => {
  const openPage = phoneBrowser();
  const buttons = (page) => page.locator('.item-actions b').allTextContents();
  const found = (page) => page.locator('.list a > span:first-child').allTextContents();

  test('an item is added from the morning, noted, parked, reopened and put up for tonight', async () => {
    const { session, site } = await withSeat();
    const page = await openPage(site);
    const tap = (name) => page.getByRole('button', { name }).tap();
    await page.getByRole('link', { name: 'Add an item' }).tap();
    await page.getByLabel('Title').fill(HOSTILE);
    await page.getByLabel('Details').fill(HOSTILE);
    expect(await accessibilityFaults(page)).toEqual([]);
    await tap(/Keep it in the backlog/);
    await page.getByRole('link', { name: HOSTILE }).tap();
    await page.getByLabel('A note').fill('Mind the cents');
    await tap('Add the note');
    await page.getByText('your note').waitFor();
    expect(await page.locator('h1, .item-text').allTextContents()).toEqual([HOSTILE, HOSTILE]);

    await tap(/^Park/);
    await page.getByText('is now parked').waitFor();
    expect(await buttons(page)).toEqual(['Reopen', 'Done', 'Drop']);
    await tap(/^Reopen/);
    await tap(/^Tonight .* seat main, for up to 300,000 tokens .* checked by “test”/);
    await page.getByText('Queued commission-1').waitFor();
    expect(await buttons(page)).toEqual(['Park', 'Done', 'Drop']);
    expect(getItem(session.store, 'item-1').state).toBe('open');
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test('without script, an item is added for tonight in one go', async () => {
    const { session, site } = await withSeat();
    const page = await openPage(site, '/items/new', { javaScriptEnabled: false });
    expect(await page.textContent('main')).toContain('"steward up" is not running');
    await page.getByLabel('Title').fill('Fix the answer');
    await page.getByRole('button', { name: /Add for tonight/ }).tap();
    expect(await page.getByRole('status').textContent()).toContain('Queued commission-1');
    expect(commissionsOf(session.store, 'item-1')).toHaveLength(1);
  });

  test('a search finds words that are apart, a done item, and a word without its accent', async () => {
    const site = await withBacklog([{ title: 'Order beans for the Café' }, { title: 'Pay rent', status: 'closed' }]);
    const page = await openPage(site, '/items');
    const expected = { 'cafe order': 'Order beans for the Café', 'item-2': 'Pay rent', rent: 'Pay rent' };
    for (const [text, title] of Object.entries(expected)) {
      await page.getByRole('searchbox').fill(text);
      await page.getByRole('button', { name: 'Find' }).tap();
      await page.waitForURL((url) => url.searchParams.get('q') === text);
      expect(await found(page)).toEqual([title]);
    }
    expect(await page.textContent('main')).toContain('No open item matches');
  });

  test('a page past the end shows the last one, and leads back', async () => {
    const page = await openPage(await withBacklog(Array.from({ length: 52 }, () => ({}))), '/items?from=500');
    expect(await found(page)).toEqual(['Task 2', 'Task 1']);
    await page.getByRole('link', { name: 'Previous' }).tap();
    await page.getByText('1 to 50 of 52 items').waitFor();
  });
});
