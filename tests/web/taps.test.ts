import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { openCards } from '../../store/cards.js';
import { phoneBrowser, serve } from '../support/browser.js';
import { beads, folder, repository } from '../support/files.js';
import { work } from '../support/git-work.js';
import { commission, events, open, runNight, runSweep } from '../support/session.js';
import { buttonsOnScreen, footOf, formsSent, stopPageClock } from '../support/taps.js';

const openPage = phoneBrowser();

/** Two cards of quiet items, of three rows and two. */
async function twoCards(settings = {}) {
  const rows = [{}, {}, {}, { status: 'in_progress' }, { status: 'in_progress' }];
  const session = open(folder({ 'beads.jsonl': beads(rows) }), settings);
  await (settings.voice ? runNight(session) : runSweep(session));
  const [first, second] = ['card-1', 'card-2'];
  expect(openCards(session.store).map(({ id }) => id)).toEqual([first, second]);
  return { session, server: await serve(session) };
}

const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

test.each([
  ['with', true],
  ['without', false],
])(
  '%s script, a second tap 350 ms after merge, park, no, retry or ratify does nothing, whatever has moved under it',
  { timeout: 120_000 },
  async (_, javaScriptEnabled) => {
    const clauses = ['Be brief', 'Be kind', 'Be exact'].map((title) => `## ${title}\n\nDo so.\n`).join('\n');
    const session = open(repository({ 'beads.jsonl': beads([{}, {}]), 'constitution.md': clauses }));
    for (const n of [1, 2, 3, 4]) await work(session, `echo ${n} > ${n}.txt`);
    await runSweep(session);
    const page = await openPage(await serve(session), '/cards', { javaScriptEnabled });
    const pass = await stopPageClock(page);
    const sent = formsSent(page);

    for (const [path, selector] of [
      ['/cards', 'button[value=merge]'],
      ['/cards', 'button[value=park]'],
      ['/cards', 'button[value=no]'],
      ['/cards', 'button[value=retry]'],
      ['/constitution', 'form[action$=ratify] button'],
    ]) {
      await page.goto(path);
      await pass(1000);
      const foot = await footOf(page.locator(selector).first());
      const before = javaScriptEnabled ? await buttonsOnScreen(page) : [];
      sent.length = 0;
      await page.touchscreen.tap(...foot);
      await page.getByRole('status').waitFor();
      await page.waitForLoadState();
      await pass(350);

      // Where the finger lands depends on the length of each card, so every button that has moved is tried too.
      const moved = (await buttonsOnScreen(page)).filter((now) => !before.some((then) => isDeepStrictEqual(now, then)));
      expect(moved, selector).not.toEqual([]);
      for (const point of [foot, ...moved.map((button) => button.foot)]) await page.touchscreen.tap(...point);
      await page.goto('/seats');
      expect(sent, selector).toHaveLength(1);
    }
    expect(events(session, 'card.answered').map(({ choice }) => choice)).toEqual(['merge', 'park', 'no', 'retry']);
    expect(events(session, 'clause.ratified')).toHaveLength(1);
  },
);

test('an answer keeps the reader’s place, another card’s text and ticks, and the narration', async () => {
  const { server } = await twoCards({ voice: { engine: 'flite' } });
  const page = await openPage(server, '/');
  const [first, second] = [0, 1].map((n) => page.locator('.card').nth(n));
  await second.getByRole('checkbox').first().uncheck();
  await second.getByText('Add a note').tap();
  await second.getByRole('textbox').fill('Half a thought');
  await page.locator('audio').evaluate((audio) => {
    audio.loop = true;
    return audio.play();
  });
  await page.locator('.caption:not(:empty)').waitFor();
  await footOf(first.locator('button[value=park]'));
  await first.locator('button[value=park]').focus();
  const distance = (await topOf(second)) - (await topOf(first));
  const top = await topOf(first);
  await page.keyboard.press('Enter');

  expect(await first.getByRole('status').textContent()).toContain('Parked');
  expect(await topOf(first)).toBe(top);
  expect(await topOf(second)).toBe(top + distance);
  expect(await second.getByRole('textbox').inputValue()).toBe('Half a thought');
  expect(await second.getByRole('checkbox').first().isChecked()).toBe(false);
  expect(await page.locator('audio').evaluate((audio) => audio.paused)).toBe(false);
  expect(await first.evaluate((form) => form.contains(document.activeElement))).toBe(true);
  expect(await page.locator('.tabs a[href="/cards"] b').textContent()).toBe('1');
});

test('a slow answer shows that it is under way and is sent once, and a lost one loses nothing', async () => {
  const { session, server } = await twoCards();
  const page = await openPage(server, '/cards');
  const sent = formsSent(page);
  const card = page.locator('#card-1');
  await card.getByText('Add a note').tap();
  await card.getByRole('textbox').fill('Not this year');
  const held = new Promise((resolve) => page.route('**/answer', resolve, { times: 1 }));
  await card.locator('button[value=park]').tap();
  const route = await held;
  await card.locator('button[value=drop]').tap();
  expect(await card.locator('.working').getAttribute('value')).toBe('park');

  // The server acts, and its answer is lost on the way back.
  await route.fetch({ maxRedirects: 0 });
  await route.abort();
  expect(await page.getByRole('alert').textContent()).toContain('did not answer');
  expect(await card.getByRole('textbox').inputValue()).toBe('Not this year');
  await card.locator('button[value=park]').tap();
  expect(await card.getByRole('status').textContent()).toContain('Parked');
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(sent).toHaveLength(2);
  expect(events(session, 'card.answered')).toHaveLength(1);
});

test('without script, the buttons that a closing `details` moves ignore taps for a moment', async () => {
  const { server } = await twoCards();
  const page = await openPage(server, '/cards', { javaScriptEnabled: false });
  const sent = formsSent(page);
  const pass = await stopPageClock(page);
  await pass(1000);
  const summary = await footOf(page.locator('.card summary').first());
  await page.touchscreen.tap(...summary);
  await page.getByRole('textbox').waitFor();
  await page.touchscreen.tap(...summary);
  await page.getByRole('textbox').waitFor({ state: 'hidden' });
  await pass(350);
  const park = await footOf(page.locator('button[value=park]').last());
  await page.touchscreen.tap(...park);
  expect(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).closest('button'), park)).toBeNull();
  await pass(1000);
  await page.touchscreen.tap(...park);
  await page.getByRole('status').waitFor();
  expect(sent).toHaveLength(1);
});

test('the live refresh keeps the focus, and a link that it brings ignores taps for a moment', async () => {
  const session = open();
  commission(session, 'true', { title: 'Older work' });
  const page = await openPage(await serve(session), '/work');
  const pass = await stopPageClock(page);
  await pass(1000);
  await page.getByRole('link', { name: 'Older work' }).focus();
  commission(session, 'true', { title: 'Newer work' });
  const newer = page.getByRole('link', { name: 'Newer work' });
  const isDeaf = () => newer.evaluate((link) => getComputedStyle(link).pointerEvents === 'none');
  expect(await isDeaf()).toBe(true);
  expect(await page.evaluate(() => document.activeElement.textContent)).toContain('Older work');
  await pass(1000);
  expect(await isDeaf()).toBe(false);
});
