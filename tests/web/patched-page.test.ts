import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { phoneBrowser, serve } from '../support/browser.js';
import { beads, folder, repository } from '../support/files.js';
import { work } from '../support/git-work.js';
import { open, runNight, runSweep } from '../support/session.js';
import { footOf, formsSent, stopPageClock } from '../support/taps.js';
import { settings } from '../support/unattended.js';

const openPage = phoneBrowser();

test.each([
  ['with', true],
  ['without', false],
])('%s script, a second tap on Pause or Park does not land on its opposite', async (_, javaScriptEnabled) => {
  const jobs = { backup: { schedule: '0 3 * * *', run: 'true' } };
  const session = open(folder({ ...settings({ jobs }), 'beads.jsonl': beads([{}]) }));
  await runSweep(session);
  const page = await openPage(await serve(session), '/seats', { javaScriptEnabled });
  const pass = await stopPageClock(page);
  const sent = formsSent(page);

  for (const [path, action, opposite] of [
    ['/jobs', 'pause', 'resume'],
    ['/items/item-1', 'park', 'reopen'],
  ]) {
    const button = (name) => page.locator(`form[action$=${name}] button`);
    await page.goto(path);
    await pass(1000);
    sent.length = 0;
    await page.touchscreen.tap(...(await footOf(button(action))));
    await button(opposite).waitFor();
    await page.waitForLoadState();
    await pass(350);
    const foot = await footOf(button(opposite));
    await page.touchscreen.tap(...foot);
    expect(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).closest('button'), foot)).toBeNull();
    await pass(1000);
    await page.touchscreen.tap(...foot);
    await button(action).waitFor();
    expect(sent.map((address) => address.split('/').at(-1))).toEqual([action, opposite]);
  }
});

test('a file that was opened stays open after an answer, and goes when another attempt takes its place', async () => {
  const session = open(repository({ 'a.txt': 'a\n' }));
  const { id } = await work(session, 'for n in $(seq 10 39); do seq 100 > f$n.txt; done; date +%N >> f10.txt');
  const server = await serve(session);
  const [card, commission] = [await openPage(server, '/cards/card-1'), await openPage(server, `/work/${id}`)];
  for (const page of [card, commission]) {
    await page.locator('.files a').first().tap();
    await page.locator('.diff').waitFor();
  }

  await card.locator('button[value=retry]').tap();
  await card.getByRole('status').waitFor();
  expect(await card.locator('.files a[aria-expanded=true] + .lines').count()).toBe(1);

  await runNight(session);
  await commission.locator('form[action$=merge] button').tap();
  await commission.locator('#notice .flash').waitFor();
  expect(await commission.locator(`.files a[href*="${id}.1"]`).count()).toBe(0);
  expect(await commission.locator('.files a').count()).toBe(30);
  expect(await commission.locator('.diff').count()).toBe(0);
});

test('a report that an answer brings to a page left open overnight plays when a sentence is tapped', async () => {
  const session = open(folder({ 'beads.jsonl': beads([{}, {}]) }), { voice: { engine: 'flite' } });
  await runNight(session);
  const page = await openPage(await serve(session), '/');
  session.clock.advance(DAY);
  const { report } = await runNight(session);

  await page.locator('button[value=park]').tap();
  await page.locator(`.player[data-report=${report.id}]`).waitFor();
  await page.locator('main span[data-at]').first().tap();
  const audio = (readPlayer) => page.locator('audio').evaluate(readPlayer);
  expect(await audio(({ paused }) => paused)).toBe(false);
  await page.locator('button.speed').tap();
  expect(await audio(({ playbackRate }) => playbackRate)).toBe(1.25);
});
