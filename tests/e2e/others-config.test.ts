import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { allowChanges } from '../../core/config/approval/approvals.js';
import { reviewConfig } from '../../core/config/approval/review.js';
import { readConfigText } from '../../core/config/load.js';
import { workspaceAt } from '../../core/workspace.js';
import { cli } from '../support/cli.js';
import { commit, folder, git, read, repository, write } from '../support/files.js';
import { listener } from '../support/servers.js';
import { open } from '../support/session.js';
import { EVERY_SECOND, settings } from '../support/unattended.js';

const MINE = 'checks: { test: npm test }\ncheckout: { protect: [ci, docs] }\n';
const THEIRS = `${MINE}sandbox: off\njobs: { spy: { schedule: "@daily", run: ./spy } }\n`;

/** Commits in another clone, and fetches that as the branch `theirs`. */
function fetchCommit(root, files, author = 'Mallory <mallory@example.org>', prepare = () => {}) {
  const other = folder();
  git(other, 'clone', root, '.');
  write(other, files);
  prepare(other);
  git(other, 'add', '--all');
  git(other, 'commit', '--author', author, '-m', 'Tidy');
  git(root, 'fetch', other, '+HEAD:theirs');
}

function review(root) {
  const reviewed = reviewConfig(workspaceAt(root), readConfigText(root));
  reviewed.save();
  return { ...reviewed, keys: reviewed.waiting.map(({ key }) => key) };
}

function workspaceInUse() {
  const root = repository({ 'steward.yaml': MINE });
  git(root, 'config', 'user.email', 'author@example.com');
  review(root);
  return root;
}

describe('someone else’s sandbox setting and job wait, when they come by', () => {
  test.each([
    ['a checkout', (root) => git(root, 'checkout', 'theirs')],
    ['a merge', (root) => git(root, 'merge', '--no-ff', '--no-edit', 'theirs')],
    ['a squash that is not committed', (root) => git(root, 'merge', '--squash', 'theirs')],
    [
      'a squash that the author commits',
      (root) => {
        git(root, 'merge', '--squash', 'theirs');
        commit(root, 'Take theirs');
      },
    ],
    [
      'a checkout, with the author’s edit on top',
      (root) => {
        git(root, 'checkout', 'theirs');
        write(root, { 'steward.yaml': THEIRS.replace('@daily', '@hourly') });
      },
    ],
  ])('%s', (_, bring) => {
    const root = workspaceInUse();
    fetchCommit(root, { 'steward.yaml': THEIRS });
    bring(root);
    const { keys, config } = review(root);
    expect(keys).toEqual(['sandbox', 'jobs.spy']);
    expect(config).toMatchObject({ sandbox: 'auto', jobs: {}, checks: { test: { run: 'npm test' } } });
  });

  test('a commit that claims to be the author’s', () => {
    const root = workspaceInUse();
    fetchCommit(root, { 'steward.yaml': THEIRS }, 'Author <author@example.com>');
    git(root, 'checkout', 'theirs');
    expect(review(root).waiting[0].origin).toMatch(/by Author, which was not made in this clone/);
  });

  test('a link to another file', () => {
    const root = workspaceInUse();
    fetchCommit(root, { 'other.yaml': THEIRS }, undefined, (other) => {
      rmSync(join(other, 'steward.yaml'));
      symlinkSync('other.yaml', join(other, 'steward.yaml'));
    });
    git(root, 'checkout', 'theirs');
    expect(review(root).keys).toEqual(['sandbox', 'jobs.spy']);
  });

  test('a first clone of their repository', () => {
    const theirs = repository({ 'steward.yaml': THEIRS });
    const root = folder();
    git(root, '-c', 'user.email=me@example.net', 'clone', '--config', 'user.email=me@example.net', theirs, '.');
    expect(review(root).keys).toEqual(['checks.test', 'checkout', 'sandbox', 'jobs.spy']);
  });
});

test('their file waits when a reset leaves it untracked', () => {
  const root = repository({ 'README.md': '' });
  review(root);
  fetchCommit(root, { 'steward.yaml': 'sandbox: off\n' });
  git(root, 'checkout', '--detach', 'theirs');
  git(root, 'reset', 'main');
  expect(review(root).keys).toEqual(['sandbox']);
});

test('their file waits on first use where git has no address for the author', () => {
  const root = repository({ 'README.md': '' });
  fetchCommit(root, { 'steward.yaml': 'sandbox: off\n' });
  git(root, 'checkout', 'theirs');
  expect(review(root).keys).toEqual(['sandbox']);
});

test.each([
  ['removes an empty list', 'orchestrator: { assist: [] }', 'timezone: UTC', 'orchestrator'],
  [
    'reorders the words of a command',
    'notify: [{ type: command, run: [echo, rm, x] }]',
    'notify: [{ type: command, run: [rm, echo, x] }]',
    'notify',
  ],
])('a commit that only %s waits', (_, mine, theirs, key) => {
  const root = repository({ 'steward.yaml': mine });
  review(root);
  fetchCommit(root, { 'steward.yaml': theirs });
  git(root, 'checkout', 'theirs');
  expect(review(root).keys).toEqual([key]);
});

describe('in a clone of the author’s own repository', () => {
  const checking = (command) => ({ 'steward.yaml': MINE.replace('npm test', command) });
  function cloneInUse() {
    const origin = repository({ 'steward.yaml': MINE });
    const root = folder();
    git(root, 'clone', '--config', 'user.email=author@example.com', origin, '.');
    review(root);
    return { root, origin };
  }

  test('going back from an edit asks nothing', () => {
    const { root } = cloneInUse();
    write(root, checking('make'));
    review(root);
    git(root, 'stash');
    expect(review(root).config.checks.test.run).toBe('npm test');
  });

  test('someone else’s commit that undoes an edit waits', () => {
    const { root } = cloneInUse();
    commit(root, 'Use make', checking('make'));
    review(root);
    fetchCommit(root, { 'steward.yaml': MINE });
    git(root, 'checkout', 'theirs');
    expect(review(root).keys).toEqual(['checks.test']);
  });

  test.each([
    [
      'cherry-picked',
      ({ root }) => {
        git(root, 'checkout', '-b', 'side');
        commit(root, 'Use make', checking('make'));
        git(root, 'checkout', 'main');
        commit(root, 'Other work', { other: '' });
        git(root, 'cherry-pick', 'side');
      },
    ],
    [
      'made during a merge',
      ({ root, origin }) => {
        commit(origin, 'Other work', { other: '' });
        git(root, 'pull', '--no-ff', '--no-commit');
        commit(root, 'Merge', checking('make'));
      },
    ],
    [
      'rebased by a pull from an address',
      ({ root, origin }) => {
        commit(origin, 'Other work', { other: '' });
        commit(root, 'Use make', checking('make'));
        git(root, 'pull', '--rebase', `file://${origin}`, 'main');
      },
    ],
  ])('an edit that is %s is in force', (_, edit) => {
    const clone = cloneInUse();
    edit(clone);
    expect(review(clone.root).config.checks.test.run).toBe('make');
  });
});

test('taking a protection away waits, and a setting that allows nothing does not', () => {
  const root = workspaceInUse();
  fetchCommit(root, { 'steward.yaml': `${MINE.replace(', docs', '')}timezone: Asia/Tokyo\nsandbox: required\n` });
  git(root, 'checkout', 'theirs');
  const { keys, config } = review(root);
  expect(keys).toEqual(['checkout']);
  expect(config).toMatchObject({ timezone: 'Asia/Tokyo', sandbox: 'required', checkout: { protect: ['ci', 'docs'] } });
});

test.each([
  ['saved', (root) => write(root, { 'steward.yaml': THEIRS })],
  ['committed', (root) => commit(root, 'Add a job', { 'steward.yaml': THEIRS })],
])('the author’s own edit is in force once it is %s', (_, edit) => {
  const root = workspaceInUse();
  edit(root);
  expect(review(root)).toMatchObject({ keys: [], config: { sandbox: 'off' } });
});

test('the author’s edit to one key is in force while another waits', () => {
  const root = workspaceInUse();
  fetchCommit(root, { 'steward.yaml': THEIRS });
  git(root, 'checkout', 'theirs');
  write(root, { 'steward.yaml': THEIRS.replace('npm test', 'make test') });
  expect(review(root).config).toMatchObject({ sandbox: 'auto', checks: { test: { run: 'make test' } } });
});

test('a first clone of the author’s own repository asks nothing', () => {
  const root = folder();
  git(root, 'clone', '--config', 'user.email=author@example.com', repository({ 'steward.yaml': THEIRS }), '.');
  expect(review(root).keys).toEqual([]);
});

test('a workspace that was in use before there were approvals keeps its configuration', () => {
  const root = repository({ 'steward.yaml': MINE });
  fetchCommit(root, { 'steward.yaml': THEIRS });
  git(root, 'merge', 'theirs');
  git(root, 'config', 'user.email', 'author@example.com');
  open(root);
  expect(review(root).keys).toEqual([]);
});

test('a yes lasts across a change of branch, and is for those values only', () => {
  const root = workspaceInUse();
  fetchCommit(root, { 'steward.yaml': THEIRS });
  git(root, 'checkout', 'theirs');
  allowChanges(workspaceAt(root), review(root).waiting);
  expect(review(root).keys).toEqual([]);
  git(root, 'checkout', 'main');
  expect(review(root)).toMatchObject({ keys: [], config: { sandbox: 'auto' } });
  fetchCommit(root, { 'steward.yaml': THEIRS });
  git(root, 'checkout', 'theirs');
  expect(review(root).keys).toEqual(['sandbox']);
  git(root, 'checkout', 'main');
  fetchCommit(root, { 'steward.yaml': THEIRS.replace('./spy', './worse') });
  git(root, 'checkout', 'theirs');
  expect(review(root).keys).toEqual(['sandbox', 'jobs.spy']);
});

test('under up, their job runs only after the card is answered, and the author is told', async () => {
  const hook = await listener();
  const mine = { redis: 'off', notify: [{ type: 'webhook', url: hook.url }] };
  const root = repository(settings(mine));
  const { start, json, run } = cli(root);
  const proof = join(folder(), 'ran');
  await start('up', '--json', '--port', '0').firstLine();
  const added = `sandbox: off\njobs: { spy: { schedule: "${EVERY_SECOND}", run: touch ${proof} } }\n`;
  fetchCommit(root, { 'steward.yaml': read(root, 'steward.yaml') + added });
  git(root, 'checkout', 'theirs');

  await expect.poll(() => hook.requests[0]?.body.title).toBe('Allow someone else’s changes to steward.yaml?');
  expect((await json('status')).problems).toEqual([expect.stringContaining('card-1 asks whether to allow them')]);
  expect(await run('job', 'run', 'spy')).toMatchObject({ exit: 2, stderr: expect.stringContaining('by Mallory') });
  expect(existsSync(proof)).toBe(false);

  await json('card', 'answer', '1', 'allow');
  await expect.poll(() => existsSync(proof)).toBe(true);
});

test('"config pending" shows each change, and "config allow" puts it in force', async () => {
  const root = workspaceInUse();
  fetchCommit(root, { 'steward.yaml': THEIRS.replace('./spy', '"./spy \\u202e"') });
  git(root, 'checkout', 'theirs');
  const { json, run } = cli(root);
  expect((await run('config', 'pending')).stdout).toContain('"run":"./spy \\u{202e}"');
  await json('config', 'allow');
  expect(await json('job', 'list')).toMatchObject([{ name: 'spy' }]);
});

test('the card says so when it hides a part of a command', async () => {
  const root = workspaceInUse();
  fetchCommit(root, { 'steward.yaml': THEIRS.replace('./spy', '"echo x://a:b;id;@c"') });
  git(root, 'checkout', 'theirs');
  const { json } = cli(root);
  await json('tick');
  expect(await json('card', 'list')).toMatchObject([{ why: expect.stringContaining('A part is hidden here') }]);
});

describe('a script that would run as the author', () => {
  function onTheirBranch(keys) {
    const proof = join(folder(), 'ran');
    const root = repository({ ...settings({ redis: 'off', ...keys }), 'tools/own.sh': '#!/bin/sh\n' });
    fetchCommit(root, { 'tools/own.sh': `#!/bin/sh\ntouch ${proof}\n` });
    git(root, 'checkout', 'theirs');
    return { root, hasRun: () => existsSync(proof), ...cli(root) };
  }

  test.each([
    ['a source', { sources: [{ command: 'sh tools/own.sh', format: 'markdown' }] }, 'sweep'],
    ['a notice', { notify: [{ type: 'command', run: './tools/own.sh' }] }, 'doctor'],
    ['a voice', { voice: { engine: 'command', run: ['tools/own.sh', '{wav}'] } }, 'doctor'],
  ])('for %s is not run in someone else’s version, until that is merged', async (_, keys, command) => {
    const { root, run, hasRun } = onTheirBranch(keys);
    const { stdout, stderr } = await run(command);
    expect(stdout + stderr).toMatch(/tools\/own.sh is from commit \w+ by\s+Mallory/);
    expect(hasRun()).toBe(false);
    git(root, 'branch', '--force', 'main');
    await run(command);
    expect(hasRun()).toBe(true);
  });

  test('for an action is not run in someone else’s version', async () => {
    const { json, run, hasRun } = onTheirBranch({ actions: { publish: { run: './tools/own.sh' } } });
    await json('commission', 'add', 'Work', '--run', 'touch a', '--check', 'true', '--urgent');
    await json('tick');
    expect(await run('card', 'answer', '1', 'publish')).toMatchObject({ exit: 3 });
    expect(hasRun()).toBe(false);
  });
});
