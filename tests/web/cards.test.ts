import { describe, expect, test } from 'vitest';
import { answerCard } from '../../app/usecases/answer-card.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { itemsOn } from '../../core/records/card.js';
import { getCard, openCards, rewordCard } from '../../store/cards.js';
import { listItems } from '../../store/items.js';
import { accessibilityFaults, phoneBrowser, serve } from '../support/browser.js';
import { beads, folder, repository } from '../support/files.js';
import { work } from '../support/git-work.js';
import { events, open, runSweep } from '../support/session.js';

const openPage = phoneBrowser();

async function fiveRows(title = 'Task') {
  const session = open(folder({ 'beads.jsonl': beads([{ title }, {}, {}, {}, {}]) }));
  await runSweep(session);
  const states = () => listItems(session.store, 'all').map(({ state }) => state);
  return { session, states, server: await serve(session) };
}

function answerElsewhere(session, choice, except = []) {
  const answer = { choice, note: null, except, channel: 'cli' };
  return answerCard(session, 'card-1', answer, NO_PROGRESS, new AbortController().signal);
}

const ticksOn = (card) => card.locator('[name=row]').evaluateAll((boxes) => boxes.map(({ checked }) => checked));

describe.each([
  ['with', true],
  ['without', false],
])('%s script', (_, javaScriptEnabled) => {
  // Without script Playwright cannot wait for a control to take taps, so these tests use the keyboard.
  const press = (control) => control.press('Space');

  test('a refused answer keeps its ticks and text, and the rows that are left out stay on a card', async () => {
    const { session, states, server } = await fiveRows();
    const page = await openPage(server, '/cards', { javaScriptEnabled });
    const card = page.locator('#card-1');
    await press(card.getByText('Add a note'));
    await card.getByRole('textbox').fill('prak');
    await press(card.getByRole('button', { name: 'Untick all' }));
    await card.locator('[name=row]:checked').first().waitFor({ state: 'detached' });
    await press(card.locator('[value=item-2]'));
    const ticks = await ticksOn(card);
    await press(card.getByRole('button', { name: 'Answer with these words' }));
    expect(await page.getByRole('alert').textContent()).toContain('not one of');
    expect(ticks.filter(Boolean)).toHaveLength(1);
    expect(await ticksOn(card)).toEqual(ticks);
    expect(await card.getByRole('textbox').inputValue()).toBe('prak');

    await press(card.locator('button[value=drop]'));
    expect(await card.getByRole('status').textContent()).toMatch(/Dropped 1 item and left 4 still to decide.*card-2/);
    expect(states()).toEqual(['open', 'dropped', 'open', 'open', 'open']);
    expect(await ticksOn(page.locator('#card-2'))).toEqual([true, true, true, true]);
    expect(await page.locator('#card-2 a[href="/items/item-5"]').count()).toBe(1);
    await runSweep(session);
    expect(openCards(session.store).map((open) => itemsOn(open).length)).toEqual([4]);
  });

  test('an answer is undone from its confirmation, and from the list of recent answers', async () => {
    const { states, server } = await fiveRows();
    const page = await openPage(server, '/cards', { javaScriptEnabled });
    for (const isFromList of [false, true]) {
      await press(page.locator('button[value=park]'));
      await page.getByRole('status').getByText('Parked 5').waitFor();
      if (isFromList) await page.goto('/cards');
      await press(page.getByRole('button', { name: 'Undo', exact: true }));
      await page.locator('button[value=park]').waitFor();
      expect(new Set(states())).toEqual(new Set(['open']));
    }
  });
});

test('a stale page is told that its card was answered elsewhere, and keeps the words that were typed', async () => {
  const { session, states, server } = await fiveRows();
  const page = await openPage(server, '/cards');
  await page.getByText('Add a note').tap();
  await page.getByRole('textbox').fill('Never needed');
  await answerElsewhere(session, 'park');
  await page.locator('button[value=drop]').tap();
  expect(await page.getByRole('alert').textContent()).toContain('already answered "park"');
  expect(await page.locator('#card-1').textContent()).toContain('Never needed');
  expect(new Set(states())).toEqual(new Set(['parked']));
});

test('a row that the page did not show is not acted on', async () => {
  const { states, server } = await fiveRows();
  await server.post('/cards/card-1/answer', new URLSearchParams({ choice: 'drop', row: 'item-1' }));
  expect(states()).toEqual(['dropped', 'open', 'open', 'open', 'open']);
});

test('keeping some rows snoozes only those', async () => {
  const { session } = await fiveRows();
  const { said } = await answerElsewhere(session, 'keep', ['b-1', 'b-2']);
  expect(said).toContain('3 items left as they are');
  await runSweep(session);
  expect(openCards(session.store).flatMap(itemsOn).sort()).toEqual(['item-1', 'item-2']);
});

test('a card that has changed takes no answer from the page before, and Merge sent twice says "Merged" twice', async () => {
  const session = open(repository());
  await work(session, 'echo a > a.txt');
  const { get, post } = await serve(session);
  const version = async () => /name="version" value="(\w+)"/.exec(await (await get('/cards')).text())[1];
  const merge = async (fields) => {
    const sent = await post('/cards/card-1/answer', new URLSearchParams({ choice: 'merge', ...fields }));
    return (await get(sent.headers.get('location'))).text();
  };
  const stale = await version();
  rewordCard(session.store, 'card-1', { ...getCard(session.store, 'card-1'), evidence: [['Caution', 'It is new']] });
  expect(await merge({ version: stale })).toContain('has changed since you saw it');
  expect(events(session, 'card.answered')).toEqual([]);

  const fields = { version: await version(), key: 'one' };
  const pages = [...(await Promise.all([merge(fields), merge(fields)])), await merge({ ...fields, key: 'two' })];
  for (const page of pages) expect(page).toMatch(/role="status">Merged commission-1/);
  expect(events(session, 'card.answered')).toHaveLength(1);
});

test.each(['light', 'dark'])('in %s, cards and error pages fit a phone, with targets of 44 px', async (colorScheme) => {
  const { server } = await fiveRows(`<b>${'long_name_'.repeat(30)}`);
  const page = await openPage(server, '/cards', { colorScheme });
  const check = async () => {
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    const small = await page
      .locator(':is(a, button, summary, label):visible:not(.flash a)')
      .evaluateAll((all) =>
        all.filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44).map((it) => it.outerHTML),
      );
    expect(small).toEqual([]);
    expect((await page.locator('.tabs').boundingBox()).height).toBeLessThan(50);
  };
  await check();
  await page.locator('button[value=park]').tap();
  await page.getByRole('status').waitFor();
  await check();
  await page.goto('/cards/card-99');
  await check();
  expect(await page.getByRole('link', { name: 'Morning' }).getAttribute('href')).toBe('/');
});
