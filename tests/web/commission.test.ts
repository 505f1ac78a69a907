import { describe, expect, test } from 'vitest';
import { getCommission } from '../../store/commissions.js';
import { listRulings } from '../../store/rulings.js';
import { accessibilityFaults, phoneBrowser, serve } from '../support/browser.js';
import { commit, git, read } from '../support/files.js';
import { work } from '../support/git-work.js';
import { callTool, loopbackProvider } from '../support/provider.js';
import { revised, withRemote } from '../support/publishing.js';
import { openFolderWithSeats, openWithSeats } from '../support/seats.js';
import { brief, commission, runNight } from '../support/session.js';

const stateOf = ({ store }, id) => getCommission(store, id).state;

describe('on a phone', () => {
  const openPage = phoneBrowser();
  const offered = (page) => page.locator('#actions button b').allTextContents();
  async function tap(page, name, said) {
    await page.getByRole('button', { name }).tap();
    await page.locator('[role=status], [role=alert]').filter({ hasText: said }).waitFor();
  }

  test('work is sent back, brought back and merged from its page, which offers only what would work', async () => {
    const model = await loopbackProvider([
      callTool('run', { command: 'echo 42 > answer' }),
      { text: 'I set <b>it</b>.' },
    ]);
    const session = openWithSeats({ main: model.seat() });
    const id = brief(session, 'Fix it', { kind: 'change', checks: ['test'], title: '<img src=x> Fix' });
    await runNight(session);
    const page = await openPage(await serve(session), `/work/${id}`);

    expect(await page.locator('h1').textContent()).toBe('<img src=x> Fix');
    expect(await page.locator('main').innerText()).toMatch(
      /Its card asks: Merge.*Proof.*Based on\s+main at.*I set <b>it<\/b>.*the change/is,
    );
    expect(await offered(page)).toEqual(['Merge', 'Send it back', 'Recheck']);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await page.getByLabel('What should change?').fill('Add a comment');
    await tap(page, /^Send it back/, '"steward up" is not running, so nothing starts by itself');
    expect(await page.locator('main').innerText()).toMatch(/Your remarks\s+commission-1.1: Add a comment/);
    expect(await offered(page)).toEqual(['Send it back', 'Undo the revision', 'Cancel']);

    await tap(page, /^Undo the revision/, 'is back at the work of commission-1.1');
    await tap(page, /^Merge/, 'Merged commission-1 into main');
    expect(read(session.root, 'answer')).toBe('42\n');
    expect(listRulings(session.store).at(-1)).toMatchObject({ move: 'merge', channel: 'web' });
    expect(await offered(page)).toEqual([]);
  });

  test('unverified work says so on its buttons, and neither takes a commit that the page did not show', async () => {
    const session = withRemote();
    const first = await work(session, 'echo 2 > a', { checks: [] });
    const site = await serve(session);
    const page = await openPage(site, `/work/${first.id}`);
    const other = await openPage(site, `/work/${first.id}`);
    expect(await offered(page)).toEqual(['Merge unverified work', 'Publish unverified work', 'Retry', 'Recheck']);
    expect(await page.locator('#publish button').innerText()).toContain('This cannot be undone');

    await revised(session, first, 'echo unseen > a');
    await tap(page, /^Merge/, 'Nothing was done, because you were shown');
    await tap(other, /^Publish/, 'Nothing was done, because you were shown');
    expect(read(session.root, 'a')).toBe('1\n');
    expect(session.refs()).toEqual(['main']);

    expect(await page.locator('details[id="commission-1.1"]').getAttribute('open')).toBeNull();
    const shown = await page.locator('#publish [name=commit]').inputValue();
    await tap(page, /^Publish/, /pushed/i);
    expect(git(session.bare, 'rev-parse', first.branch)).toBe(shown);
    expect(await offered(page)).not.toContain('Publish unverified work');
  });

  test('with no seat, a merge card says before the tap that a remark cannot be read, and keeps one that is sent', async () => {
    const session = openWithSeats({});
    await work(session, 'echo 42 > answer');
    const page = await openPage(await serve(session), '/cards/card-1', { javaScriptEnabled: false });
    await page.getByText('Ask for a change').tap();
    expect(await page.locator('form.card').innerText()).toContain('There is no seat');
    await page.getByRole('textbox').fill('Rename it');
    await tap(page, /^revise/, 'was not sent back');
    expect(await page.getByRole('textbox').inputValue()).toBe('Rename it');
  });

  test('without script, failed work is retried and cancelled, and a branch that was fixed by hand is rechecked', async () => {
    const session = openWithSeats({});
    const { id, branch } = await work(session, 'echo 43 > answer', { checks: ['test'] });
    const page = await openPage(await serve(session), `/work/${id}`, { javaScriptEnabled: false });
    expect(await offered(page)).toEqual(['Retry', 'Recheck']);

    await tap(page, /^Retry/, 'is in line');
    await tap(page, /^Cancel/, 'is cancelled');
    git(session.root, 'switch', '--quiet', branch);
    commit(session.root, 'Fix', { answer: '42\n' });
    git(session.root, 'switch', '--quiet', 'main');
    await tap(page, /^Recheck/, 'After the recheck, commission-1 is passed');
  });
});

describe('/api/commissions', () => {
  test('lists, shows and acts in the JSON of the CLI', async () => {
    const session = openFolderWithSeats({});
    const id = commission(session, 'true', { kind: 'document' });
    const { get, post } = await serve(session);
    const json = async (response) => (await response).json();

    expect(await json(get('/api/commissions'))).toMatchObject([{ id, state: 'queued' }]);
    expect(await json(get(`/api/commissions/${id}`))).toMatchObject({ id, receipts: [], merges: [] });
    expect(await json(post(`/api/commissions/${id}/cancel`))).toMatchObject({ id, state: 'cancelled' });
    expect(await json(get('/api/commissions?state=queued'))).toEqual([]);
    expect(await json(post(`/api/commissions/${id}/retry`))).toMatchObject({ id, state: 'queued' });
    expect((await get('/api/commissions?state=odd')).status).toBe(400);
    expect((await get('/api/commissions/commission-9')).status).toBe(404);
  });

  test('takes no command, no other origin and no feed token', async () => {
    const session = openWithSeats({});
    const { id } = await work(session, 'echo 43 > answer', { checks: ['test'] });
    const { post, bearer } = await serve(session);
    const feed = { Authorization: `Bearer ${read(session.root, '.steward/feed-token').trim()}` };

    for (const body of [{ run: 'touch x' }, { note: 'Do it', run: 'touch x' }, { note: ' ' }])
      expect((await post(`/api/commissions/${id}/revise`, JSON.stringify(body))).status).toBe(400);
    for (const action of ['revise', 'undo-revision', 'retry', 'cancel', 'recheck', 'merge', 'publish']) {
      for (const path of [`/api/commissions/${id}/${action}`, `/commissions/${id}/${action}`]) {
        expect((await post(path, '{}', { ...bearer, Origin: 'http://localhost:1' })).status, path).toBe(403);
        expect((await post(path, '{}', feed)).status, path).toBe(401);
      }
    }
    expect(stateOf(session, id)).toBe('failed');
  });
});
