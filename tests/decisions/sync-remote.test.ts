import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { previewSync, syncRulings } from '../../app/usecases/sync-rulings.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { cli } from '../support/cli.js';
import { folder, git, repository, write } from '../support/files.js';
import { addAuthorRuling, answer, killedAt } from '../support/rulings.js';
import { events, open } from '../support/session.js';
import { textsInForce, writtenLine } from '../support/sync.js';

function bareRemote() {
  const remote = folder();
  git(remote, 'init', '--bare');
  return remote;
}

function cloneOf(remote, { email = 'author@example.com', subfolder = '' } = {}) {
  const top = repository({ 'a.txt': 'a' });
  git(top, 'remote', 'add', 'origin', remote);
  git(top, 'config', 'user.email', email);
  mkdirSync(join(top, subfolder), { recursive: true });
  return open(join(top, subfolder));
}

async function sync(clone, given = {}, progress = NO_PROGRESS) {
  return syncRulings(clone, await previewSync(clone, given), false, progress, new AbortController().signal);
}

const refsOf = (root) => git(root, 'for-each-ref', '--format=%(refname)');

/** Replaces the ref by force, with a commit of these files. */
function overwrite(remote, ref, files) {
  git(repository(files), 'push', '--force', remote, `HEAD:${ref}`);
}

test('the first sync says who can read the rulings, and leaves branches, files and the index alone', async () => {
  const remote = bareRemote();
  const a = cloneOf(remote);
  const b = cloneOf(remote);
  addAuthorRuling(a, 'Use tabs');
  const dryRun = await cli(a.root).run('ruling', 'sync', '--dry-run');
  expect(dryRun.stdout).toContain('Use tabs');
  expect(refsOf(remote)).toBe('');

  const first = await cli(a.root).run('ruling', 'sync');
  expect(first.stderr).toContain(`Your rulings go to origin (${remote})`);
  expect(first.stderr).toContain('Whoever can read that remote can read them');
  expect(refsOf(remote)).toMatch(/^refs\/steward\/rulings\/\w+\/\w+$/);
  expect((await previewSync(a, {})).isNew).toBe(false);

  answer(b, (await sync(b)).cards[0], 'accept');
  expect(textsInForce(b)).toEqual(['Use tabs']);
  expect(refsOf(b.root)).toBe('refs/heads/main');
  expect(git(b.root, 'status', '--porcelain')).toBe('');
});

test('a push that loses a race is made again, on top of the winner’s', async () => {
  const remote = bareRemote();
  const a = cloneOf(remote);
  addAuthorRuling(a, 'Use tabs');
  const { ref } = (await previewSync(a, {})).destination;
  let hasRaced = false;
  const racing = {
    doing(step) {
      if (!step.startsWith('Sending') || hasRaced) return;
      hasRaced = true;
      overwrite(remote, ref, { 'winner.jsonl': writtenLine({ text: 'Use Redis' }) });
    },
  };
  expect(await sync(a, {}, racing)).toMatchObject({ sent: [{ local: 'ruling-1' }], received: 1 });
  expect(git(remote, 'rev-list', '--count', ref)).toBe('2');
});

test('killed between the push and its record, the next sync sends nothing twice', async () => {
  const remote = bareRemote();
  const a = cloneOf(remote);
  addAuthorRuling(a, 'Use tabs');
  await cli(a.root, killedAt(a, 'ruling.synced', 'before')).run('ruling', 'sync');
  expect(events(a, 'ruling.synced')).toEqual([]);
  expect(await cli(a.root).json('ruling', 'sync')).toMatchObject({ sent: 0, received: 0, cards: [] });
  expect(git(remote, 'rev-list', '--count', refsOf(remote))).toBe('1');
});

test('a rewritten or deleted ref is filled again, and what cannot be read is kept', async () => {
  const remote = bareRemote();
  const a = cloneOf(remote);
  addAuthorRuling(a, 'Use tabs');
  await sync(a);
  const ref = refsOf(remote);
  overwrite(remote, ref, { 'x.jsonl': 'nonsense\n{"format":2}', 'née "v2"/data': 'later' });
  const before = git(remote, 'ls-tree', ref).split('\n');
  expect(await sync(a)).toMatchObject({ sent: [{ local: 'ruling-1' }], skipped: { malformed: 1, newer: 1 } });
  expect(git(remote, 'ls-tree', ref).split('\n')).toEqual(expect.arrayContaining(before));

  overwrite(remote, ref, { 'x.jsonl': '{}\n'.repeat(10_001) });
  await expect(sync(a)).rejects.toThrow(`git push origin --delete ${ref}`);
  git(a.root, 'push', 'origin', '--delete', ref);
  expect((await sync(a)).sent).toHaveLength(1);
});

test('a remote that refuses the push is tried once, and what it holds still arrives', async () => {
  const remote = bareRemote();
  const a = cloneOf(remote);
  addAuthorRuling(a, 'Use tabs');
  overwrite(remote, (await previewSync(a, {})).destination.ref, { 'x.jsonl': writtenLine({ text: 'Use Redis' }) });
  git(remote, 'config', 'core.hooksPath', join(remote, 'hooks'));
  write(remote, { 'hooks/pre-receive': '#!/bin/sh\necho Read only >&2\nexit 1\n' });
  chmodSync(join(remote, 'hooks/pre-receive'), 0o755);
  const steps = [];
  await expect(sync(a, {}, { doing: (step) => steps.push(step) })).rejects.toThrow(/Read only.*waits on card-1/s);
  expect(steps.filter((step) => step.startsWith('Sending'))).toHaveLength(1);
});

test('another person, and a workspace in a subfolder, have rulings of their own', async () => {
  const remote = bareRemote();
  const a = cloneOf(remote);
  addAuthorRuling(a, 'Use tabs');
  await sync(a);
  expect(await sync(cloneOf(remote, { subfolder: 'web' }))).toMatchObject({ received: 0, otherNames: 0 });
  const other = cloneOf(remote, { email: 'other@example.com' });
  expect(await sync(other)).toMatchObject({ received: 0, otherNames: 1 });
  expect(await sync(other, { as: 'Author@example.com' })).toMatchObject({ received: 1 });
  expect((await previewSync(other, {})).destination.name).toBe('author@example.com');
});

test('clones with different addresses are told so at every sync, until they have met', async () => {
  const remote = bareRemote();
  const a = cloneOf(remote);
  const b = cloneOf(remote, { email: 'work@example.com' });
  await sync(a);
  addAuthorRuling(b, 'Use tabs');
  await sync(b);
  expect((await cli(a.root).run('ruling', 'sync')).stdout).toMatch(/under 1 other name.*--as/s);
  await sync(b, { as: 'author@example.com' });
  expect(await sync(a)).toMatchObject({ received: 1, otherNames: 0 });
});

test('in a fork, rulings never go to the parent', async () => {
  const parent = bareRemote();
  const fork = bareRemote();
  const a = cloneOf(parent);
  addAuthorRuling(a, 'Use tabs');
  git(a.root, 'remote', 'add', 'mine', fork);
  await expect(sync(a)).rejects.toThrow('Give --remote mine or origin');
  git(a.root, 'config', 'remote.pushDefault', 'mine');
  await sync(a);

  const b = cloneOf(parent);
  git(b.root, 'remote', 'set-url', '--push', 'origin', fork);
  expect((await sync(b)).received).toBe(1);
  git(b.root, 'remote', 'set-url', '--push', 'origin', parent);
  expect((await previewSync(b, {})).isNew).toBe(true);

  const c = cloneOf(fork);
  git(c.root, 'remote', 'add', 'upstream', parent);
  expect((await sync(c)).received).toBe(1);
  expect(refsOf(parent)).toBe('');
});
