import { expect, test } from 'vitest';
import * as seatCommand from '../../app/cli/commands/seat.js';
import * as changes from '../../app/usecases/changes.js';
import { record } from '../../store/events.js';
import { accessibilityFaults, phoneBrowser, serve } from '../support/browser.js';
import { beads, folder } from '../support/files.js';
import { loopbackProvider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, commission, open, runNight } from '../support/session.js';

const openPage = phoneBrowser();

test.each([
  [{ status: 429, headers: { 'Retry-After': '7200' } }, 'at its limit'],
  [{ status: 401 }, 'cannot be used'],
])('after %j, the page says what "seat list" does', async (reply, label) => {
  const provider = await loopbackProvider([reply], { proof: reply });
  const session = openFolderWithSeats({ main: provider.seat({ per: 'week' }) }, { timezone: 'UTC' });
  brief(session);
  await runNight(session);
  const server = await serve(session);
  const page = await openPage(server, '/seats');
  const listed = seatCommand.list({ session });
  const [, note] = /^main: (.*It rests until 2026-01-07 .*)$/m.exec(listed.text);

  const text = await page.locator('article').innerText();
  expect(text.toLowerCase()).toContain(note.toLowerCase());
  expect(text).not.toContain('2026-01-12');
  expect(await page.locator('.badge.bad').innerText()).toBe(label);
  expect(listed.text).not.toMatch(/\bok\b/);
  expect(await (await server.get('/api/seats')).json()).toEqual(listed.json);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('a report’s spend equals the seat’s, with the call that ordered it, which the next report does not count', async () => {
  const provider = await loopbackProvider([{ text: 'No order' }]);
  const keys = { orchestrator: { assist: ['prose'] } };
  const session = openFolderWithSeats({ main: provider.seat() }, keys, { 'beads.jsonl': beads([{}]) });
  commission(session, 'false', { kind: 'document' });
  const { report } = await runNight(session);
  const page = await openPage(await serve(session), '/seats');
  const [, tokens] = /([\d,]+) of 1,000,000 tokens/.exec(await page.locator('article').innerText());
  expect(provider.requests).toHaveLength(1);
  expect(report.markdown).toContain(`Models used ${tokens} tokens`);
  expect((await runNight(session)).report.markdown).not.toContain('Models used');
});

test('the log gives times in the author’s zone, and durations in words', async () => {
  const session = open(folder(), { timezone: 'Asia/Tokyo' });
  const until = Date.parse('2026-01-07T14:00:00Z');
  record(session.store, { type: 'seat.rested', seat: 'main', kind: 'spent', cause: 'it answered 429', until });
  record(session.store, { type: 'report.voiced', report: 'report-1', seconds: 185.2 });
  const page = await openPage(await serve(session), '/log');
  const text = await page.locator('.events').innerText();
  expect(text).toMatch(/Seat rested.*Until\s+2026-01-07 23:00/s);
  expect(text).toMatch(/Duration\s+3 minutes/);
  expect((await page.getByRole('link', { name: 'report-1' }).boundingBox()).height).toBeGreaterThanOrEqual(44);
});

test('older changes are a page away, and no sweep is not taken for no findings', async () => {
  const session = open();
  for (let n = 1; n <= 101; n += 1) changes.add(session, `Change number ${n}`, 'To see', null);
  const page = await openPage(await serve(session), '/changes');
  await page.getByRole('link', { name: '1 older change' }).tap();
  await page.getByRole('link', { name: 'Back a page' }).waitFor();
  expect(await page.locator('article h2').allInnerTexts()).toEqual(['Change number 1']);
  await page.goto('/findings');
  expect(await page.locator('.empty').innerText()).toContain('There has been no sweep yet');
});
