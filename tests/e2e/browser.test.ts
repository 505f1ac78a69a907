import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { routes } from '../../app/web/routes.js';
import { accessibilityFaults, layoutFaults, PHONE } from '../support/browser.js';
import { cli } from '../support/cli.js';
import { folder, git, read, write } from '../support/files.js';
import { needs, pathWith } from '../support/programs.js';
import { open } from '../support/session.js';

let demo = null;

/** The demo runs once, with only Node and git. Each test gets a copy of its workspace. */
async function copyOfDemo() {
  demo ??= cli(folder(), { PATH: pathWith() }).start('--json', 'demo');
  const started = await demo.firstLine();
  const root = folder();
  cpSync(started.workspace, root, { recursive: true });
  return { ...started, root };
}

/** Opens the demo in Chromium. A job is added so that no page is empty. */
async function visit(options) {
  const { root, report } = await copyOfDemo();
  const steward = cli(root);
  appendFileSync(join(root, 'steward.yaml'), "jobs: { backup: { schedule: '0 3 * * *', run: 'true' } }\n");
  const { url, token } = await steward.start('--json', 'serve', '--port', '0').firstLine();
  const browser = await chromium.launch({ executablePath: which.sync('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ baseURL: url, ...options });
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => !/^(http:\/\/127\.0\.0\.1|data:)/.test(request.url()) && errors.push(request.url()));
  await page.goto(`/?token=${token}`);
  return { ...steward, root, page, errors, report };
}

/** Parks every row of a grouped card except the first, and checks the states of their items. */
async function parkAllButOne({ page, json }) {
  await page.goto('/cards');
  const card = page.locator('form:has([type=checkbox]):has(button[value=park])').first();
  const rows = await card.locator('input[name=row]').evaluateAll((boxes) => boxes.map(({ value }) => value));
  await card.locator('input[name=row]').first().uncheck();
  await card.locator('button[value=park]').click();
  expect(await page.getByRole('status').textContent()).toContain('Parked');
  const states = new Map((await json('item', 'list', '--state', 'all')).map(({ id, state }) => [id, state]));
  expect(rows.map((id) => states.get(id))).toEqual(['open', ...rows.slice(1).map(() => 'parked')]);
}

/** The addresses at which each of the router's pages is looked at. A function finds one on the page before it. */
const PAGES = {
  '/': ['/'],
  '/cards': ['/cards'],
  '/cards/:id': ['/cards/card-1', '/cards/card-2'],
  '/reports': ['/reports'],
  '/reports/:id': ['/reports/report-1', '/reports/report-4'],
  '/reports/:id/details': ['/reports/report-4/details'],
  '/work': ['/work', '/work?report=report-4'],
  '/work/:id': ['/work/commission-2', '/work/commission-6'],
  '/attempts/:id/files': ['/attempts/commission-6.1/files'],
  '/attempts/:id/files/:key': [
    async (page) => `${page.url()}/${(await page.locator('p.file').first().getAttribute('id')).replace('file-', '')}`,
  ],
  '/items': ['/items'],
  '/items/new': ['/items/new'],
  '/items/:id': ['/items/item-1', '/items/item-10'],
  '/jobs': ['/jobs'],
  '/jobs/:id': ['/jobs/backup'],
  '/seats': ['/seats'],
  '/constitution': ['/constitution'],
  '/findings': ['/findings'],
  '/changes': ['/changes'],
  '/log': ['/log?from=55&to=75'],
  '/recall': ['/recall?q=cent'],
  '/recall/:id': ['/recall/chapter-6.1.1'],
  '/trials': ['/trials'],
  '/trials/:id': ['/trials/trial-1'],
};
const NOT_PAGES = /^\/(api\/|scripts\/|artwork\.png$)|\/lines$/;

const TRIAL = `
prediction: The first passes more often.
falsifier: It does not.
expect: { arm: first, is: higher, than: second }
tasks: { greet: { brief: Say hello. } }
arms: { first: { run: echo hello }, second: { run: 'false' }, third: { run: 'true' }, fourth: { run: date } }
`;

test('with only Node and git, the demo runs a real night, with a handoff and a caught substitution, and serves it', async () => {
  const { root, url, token, queue, report } = await copyOfDemo();
  expect(queue).toBe('embedded');
  expect(report.state).toBe('voiced');
  expect(git(root, 'status', '--porcelain')).toBe('');
  const { json } = cli(root);
  const commissions = await json('commission', 'list');
  expect(commissions.map(({ state }) => state)).toEqual([
    'passed',
    'failed',
    'passed',
    'passed',
    'passed',
    'passed',
    'unverified',
  ]);
  expect(commissions.slice(5).flatMap(({ attempts }) => attempts)).toMatchObject([
    { proof: 'demonstrated', tests: { fixed: ['test/rounding.test.js > 19.99 keeps its last cent'] } },
    { proof: 'no-regression', reasons: ['not-demonstrated'] },
  ]);
  expect(commissions.slice(3, 5).flatMap(({ attempts }) => attempts)).toMatchObject([
    { seat: 'scripted-a', provenance: 'verified' },
    { seat: 'scripted-b', provenance: 'mismatch', servedModels: ['scripted-small'] },
    { seat: 'scripted-b', provenance: 'verified' },
  ]);
  expect(read(report.markdown)).toMatch(/scripted-a had reached 85%/);
  const page = await fetch(url, { headers: { Authorization: `Bearer ${token}` } });
  expect(await page.text()).toContain(report.title);
});

describe('in a browser', () => {
  needs('chromium');

  test('every page is accessible in light and dark, fits a phone, and has targets of 44 px', {
    timeout: 240_000,
  }, async () => {
    const gets = routes(open(), new AbortController().signal).routes.filter(({ method }) => method === 'GET');
    const pages = new Set(gets.map(({ path }) => path).filter((path) => !NOT_PAGES.test(path)));
    expect(Object.keys(PAGES).sort()).toEqual([...pages].sort());

    const { page, root, json, errors } = await visit(PHONE);
    write(root, { 'greeting.yaml': TRIAL });
    await json('trial', 'add', 'greeting.yaml');
    await json('job', 'run', 'backup');
    await json('card', 'answer', 'card-1', 'merge');

    const faults = [];
    for (const address of Object.values(PAGES).flat()) {
      const path = typeof address === 'string' ? address : await address(page);
      expect((await page.goto(path)).status(), path).toBe(200);
      await page.locator('details').evaluateAll((all) => all.map((details) => details.toggleAttribute('open', true)));
      const found = await layoutFaults(page);
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme });
        found.push(...(await accessibilityFaults(page)).map((fault) => `${colorScheme}: ${fault}`));
      }
      faults.push(...found.map((fault) => `${path}: ${fault}`));
    }
    expect(faults).toEqual([]);
    expect(errors).toEqual([]);
  });

  test('on a wide screen, the report plays, a card can be answered, and new work appears', async () => {
    const visitor = await visit({ viewport: { width: 1280, height: 800 } });
    const { page, json, errors } = visitor;
    const audio = (readPlayer) => page.locator('audio').evaluate(readPlayer);

    expect((await json('report', 'list'))[0].state).toBe('voiced');
    await page.locator('[data-at]').first().click();
    await expect.poll(() => audio((player) => player.paused)).toBe(false);
    await expect.poll(async () => (await json('report', 'list'))[0].state).toBe('read');

    await page.goto(`/reports/${visitor.report.id}`);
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

    expect(await accessibilityFaults(page)).toEqual([]);
    await parkAllButOne(visitor);

    await page.goto('/work');
    await json('commission', 'add', 'Added meanwhile', '--run', 'true');
    await page.getByText('Added meanwhile').waitFor();
    expect(errors).toEqual([]);
  });

  test('with JavaScript off, rows can be unticked and a change can be merged', async () => {
    const visitor = await visit({ javaScriptEnabled: false });
    await parkAllButOne(visitor);
    await visitor.page.locator('#card-1 button[value=merge]').click();
    expect(await visitor.page.getByRole('status').textContent()).toMatch(/merged/i);
  });
});
