import { expect, test, vi } from 'vitest';
import { startServer } from '../../app/web/server.js';
import { LOOPBACK } from '../../app/web-address.js';
import { systemClock } from '../../core/time/clock.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import { slotsOf } from '../../store/slots.js';
import { accessibilityFaults, phoneBrowser, serve } from '../support/browser.js';
import { folder, read, write } from '../support/files.js';
import { open, runTick } from '../support/session.js';
import { latch, settings, upInProcess } from '../support/unattended.js';

const openPage = phoneBrowser();

const openWithJobs = (jobs, options) => open(folder(settings({ timezone: 'UTC', redis: 'off', jobs })), options);
const states = ({ store }, job) => slotsOf(store, job).map(({ state }) => state);
const until = (check) => vi.waitFor(check, { timeout: 20_000 });

test('a job is run from its page, and its failure shows the error, as text and without a secret', async () => {
  const run = `echo "TypeError: <img src=x> hunter2-hunter2" >&2; seq 300 | sed 's/^/    at frame /' >&2; exit 2`;
  const session = openWithJobs({ 'db.backup': { schedule: '@daily', run } });
  const page = await openPage(await serve(session), '/jobs/db.backup');
  await page.getByRole('button', { name: 'Run now' }).tap();
  await page.getByText('db.backup is starting').waitFor();
  expect(new URL(page.url()).pathname).toBe('/jobs/db.backup');
  await until(() => expect(states(session, 'db.backup')).toEqual(['failed']));
  write(session.root, { '.env': 'DB_PASSWORD=hunter2-hunter2\n' });

  await page.goto('/jobs');
  expect(await page.locator('.output').innerText()).toMatch(/^TypeError: <img src=x> /);
  await page.getByRole('link', { name: 'db.backup' }).tap();
  const output = await page.locator('.run .output').innerText();
  expect(output).toMatch(/^TypeError: <img src=x> .*\n\[200 lines left out\]\n/);
  expect(output).toMatch(/at frame 300$/);
  expect(await page.content()).not.toContain('hunter2');
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('a job that passed is marked when it is overdue, and still when the missed slots are on record', async () => {
  const session = openWithJobs({ sync: { schedule: '@hourly', run: 'echo Synced' } });
  await runTick(session);
  session.clock.advance(HOUR);
  await runTick(session);
  const page = await openPage(await serve(session), '/jobs/sync');
  const badge = page.locator('h1 .badge');
  expect(await badge.innerText()).toBe('passed');

  session.clock.advance(2 * DAY);
  await page.reload();
  expect(await badge.innerText()).toBe('overdue');
  expect(await page.locator('main').innerText()).toMatch(/Overdue by 47 hours.*reliability 2%/s);

  await runTick(session);
  await page.reload();
  expect(await badge.innerText()).toBe('missed runs');
  expect(await page.locator('main').innerText()).toMatch(/Missed 47 of its last 49 slots.*reliability 4%/s);
  await page.getByRole('link', { name: '29 earlier runs' }).tap();
  await page.getByRole('link', { name: '9 earlier runs', exact: true }).waitFor();
});

test('a job is paused and resumed, and its routes refuse another origin and the feed’s token', async () => {
  const session = openWithJobs({ sync: { schedule: '@hourly', run: 'true' } });
  const server = await serve(session);
  const page = await openPage(server, '/jobs');
  await page.getByRole('button', { name: 'Pause' }).tap();
  await page.getByRole('button', { name: 'Resume' }).waitFor();
  expect(await (await server.get('/api/jobs')).json()).toMatchObject([{ name: 'sync', state: 'paused' }]);

  const feed = { Authorization: `Bearer ${read(session.workspace.feedToken).trim()}` };
  for (const path of ['run', 'pause', 'resume'].map((verb) => `/api/jobs/sync/${verb}`)) {
    expect((await server.post(path, '', { ...server.bearer, Origin: 'http://localhost:1' })).status).toBe(403);
    expect((await server.post(path, '', feed)).status).toBe(401);
  }
  expect(await (await server.post('/api/jobs/sync/resume', '')).json()).toMatchObject({ paused: false });
});

test.each(['serve', 'up'])('under %s, a long job outlives its request, and is not started twice', async (command) => {
  const { path, wait, release } = latch();
  const session = openWithJobs({ slow: { schedule: '@yearly', run: wait, reads: [path] } }, { clock: systemClock() });
  const server = await serve(session);
  if (command === 'up') await upInProcess(session);
  expect(await (await server.post('/api/jobs/slow/run', '')).json()).toMatchObject({ job: 'slow', result: null });
  expect((await server.post('/api/jobs/slow/run', '')).status).toBe(409);
  await until(() => expect(states(session, 'slow')).toEqual(['running']));
  release();
  await until(() => expect(states(session, 'slow')).toEqual(['passed']));
  expect(await (await server.get('/api/jobs/slow/history')).json()).toMatchObject([{ result: 'passed' }]);
});

test('a server that closes during a run records that it was cut off', async () => {
  const session = openWithJobs({ slow: { schedule: '@yearly', run: 'sleep 600' } });
  const { url, token, close } = await startServer(session, LOOPBACK, 0);
  await fetch(`${url}/api/jobs/slow/run`, { method: 'POST', headers: { Authorization: `Bearer ${token}` } });
  await until(() => expect(states(session, 'slow')).toEqual(['running']));
  await close();
  expect(states(session, 'slow')).toEqual(['unknown']);
});

test.each(['serve', 'up'])('under %s, a script can wait for a verdict, or look it up later', async (command) => {
  const jobs = { good: { schedule: '@yearly', run: 'true' }, bad: { schedule: '@yearly', run: 'false' } };
  const session = openWithJobs(jobs, { clock: systemClock() });
  const server = await serve(session);
  if (command === 'up') await upInProcess(session);
  const run = async (name) => (await server.post(`/api/jobs/${name}/run`, '{"wait": true}')).json();
  const [good, bad] = await Promise.all([run('good'), run('bad')]);
  expect(good).toMatchObject({ job: 'good', result: 'passed' });
  expect(bad).toMatchObject({ job: 'bad', result: 'failed' });
  expect(await (await server.get(`/api/jobs/bad/history/${bad.id}`)).json()).toEqual(bad);
  expect((await server.get(`/api/jobs/good/history/${bad.id}`)).status).toBe(404);
});

test('under serve, a verdict does not wait for a job that was started after it', async () => {
  const [first, second] = [latch(), latch()];
  const held = ({ path, wait }) => ({ schedule: '@yearly', run: wait, reads: [path] });
  const session = openWithJobs({ first: held(first), second: held(second) }, { clock: systemClock() });
  const server = await serve(session);
  const reply = server.post('/api/jobs/first/run', '{"wait": true}');
  await until(() => expect(states(session, 'first')).toEqual(['running']));
  await server.post('/api/jobs/second/run', '');
  await until(() => expect(states(session, 'second')).toEqual(['running']));
  first.release();
  expect(await (await reply).json()).toMatchObject({ result: 'passed' });
  expect(states(session, 'second')).toEqual(['running']);
  second.release();
});
