import { statSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { cli } from '../support/cli.js';
import { folder, git, read } from '../support/files.js';
import { needs, pathWith } from '../support/programs.js';

test('with only Node and git, the demo runs a real night, and runs again', async () => {
  const root = folder();
  const { json } = cli(root, { PATH: pathWith() });
  for (const _ of ['first', 'again']) {
    const { queue, report } = await json('demo', '.', '--no-serve');
    expect([queue, report.state]).toEqual(['embedded', 'voiced']);
    expect(statSync(report.audio).size).toBeGreaterThan(100_000);
    expect((await json('commission', 'list')).map(({ state }) => state)).toEqual([
      'passed',
      'passed',
      'failed',
      'passed',
    ]);
    expect(git(root, 'status', '--porcelain')).toBe('');
  }
});

test('the demo never clears a folder that is not its own', async () => {
  const root = folder({ 'thesis.txt': 'years of work' });
  expect((await cli(root).run('demo', '.', '--no-serve')).exit).toBe(2);
  expect(read(root, 'thesis.txt')).toBe('years of work');
});

describe('in a browser', () => {
  needs('chromium');

  test('the demo’s address shows a report that fits a phone and plays', async () => {
    const { url, token, report } = await cli(folder()).start('--json', 'demo').firstLine();
    const browser = await chromium.launch({ executablePath: which.sync('chromium') });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
    await page.goto(`${url}/?token=${token}`);

    expect(await page.textContent('h1')).toBe(report.title);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expect
      .poll(() => page.evaluate(() => document.querySelector('audio').duration))
      .toBeCloseTo(report.seconds, -1);
  });
});
