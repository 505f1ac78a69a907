import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { undoRevision } from '../../decisions/undo-revision.js';
import { cancelCommission } from '../../decisions/work.js';
import { restoreBranch } from '../../orchestrator/outcomes/restore-branch.js';
import { openCards } from '../../store/cards.js';
import { pushesOf } from '../../store/pushes.js';
import { commit, folder, git, write } from '../support/files.js';
import { work } from '../support/git-work.js';
import { needs } from '../support/programs.js';
import { publish, refusal, revised, tap, withRemote } from '../support/publishing.js';
import { addAuthorRuling } from '../support/rulings.js';
import { listener } from '../support/servers.js';
import { runNight, runSweep, runTick } from '../support/session.js';

const HOUR = 3_600_000;
const subjects = ({ bare }, branch) => git(bare, 'log', '--format=%s', branch).split('\n');

test('only the judged commit’s branch is pushed, whatever git is set to send, and no hook runs', async () => {
  const session = withRemote();
  const { root, store, bare } = session;
  const done = await work(session, 'echo 2 > a');
  git(root, 'tag', '-a', 'private', '-m', 'Private');
  git(root, 'branch', 'draft');
  git(root, 'config', 'push.followTags', 'true');
  git(root, 'config', 'remote.origin.mirror', 'true');
  write(root, { '.git/hooks/pre-push': '#!/bin/sh\nexit 1\n' });
  const [card] = openCards(store);
  expect(card.evidence).toContainEqual(['Publish goes to', expect.stringContaining(`origin (${bare})`)]);
  expect(card.evidence).toContainEqual(['It sends', expect.stringContaining('cannot be taken back')]);
  expect(session.refs()).toEqual(['main']);

  expect(await tap(session, card.id, 'publish')).toEqual(refusal(0, 'No pull request was opened'));
  expect(session.refs()).toEqual(['main', done.branch]);
  expect(git(bare, 'rev-parse', done.branch)).toBe(git(root, 'rev-parse', done.branch));
  expect(openCards(store)).toEqual([]);
  expect(await publish(session, done)).toEqual(refusal(0, 'already has the work'));
});

test('another clone’s branch of the same name is left alone', async () => {
  const session = withRemote();
  const done = await work(session, 'echo 2 > a');
  const theirs = await session.other.push(done.branch, { b: '1\n' }, { from: 'main' });
  expect((await publish(session, done)).exit).toBe(0);
  expect(await session.other.tip(done.branch)).toBe(theirs);
  expect(session.refs()).toContain(`${done.branch}-2`);
});

test('a revision, or the undoing of one, replaces Steward’s own commit and never anyone else’s', async () => {
  const session = withRemote();
  const { store, bare, root } = session;
  const done = await work(session, 'echo 2 > a');
  await tap(session, 'card-1', 'publish');
  await publish(session, await revised(session, done, 'echo 3 > a'));
  expect(git(bare, 'show', `${done.branch}:a`)).toBe('3');

  undoRevision(store, done.id);
  await restoreBranch(store, root, done.id);
  await runSweep(session);
  const [card] = openCards(store);
  const theirs = await session.other.push(done.branch, { b: '1\n' });
  expect(await tap(session, card.id, 'publish')).toEqual(refusal(3, 'someone else has pushed'));
  expect(await session.other.tip(done.branch)).toBe(theirs);
  expect(openCards(store)).toMatchObject([{ id: card.id, recommendation: 'keep' }]);
});

describe('work that is built on commits that the upstream lacks', () => {
  test('goes out without the author’s unpushed commits', async () => {
    const session = withRemote();
    commit(session.root, 'Private', { diary: 'dear\n' });
    const done = await work(session, 'echo 2 > a');
    expect(await publish(session, done)).toEqual(refusal(0, 'applied without them'));
    expect(subjects(session, done.branch)).toEqual(['Some work', 'Begin']);
    expect(git(session.bare, 'ls-tree', '--name-only', done.branch)).toBe('a');
  });

  test('does not bring back what a rewritten base has dropped', async () => {
    const session = withRemote();
    commit(session.root, 'Oops', { leaked: 'x\n' });
    git(session.root, 'push');
    const done = await work(session, 'echo 2 > a');
    git(session.bare, 'update-ref', 'refs/heads/main', 'main^');
    await publish(session, done);
    expect(subjects(session, done.branch)).toEqual(['Some work', 'Begin']);
  });

  test.each([
    ['conflicts', 'echo 3 > a', 'true', 'without them it conflicts in a'],
    ['fails its check', 'echo 1 > b', 'grep -q 2 a', 'fails once it is merged with origin/main'],
  ])('stays here if it %s without them, until the author has pushed those', async (_, run, check, cause) => {
    const session = withRemote();
    commit(session.root, 'Private', { a: '2\n' });
    const done = await work(session, run, { checks: [check] });
    expect(await tap(session, 'card-1', 'publish')).toEqual(refusal(1, cause));
    expect(session.refs()).toEqual(['main']);
    expect(openCards(session.store)[0].evidence[0]).toEqual(['Not published', expect.stringContaining(cause)]);
    git(session.root, 'push');
    expect((await tap(session, 'card-1', 'publish')).exit).toBe(0);
    expect(session.refs()).toContain(done.branch);
  });

  test('takes the work that it depends on only when the author has been told', async () => {
    const session = withRemote();
    commit(session.root, 'Private', { diary: 'dear\n' });
    const first = await work(session, 'echo 2 > a', { title: 'First' });
    const second = await work(session, 'echo 3 > a', { title: 'Second', after: [first.id] });
    expect(await publish(session, second)).toEqual(refusal(3, `${first.id}, which would go out with it`));
    expect(openCards(session.store)[1].evidence).toContainEqual(['It sends', expect.stringContaining(first.id)]);
    await tap(session, 'card-2', 'publish');
    expect(subjects(session, second.branch)).toEqual(['Second', 'First', 'Begin']);
  });
});

test('a branch that has moved since its verdict, or adds what a newer ruling forbids, is not pushed', async () => {
  const session = withRemote();
  const moved = await work(session, 'echo 2 > a');
  const forbidden = await work(session, 'echo eval > b');
  git(session.root, 'switch', moved.branch);
  commit(session.root, 'Unjudged', { c: '1\n' });
  git(session.root, 'switch', 'main');
  addAuthorRuling(session, 'No eval', { probe: { forbid: { pattern: 'eval', globs: ['*'] }, check: null } });
  expect(await publish(session, moved)).toEqual(refusal(3, 'commission recheck'));
  expect(await publish(session, forbidden)).toEqual(refusal(1, 'ruling-'));
  expect(session.refs()).toEqual(['main']);
});

test('an answer never pushes to a place other than the one that its card showed', async () => {
  const session = withRemote();
  await work(session, 'echo 2 > a');
  const elsewhere = folder();
  git(elsewhere, 'init', '--bare');
  git(session.root, 'remote', 'set-url', '--push', 'origin', elsewhere);
  expect(await tap(session, 'card-1', 'publish')).toEqual(refusal(3, 'withdrawn'));
  expect(git(elsewhere, 'for-each-ref')).toBe('');
  expect((await tap(session, 'card-2', 'publish')).exit).toBe(0);
  expect(git(elsewhere, 'for-each-ref')).toContain('steward/1');
});

test('a card from before there was a remote keeps its id, and gains the option', async () => {
  const session = withRemote();
  git(session.root, 'remote', 'remove', 'origin');
  const done = await work(session, 'echo 2 > a');
  expect(await publish(session, done)).toEqual(refusal(3, 'git remote add'));
  git(session.root, 'remote', 'add', 'origin', session.bare);
  expect((await tap(session, 'card-1', 'publish')).exit).toBe(0);
});

describe('when the remote cannot be reached', () => {
  async function waiting() {
    const session = withRemote();
    const { url } = await listener(503);
    // The remote keeps its address, and only the way to it is down.
    const script = `#!/bin/sh\ntest -f "$0.up" && exec git upload-pack "$@"\nexec git ls-remote ${url}\n`;
    const way = folder({ way: script });
    git(session.root, 'config', 'remote.origin.uploadpack', join(way, 'way'));
    const done = await work(session, 'echo 2 > a');
    expect(await tap(session, 'card-1', 'publish')).toEqual(refusal(4, 'It goes on by itself'));
    expect(openCards(session.store)).toEqual([]);
    return { ...session, done, reconnect: () => write(way, { 'way.up': '' }) };
  }

  test('the push waits, is in the report, and goes on by itself', async () => {
    const session = await waiting();
    expect((await runNight(session)).report.markdown).toContain('is not published yet');
    session.reconnect();
    session.clock.advance(HOUR);
    await runTick(session);
    expect(session.refs()).toContain(session.done.branch);
  });

  test('the push goes back on its card after half a day', async () => {
    const session = await waiting();
    session.clock.advance(13 * HOUR);
    await runTick(session);
    expect(openCards(session.store)).toMatchObject([{ id: 'card-1', recommendation: 'publish' }]);
  });

  test('work that is cancelled meanwhile never goes out', async () => {
    const session = await waiting();
    cancelCommission(session.store, session.done.id, 'you cancelled it');
    session.reconnect();
    session.clock.advance(HOUR);
    await runTick(session);
    expect(session.refs()).toEqual(['main']);
    expect(pushesOf(session.store, session.done.id)).toMatchObject([{ state: 'refused' }]);
    expect(openCards(session.store)).toEqual([]);
  });
});

describe('for an author who signs', () => {
  needs('ssh-keygen');

  test('the commit is signed, and if that fails the card offers to go without', async () => {
    const session = withRemote();
    const key = join(folder(), 'key');
    const settings = { 'user.name': 'A', 'user.email': 'a@example.com', 'gpg.format': 'ssh', 'user.signingKey': key };
    for (const setting of Object.entries({ ...settings, 'commit.gpgSign': 'true' }))
      git(session.root, 'config', ...setting);
    const first = await work(session, 'echo 2 > a');
    const second = await work(session, 'echo 2 > b');
    expect(await tap(session, 'card-1', 'publish')).toEqual(refusal(4, 'could not be signed'));
    expect(session.refs()).toEqual(['main']);
    expect(await tap(session, 'card-1', 'unsigned')).toEqual(refusal(0, 'It is not signed'));
    expect(git(session.bare, 'cat-file', 'commit', first.branch)).not.toContain('gpgsig');

    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
    await publish(session, second);
    expect(git(session.bare, 'cat-file', 'commit', second.branch)).toContain('gpgsig');
  });
});

describe('with LFS', () => {
  needs('git-lfs');

  test('the work’s objects are uploaded', async () => {
    const session = withRemote({ '.gitattributes': '*.csv filter=lfs diff=lfs merge=lfs -text\n' });
    git(session.root, 'lfs', 'install', '--local');
    git(session.root, 'remote', 'set-url', 'origin', `file://${session.bare}`);
    const done = await work(session, 'echo mon,1 > visits.csv');
    expect(await publish(session, done)).toEqual(refusal(0, 'Pushed'));
    const [, oid] = /sha256:(\w+)/.exec(git(session.bare, 'show', `${done.branch}:visits.csv`));
    expect(readdirSync(join(session.bare, 'lfs/objects', oid.slice(0, 2), oid.slice(2, 4)))).toEqual([oid]);
  });
});
