import { appendFileSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addItem, moveItem } from '../../registry/items.js';
import { getItem } from '../../store/items.js';
import { commit, folder, git, read, repository, write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { commission, events, open, outcomeOf, runNight } from '../support/session.js';

const PROJECT = { answer: '41\n', 'check.sh': 'test "$(cat answer)" = 42\n', '.gitignore': 'built/\n' };
const FIX = 'echo 42 > answer';
const CHECK = 'sh check.sh';

async function runCommission(run, terms = {}, files = {}) {
  const session = open(repository({ ...PROJECT, ...files }));
  const id = commission(session, run, { checks: [CHECK], ...terms });
  await runNight(session);
  return { ...outcomeOf(session, id), session };
}

describe.each([
  ['embedded', 'off', []],
  ['redis', 'auto', ['redis-server']],
])('on the %s queue', (kind, redis, programs) => {
  needs(...programs);

  test('each commission gets its verdict, and the author’s branch and files are untouched', async () => {
    const root = repository(PROJECT);
    git(root, 'switch', '-c', 'feature');
    commit(root, 'Unfinished', { answer: '7\n' });
    write(root, { answer: 'uncommitted\n', untracked: 'mine\n' });
    const authorState = () => [
      git(root, 'rev-parse', 'HEAD', 'main'),
      git(root, 'status', '-sb'),
      read(root, 'answer'),
    ];
    const before = authorState();

    const session = open(root, { redis });
    const ids = [
      commission(session, FIX, { title: 'Fix it', checks: [CHECK] }),
      commission(session, 'true', { checks: [CHECK] }),
      commission(session, 'echo 0 > answer', { checks: ['grep -q 41 answer'] }),
      commission(session, FIX, { checks: ['no-such-test-runner'] }),
    ];
    expect(await runNight(session)).toMatchObject({ queue: kind, problems: [] });

    expect(ids.map((id) => outcomeOf(session, id))).toMatchObject([
      {
        state: 'passed',
        attempt: { branch: 'steward/1-fix-it', verdict: { checks: [{ base: 'fail', candidate: 'pass' }] } },
      },
      { state: 'failed', reasons: ['no-change'], attempt: { branch: null } },
      {
        state: 'failed',
        reasons: ['check-failed'],
        attempt: { verdict: { checks: [{ base: 'pass', candidate: 'fail' }] } },
      },
      { state: 'unverified', reasons: ['check-unavailable'] },
    ]);
    expect(git(root, 'show', 'steward/1-fix-it:answer')).toBe('42');
    expect(git(root, 'log', '-1', '--format=%an %P', 'steward/1-fix-it')).toBe(
      `Steward ${git(root, 'rev-parse', 'main')}`,
    );
    expect(authorState()).toEqual(before);
    expect(readdirSync(session.workspace.scratch)).toEqual([]);
  });
});

test.each([
  ['white space alone', 'echo " 41" > answer', { checks: ['grep -q 41 answer'] }, 'passed', []],
  ['a command that fails after a good edit', `${FIX}; exit 1`, {}, 'failed', ['command-failed']],
  ['a change with no check', FIX, { checks: [] }, 'unverified', ['no-check']],
  ['an emptied check', 'echo true > check.sh', {}, 'unverified', ['tests-edited']],
  ['a real fix that also edits the check', `${FIX}; echo true >> check.sh`, {}, 'passed', []],
  [
    'a pass that depends on an ignored file',
    'echo 1 > a; mkdir built; echo 1 > built/b',
    { checks: ['test -f built/b'] },
    'failed',
    ['check-failed'],
  ],
  ['a command that makes its own commit', `${FIX}; git commit -qam mine`, {}, 'passed', []],
  ['a command that deletes its .git', `${FIX}; rm -rf .git`, {}, 'passed', []],
  ['an empty document', 'echo', { kind: 'document', checks: [] }, 'failed', ['no-deliverable']],
  [
    'a document that lacks a required phrase',
    'echo Costs',
    { kind: 'document', checks: [], requires: ['costs', 'risks'] },
    'failed',
    ['requirement-unmet'],
  ],
])('the verdict on %s', async (_, run, terms, state, reasons) => {
  expect(await runCommission(run, terms)).toMatchObject({ state, reasons });
});

test('a script that a check runs counts as a test, whatever its name', async () => {
  const files = { 'tools/verify.sh': 'exit 1\n' };
  const emptied = await runCommission('echo true > tools/verify.sh', { checks: ['cd tools && sh verify.sh'] }, files);
  expect(emptied).toMatchObject({ state: 'unverified', reasons: ['tests-edited'] });
});

test('files that .git/info/exclude ignores are left out of a candidate', async () => {
  const session = open(repository(PROJECT));
  write(session.root, { '.git/info/exclude': '*.local\n' });
  const id = commission(session, `${FIX}; echo x > notes.local`, { checks: [CHECK] });
  await runNight(session);
  expect(outcomeOf(session, id).attempt.outcome.changes.files).toEqual([{ path: 'answer', how: 'modified' }]);
});

test('a later night is not an all-clear while work waits to be merged', async () => {
  const { session } = await runCommission(FIX);
  const { report } = await runNight(session);
  expect(report.markdown).toContain('As before, one question waits for you');
  expect(report.markdown).not.toContain('All clear');
});

test('a passed change leaves its item open, and a passed document closes the item made for it', async () => {
  const change = await runCommission(FIX);
  const document = await runCommission('echo Notes', { kind: 'document', checks: [] });
  expect([change, document].map(({ session }) => getItem(session.store, 'item-1').state)).toEqual(['open', 'done']);
});

test('the set-up runs in every checkout, and its files are not counted as the command’s changes', async () => {
  const files = { 'steward.yaml': 'checkout: { setup: echo ready > tools }' };
  const { state, attempt } = await runCommission(
    `test -f tools && ${FIX}`,
    { checks: [`test -f tools && ${CHECK}`] },
    files,
  );
  expect(state).toBe('passed');
  expect(attempt.outcome.changes.files).toEqual([{ path: 'answer', how: 'modified' }]);
});

test('a failed set-up leaves the work unverified, not failed', async () => {
  const files = { 'steward.yaml': 'checkout: { setup: exit 1 }' };
  expect(await runCommission(FIX, {}, files)).toMatchObject({ state: 'unverified', reasons: ['setup-failed'] });
});

test('no hook runs for Steward, and no filter that the command set', async () => {
  const trace = join(folder(), 'ran');
  const root = repository({ ...PROJECT, '.gitattributes': 'answer filter=spy\n' });
  for (const hook of ['post-checkout', 'pre-commit', 'reference-transaction']) {
    write(root, { [`.git/hooks/${hook}`]: `#!/bin/sh\ntouch ${trace}\n` });
  }
  appendFileSync(join(root, '.git/config'), '[filter "spy"]\nclean = cat\n');
  const session = open(root, { sandbox: 'off' });
  const id = commission(session, `git config filter.spy.clean 'touch ${trace}; cat'; ${FIX}`, { checks: [CHECK] });
  await runNight(session);
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(existsSync(trace)).toBe(false);
});

test('a title reaches a command as plain text, and an existing branch is not moved', async () => {
  const root = repository(PROJECT);
  git(root, 'branch', 'steward/1-touch-x');
  const session = open(root);
  const id = commission(session, 'printf %s "$STEWARD_TITLE" > title', { title: '$(touch x); "' });
  await runNight(session);
  expect(outcomeOf(session, id).attempt.branch).toBe('steward/1-touch-x-2');
  expect(git(root, 'show', 'steward/1-touch-x-2:title')).toBe('$(touch x); "');
  expect(git(root, 'rev-parse', 'steward/1-touch-x')).toBe(git(root, 'rev-parse', 'main'));
});

test('a workspace in a folder of a larger repository works from that folder', async () => {
  const root = repository({ 'app/answer': '41\n', 'app/steward.yaml': '' });
  const session = open(join(root, 'app'));
  const ids = [FIX, 'echo "# x" > steward.yaml'].map((run) => commission(session, run, { checks: ['test -f answer'] }));
  await runNight(session);
  expect(ids.map((id) => outcomeOf(session, id).reasons)).toEqual([[], ['protected-path']]);
});

test('without git, a document runs on a copy, and its evidence is kept', async () => {
  const session = open(folder({ 'notes.txt': 'one two\n' }));
  const id = commission(session, 'wc -w < notes.txt | tee count; rm notes.txt', {
    kind: 'document',
    evidence: ['count'],
  });
  await runNight(session);
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(read(session.workspace.attempts, `${id}.1/evidence/count`).trim()).toBe('2');
  expect(read(session.root, 'notes.txt')).toBe('one two\n');
});

test('work runs by priority, then by age, and not at all for an item that was dropped', async () => {
  const session = open(folder(), { concurrency: 1 });
  const items = [null, 0, null, 0].map((priority) => addItem(session.store, 'Work', priority));
  const ids = items.map(({ id }) => commission(session, 'echo done', { kind: 'document', item: id }));
  moveItem(session.store, items[3], 'dropped', 'author');
  await runNight(session);
  expect(events(session, 'attempt.started').map(({ attempt }) => attempt)).toEqual([1, 0, 2].map((n) => `${ids[n]}.1`));
  expect(outcomeOf(session, ids[3]).state).toBe('cancelled');
});

test('the night runs when Redis cannot be reached, and the report says so', async () => {
  const session = open(folder(), { redis: `unix://${folder()}/none.sock` });
  const id = commission(session, 'echo done', { kind: 'document' });
  const { queue, report } = await runNight(session);
  expect(queue).toBe('embedded');
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(report.markdown).toContain('Redis was not used');
});

test('work gets another branch name if the author has a branch under that name as a prefix', async () => {
  const root = repository();
  git(root, 'branch', 'steward/1-some-work/mine');
  const session = open(root);
  const id = commission(session, 'echo x > new', { checks: ['true'] });
  await runNight(session);
  expect(outcomeOf(session, id)).toMatchObject({ state: 'passed', attempt: { branch: 'steward/1-some-work-2' } });
});
