import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sweepNow } from '../../app/usecases/sweep.js';
import { withoutLogins } from '../../core/git/remote.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { DAY } from '../../core/time/duration.js';
import { fetchBase } from '../../orchestrator/remote/fetch-base.js';
import { commit, folder, git, read, repository } from '../support/files.js';
import { inHome, resultOf, sh, work } from '../support/git-work.js';
import { serveOnLoopback } from '../support/network.js';
import { needs } from '../support/programs.js';
import { cloned, cloneOf, tipOf } from '../support/remotes.js';
import { commission, events, open, runNight, runTick } from '../support/session.js';

const refsOf = (root) => git(root, 'for-each-ref', '--format=%(refname) %(objectname)');

test('a fetch moves only the base’s remote-tracking ref, whatever the author’s settings say', async () => {
  const { origin, root } = cloned();
  git(root, 'branch', 'mirror');
  git(root, 'tag', 'mine');
  git(root, 'config', '--add', 'remote.origin.fetch', '+refs/heads/main:refs/heads/mirror');
  for (const key of ['fetch.prune', 'fetch.pruneTags']) git(root, 'config', key, 'true');
  git(root, 'config', 'remote.origin.tagOpt', '--tags');
  const before = refsOf(root);
  commit(origin, 'Theirs', { app: 'new\n' });
  git(origin, 'tag', 'v1');
  git(origin, 'branch', 'other');

  await fetchBase(open(root, { fetch: false }), NO_PROGRESS);
  expect(refsOf(root)).toBe(before);
  await fetchBase(open(root), NO_PROGRESS);
  expect(refsOf(root)).toBe(before.replace(/(?<=origin\/(HEAD|main) )\w+/g, tipOf(origin)));
  expect(read(root, 'app')).toBe('old\n');
  expect(existsSync(join(root, '.git/FETCH_HEAD'))).toBe(false);
});

test('a night works on what was fetched, tells of it once, and says how old its base is with no remote', async () => {
  const { origin, root } = cloned();
  const session = open(root);
  session.clock.jump(Date.now() - session.clock.now() + 60_000);
  commit(origin, 'Speed up the parser', { app: 'new\n' });
  const id = commission(session, 'cat app; touch b', { checks: ['true'] });
  const { report: first } = await runNight(session);
  expect(resultOf(session, id).printed).toBe('new\n');
  expect(first.markdown).toContain('1 commit behind origin/main');
  expect(first.markdown).toContain('Speed up the parser');

  commit(origin, 'More');
  const { report: second } = await runNight(session);
  expect(second.markdown).not.toContain('behind origin/main');
  expect(second.details).toContain(`The base was ${tipOf(origin).slice(0, 7)}`);

  git(root, 'remote', 'set-url', 'origin', join(origin, 'gone'));
  session.clock.advance(3 * DAY);
  const { report: third, problems } = await runNight(session);
  expect(problems).toEqual([]);
  expect(third.markdown).toMatch(/could not be fetched.*last fetched it 3 days ago.*commit is 3 days old/);
});

test('a sweep names a base that was renamed or cannot be fetched, and not one that was never pushed', async () => {
  const { origin, root } = cloned();
  git(root, 'branch', 'mine');
  const session = open(root);
  commission(session, 'true', { base: 'mine' });
  const unread = async () => (await sweepNow(session, 'silence', NO_PROGRESS, new AbortController().signal)).unread;
  expect(await unread()).toEqual([]);
  git(origin, 'branch', '-m', 'main', 'trunk');
  expect(await unread()).toMatchObject([{ cause: expect.stringContaining('its default branch is trunk') }]);
  git(root, 'remote', 'set-url', 'origin', join(origin, 'gone'));
  expect((await unread())[0].cause).toContain('origin/main could not be fetched');
});

test('a refused login opens no prompt, and the address’s token is not recorded', async () => {
  const { root } = cloned();
  const { url } = await serveOnLoopback(
    () => new Response('', { status: 401, headers: { 'www-authenticate': 'Basic' } }),
  );
  const scripts = folder({ ask: '#!/bin/sh\ntouch "$0.ran"\n' });
  git(root, 'config', 'core.askPass', join(scripts, 'ask'));
  git(root, 'remote', 'set-url', 'origin', `${url.replace('//', '//sesame@')}/x.git`);
  const session = open(root);
  expect(await fetchBase(session, NO_PROGRESS)).toMatchObject([{ result: 'failed' }]);
  expect(existsSync(join(scripts, 'ask.ran'))).toBe(false);
  expect(JSON.stringify(events(session))).not.toContain('sesame');
});

test.each([
  ["'https://me:se/sa@me@host/x'", "'https://host/x'"],
  ["'https://host/x?token=sesame' failed", "'https://host/x' failed"],
  ['ssh://git:sesame@host/x', 'ssh://git@host/x'],
])('the login is taken out of %s', (text, expected) => {
  expect(withoutLogins(text)).toBe(expected);
});

test('urgent work starts after one fetch', async () => {
  const { origin, root } = cloned();
  commit(origin, 'Theirs', { app: 'new\n' });
  const session = open(root);
  const ids = ['a', 'b'].map((file) => commission(session, `cat app; touch ${file}`, { urgent: true }));
  await runTick(session);
  expect(ids.map((id) => resultOf(session, id).printed)).toEqual(['new\n', 'new\n']);
  expect(events(session, 'base.fetched')).toHaveLength(1);
});

test('a fetch that hangs is stopped with the night, and leaves no record', async () => {
  const { root } = cloned();
  const stop = new AbortController();
  const { url } = await serveOnLoopback(() => new Promise(() => stop.abort()));
  git(root, 'remote', 'set-url', 'origin', `${url}/x.git`);
  expect(await fetchBase(open(root), NO_PROGRESS, stop.signal)).toEqual([]);
});

test.each([['--depth=1'], ['--filter=blob:none'], ['--filter=tree:0']])(
  'a clone made with %s gets the upstream’s files',
  async (flag) => {
    const origin = repository({ app: 'old\n', other: '1\n' });
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    const root = cloneOf(origin, flag);
    commit(origin, 'Theirs', { app: 'new\n', 'deep/er/file': '2\n' });
    expect(await work(open(root), 'cat app deep/er/file; touch b')).toMatchObject({
      state: 'passed',
      printed: 'new\n2\n',
    });
  },
);

describe('with LFS', () => {
  needs('git-lfs');

  test('work gets the content of what was fetched', async () => {
    inHome({ '.gitconfig': '' });
    sh(folder(), 'git lfs install --skip-repo');
    const { origin, root } = cloned({ '.gitattributes': '*.bin filter=lfs -text\n', 'a.bin': 'old\n' });
    commit(origin, 'Theirs', { 'a.bin': 'new\n' });
    expect((await work(open(root), 'cat a.bin; touch b')).printed).toBe('new\n');
  });
});
