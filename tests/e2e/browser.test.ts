import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import axeCore from 'axe-core';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { cli } from '../support/cli.js';
import { folder } from '../support/files.js';
import { needs } from '../support/programs.js';

/** The demo, with a job and a seat added so that no page is empty, open in Chromium. */
async function visit(options) {
  const root = folder();
  const steward = cli(root, { DUMMY_KEY: 'dummy' });
  await steward.json('demo', '.', '--no-serve');
  appendFileSync(
    join(root, 'steward.yaml'),
    `jobs: { backup: { schedule: '0 3 * * *', run: 'true' } }
seats: { main: { provider: anthropic, model: claude-opus-5, keyEnv: DUMMY_KEY, budgets: [{ tokens: 500000, per: day }] } }\n`,
  );
  const { url, token } = await steward.start('--json', 'serve', '--port', '0').firstLine();
  const browser = await chromium.launch({ executablePath: which.sync('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ baseURL: url, ...options });
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => !/^(http:\/\/127\.0\.0\.1|data:)/.test(request.url()) && errors.push(request.url()));
  await page.goto(`/?token=${token}`);
  return { ...steward, page, errors };
}

/** Parks the rows of a grouped card but for the first, and gives the states of their items. */
async function parkAllButOne({ page, json }) {
  await page.goto('/cards');
  const card = page.locator('form:has(input[name=row]):has(button[value=park])').first();
  const rows = await card.locator('input[name=row]').evaluateAll((boxes) => boxes.map(({ value }) => value));
  await card.locator('input[name=row]').first().uncheck();
  await card.locator('button[value=park]').click();
  expect(await page.getByRole('status').textContent()).toContain('Parked');
  const states = new Map((await json('item', 'list', '--state', 'all')).map(({ id, state }) => [id, state]));
  expect(rows.map((id) => states.get(id))).toEqual(['open', ...rows.slice(1).map(() => 'parked')]);
}

const PAGES = [
  '/',
  '/cards',
  '/cards/card-1',
  '/reports',
  '/reports/report-1',
  '/reports/report-2',
  '/work',
  '/work/commission-3',
].concat(['/items', '/items/item-10', '/jobs', '/seats', '/constitution', '/findings', '/changes', '/log']);

describe('in a browser', () => {
  needs('chromium');

  test.each([
    [390, 'light'],
    [1280, 'dark'],
  ])('at %i px, %s, the morning is heard and answered', { timeout: 240_000 }, async (width, colorScheme) => {
    const visitor = await visit({ viewport: { width, height: 800 }, colorScheme });
    const { page, json, errors } = visitor;
    const audio = (read) => page.locator('audio').evaluate(read);

    expect((await json('report', 'list'))[0].state).toBe('voiced');
    await page.locator('[data-at]').first().click();
    await expect.poll(() => audio((player) => player.paused)).toBe(false);
    await expect.poll(async () => (await json('report', 'list'))[0].state).toBe('read');

    await page.goto('/reports/report-2');
    const sentence = page.locator('main [data-at]:visible').nth(3);
    await sentence.click();
    await expect.poll(() => sentence.getAttribute('class')).toContain('now');
    expect(await audio((player) => player.currentTime)).toBeGreaterThanOrEqual(
      Number(await sentence.getAttribute('data-at')),
    );
    await page.locator('button.speed').click();
    expect(await audio((player) => player.playbackRate)).toBeGreaterThan(1);
    expect(await page.evaluate(() => navigator.mediaSession.metadata.title)).toContain('Night report');
    await page.reload();
    await expect.poll(() => audio((player) => player.currentTime)).toBeGreaterThan(1);

    for (const path of PAGES) {
      await page.goto(path);
      await page.evaluate(axeCore.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      const faults = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
      expect([path, faults, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([
        path,
        [],
        width,
      ]);
    }
    await parkAllButOne(visitor);

    await page.goto('/work');
    await json('commission', 'add', 'Added meanwhile', '--run', 'true');
    await page.getByText('Added meanwhile').waitFor();
    expect(errors).toEqual([]);
  });

  test('with script off, rows are unticked and a change is merged', async () => {
    const visitor = await visit({ javaScriptEnabled: false });
    await parkAllButOne(visitor);
    await visitor.page.locator('#card-1 button[value=merge]').click();
    expect(await visitor.page.getByRole('status').textContent()).toMatch(/merged/i);
  });
});
