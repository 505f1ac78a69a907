import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { listReports } from '../../store/reports.js';
import { accessibilityFaults, phoneBrowser, serve } from '../support/browser.js';
import { openFolderWithSeats } from '../support/seats.js';
import { commission, runNight } from '../support/session.js';

const openPage = phoneBrowser();
const order = (session, title, run = 'echo done') => commission(session, run, { kind: 'document', title });

test('the links of an older report lead to that night, or say that they do not', async () => {
  const session = openFolderWithSeats({});
  for (const n of [1, 2, 3, 4, 5]) order(session, `Monday’s task ${n}`);
  const { report } = await runNight(session);
  session.clock.advance(2 * DAY);
  order(session, 'Wednesday’s task');
  const latest = (await runNight(session)).report;
  const site = await serve(session);
  const page = await openPage(site, `/reports/${report.id}`);
  const textOf = async (path) => (await site.get(path)).text();

  await page.getByRole('link', { name: 'work', exact: true }).last().tap();
  await page.getByRole('link', { name: 'Back to the report' }).waitFor();
  expect(await page.locator('.timeline a').count()).toBe(5);
  expect(await page.locator('main').innerText()).not.toContain('Wednesday’s task');
  expect(await textOf(`/work?report=${latest.id}`)).not.toContain('Monday’s task');

  const day = listReports(session.store).findLast(({ kind }) => kind === 'day');
  expect(await textOf(`/work?report=${day.id}`)).toContain('Monday’s task');
  expect(await textOf(`/work?report=${day.id}`)).not.toContain('Wednesday’s task');
  expect((await site.get(`/log?report=${report.id}`)).headers.get('location')).toBe(
    `/log?from=1&to=${report.throughEvent}`,
  );
  expect(await textOf(`/jobs?report=${report.id}`)).toContain('This page shows how things stand now.');
  expect((await site.get('/work?report=report-99')).status).toBe(404);
});

test('/work leads with what waits for the author, and its pages reach every commission', async () => {
  const session = openFolderWithSeats({});
  order(session, '<i>Broken</i>', 'false');
  await runNight(session);
  for (let n = 0; n < 35; n += 1) order(session, `Task ${n}`);
  const page = await openPage(await serve(session), '/work');

  expect(await page.locator('main h2').first().textContent()).toBe('Waiting for you');
  expect(await page.locator('.list li').first().innerText()).toMatch(/<i>Broken<\/i> failed.*exited with status 1/s);
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.locator('.list li').count()).toBe(30);
  await page.getByRole('link', { name: 'Older' }).tap();
  await page.getByRole('link', { name: 'Newer' }).waitFor();
  expect(await page.locator('.list li').count()).toBe(6);
});
