import { expect, test, vi } from 'vitest';
import { LiveConfig } from '../../app/usecases/live-config.js';
import { systemClock } from '../../core/time/clock.js';
import { phoneBrowser, serve } from '../support/browser.js';
import { folder, git, repository, write } from '../support/files.js';
import { events, open } from '../support/session.js';
import { settings, upInProcess } from '../support/unattended.js';

const openPage = phoneBrowser();

const seat = (tokens) => ({
  provider: 'anthropic',
  baseUrl: 'http://127.0.0.1:9',
  model: 'big-5',
  budgets: [{ tokens, per: 'day' }],
});
const file = (tokens, jobs = {}) => settings({ redis: 'off', seats: { main: seat(tokens) }, jobs });

test('an edit shows at once, and a broken one keeps the last good values and says so until it is fixed', async () => {
  const session = open(folder(file(100_000)));
  const page = await openPage(await serve(session), '/seats');
  const textOf = async (path) => {
    await page.goto(path);
    return page.locator('main').innerText();
  };
  write(session.root, file(250_000, { sync: { schedule: '@yearly', run: 'true' } }));
  expect(await textOf('/seats')).toContain('0 of 250,000 tokens');
  expect(await textOf('/jobs')).toContain('sync');

  write(session.root, { 'steward.yaml': 'seats: [' });
  expect(await textOf('/seats')).toMatch(/its last good values are in force.*0 of 250,000 tokens/s);
  write(session.root, file(300_000));
  expect(await textOf('/seats')).not.toContain('last good');
});

test('an edit that a page sees before `up` does is still recorded', async () => {
  const session = open(folder(settings({ redis: 'off' })), { clock: systemClock() });
  const serversConfig = new LiveConfig(session);
  await upInProcess(session);
  write(session.root, settings({ redis: 'off', jobs: { sync: { schedule: '@yearly', run: 'true' } } }));
  serversConfig.reload();
  expect(session.config.jobs).toHaveProperty('sync');
  const reloaded = [{ keys: expect.stringContaining('jobs') }];
  await vi.waitFor(() => expect(events(session, 'config.reloaded')).toMatchObject(reloaded), { timeout: 20_000 });
});

test('someone else’s job does not run until it is allowed, and each page links to its card', async () => {
  const root = repository(file(100_000));
  git(root, 'config', 'user.email', 'author@example.com');
  const server = await serve(open(root));
  const other = folder();
  git(other, 'clone', root, '.');
  write(other, file(100_000, { theirs: { schedule: '@yearly', run: 'true' } }));
  git(other, 'commit', '--all', '--author', 'Ana <ana@example.org>', '-m', 'Add a job');
  git(root, 'fetch', other, 'HEAD:theirs');
  git(root, 'checkout', 'theirs');

  expect((await server.post('/api/jobs/theirs/run', '')).status).toBe(404);
  const page = await openPage(server, '/jobs');
  expect(await page.locator('.notice').innerText()).toMatch(/jobs\.theirs.*Ana.*not in force/);
  const card = await page.getByRole('link', { name: 'Review them' }).getAttribute('href');
  await server.post(`/api${card}/answer`, JSON.stringify({ choice: 'allow' }));
  await page.reload();
  expect(await page.locator('.notice').count()).toBe(0);
  expect(await page.locator('.job h2 a').innerText()).toBe('theirs');
});
