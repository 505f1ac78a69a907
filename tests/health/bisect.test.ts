import { expect, test } from 'vitest';
import { MINUTE } from '../../core/time/duration.js';
import { nextStep } from '../../orchestrator/health/search.js';
import { folder, git, read, write } from '../support/files.js';
import { project, watched } from '../support/health.js';
import { events, manualClock } from '../support/session.js';

const blames = (hash) => ({ kind: 'commit', commit: { hash } });

test('a bad commit on a merged branch is found past one that cannot be built, and the author’s tree is left alone', async () => {
  const w = watched();
  await w.check();
  git(w.root, 'checkout', '-b', 'side');
  w.commit('Half an edit', { unbuildable: '' });
  w.remove('The other half', 'unbuildable');
  const bad = w.commit('Round down', { halves: '' });
  w.commit('Tidy');
  git(w.root, 'checkout', 'main');
  w.commit('Meanwhile');
  git(w.root, 'merge', '--no-ff', 'side');
  w.commit('Later');
  git(w.root, 'checkout', '-b', 'mine');
  write(w.root, { 'check.sh': 'exit 0', notes: 'unsaved' });
  const state = () => [git(w.root, 'status', '--porcelain'), git(w.root, 'reflog', '--all'), read(w.root, 'check.sh')];
  const before = state();

  await w.check();
  expect(w.causes()).toMatchObject([blames(bad)]);
  expect(state()).toEqual(before);

  await w.check();
  expect(events(w, 'base.bisected')).toHaveLength(1);
});

test('a merge of two good branches is itself to blame', async () => {
  const w = watched(project({ checks: { test: '! test -f a -a -f b' } }));
  git(w.root, 'checkout', '-b', 'side');
  w.commit('Add a', { a: '' });
  git(w.root, 'checkout', 'main');
  w.commit('Add b', { b: '' });
  git(w.root, 'merge', 'side');
  await w.check();
  expect(w.causes()).toMatchObject([blames(git(w.root, 'rev-parse', 'HEAD'))]);
});

test('a failure that begins among commits that cannot be built is a range', async () => {
  const w = watched();
  const oldest = w.commit('Begin a rewrite', { unbuildable: '', halves: '' });
  const newest = w.remove('Finish it', 'unbuildable');
  await w.check();
  expect(w.causes()).toMatchObject([
    { kind: 'range', count: 2, isFinal: true, oldest: { hash: oldest }, newest: { hash: newest } },
  ]);
});

test('two commits that each break a test are both named', async () => {
  const w = watched();
  const first = w.commit('Break halves', { halves: '' });
  const second = w.commit('Break adds', { adds: '' });
  await w.check();
  expect(w.latest().breakages).toMatchObject([
    { tests: ['adds'], cause: blames(second) },
    { tests: ['halves'], cause: blames(first) },
  ]);
});

test('the oldest commit of a shallow clone is not blamed, and the search goes on once the clone is whole', async () => {
  const origin = watched();
  const bad = origin.commit('Round down', { halves: '' });
  const edge = origin.commit('One');
  origin.commit('Two');
  const root = folder();
  git(root, 'clone', '--depth=2', `file://${origin.root}`, '.');
  const w = watched(root);
  await w.check();
  expect(w.causes()).toMatchObject([{ kind: 'older', isShallow: true, commit: { hash: edge } }]);

  git(root, 'fetch', '--unshallow');
  await w.check();
  expect(w.causes()).toMatchObject([blames(bad)]);
});

test('after history is rewritten, the commit that is named is on the base', async () => {
  const w = watched();
  w.commit('Good');
  await w.check();
  w.commit('Round down', { halves: '' });
  await w.check();
  git(w.root, 'reset', '--soft', 'HEAD~2');
  const squashed = w.commit('Both');
  git(w.root, 'reflog', 'expire', '--expire=now', '--all');
  git(w.root, 'gc', '--prune=now');
  await w.check();
  expect(w.causes()).toMatchObject([blames(squashed)]);
});

test('no commit is blamed when the last green one fails too', async () => {
  const outside = folder({ answer: '42' });
  const w = watched(project({ checks: { test: `grep -q 42 ${outside}/answer` }, checkout: { link: [outside] } }));
  const green = w.commit('Good');
  await w.check();
  w.commit('Innocent');
  write(outside, { answer: '41' });
  await w.check();
  expect(w.causes()).toMatchObject([{ kind: 'outside', commit: { hash: green } }]);
});

test('a commit that fails only once is not blamed', async () => {
  const w = watched();
  const good = w.commit('Good');
  const suspect = w.commit('Innocent');
  const bad = w.commit('Later');
  const mark = (commit, result) => ({ commit, result, failing: [] });
  const marks = [mark(bad, 'bad'), mark(good, 'good'), mark(suspect, 'bad')];
  expect((await nextStep(w.root, { bad, good, marks })).next).toBe(suspect);
  expect(await nextStep(w.root, { bad, good, marks: [...marks, mark(suspect, 'good')] })).toMatchObject({
    cause: { kind: 'flaky' },
    next: null,
  });
});

test('a search that runs out of time goes on where it stopped', async () => {
  const clock = manualClock();
  let uptime = 0;
  // Each reading of the clock takes a minute, so that a search has time for one run.
  const w = watched(project(), { health: { bisect: '90s' }, clock: { ...clock, uptime: () => (uptime += MINUTE) } });
  await w.check();
  const bad = w.commit('Round down', { halves: '' });
  w.commit('Later');
  await w.check();
  expect(w.causes()).toMatchObject([{ kind: 'range', count: 2, isFinal: false }]);

  await w.check();
  await w.check();
  await w.check();
  expect(w.causes()).toMatchObject([blames(bad)]);
  expect(w.latest().breakages[0].marks).toHaveLength(4);
});
