import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tryCommits } from '../../app/operations/doctor-commits.js';
import { mergeCommission } from '../../app/usecases/merge.js';
import { revise } from '../../app/usecases/revise.js';
import { loadConfig } from '../../core/config/load.js';
import { isBy, logCommits, ownIdentity } from '../../core/git/branch-commits.js';
import { readFileHistory } from '../../core/git/file-history.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { NO_ACCOUNT } from '../../core/records/account.js';
import { subjectFrom } from '../../core/text/subject.js';
import { commitMessageFor } from '../../jobs/worker/commit-message.js';
import { summaryOf } from '../../orchestrator/health/history.js';
import { commit, folder, git, repository } from '../support/files.js';
import { work } from '../support/git-work.js';
import { needs } from '../support/programs.js';
import { editReply, finishReply } from '../support/proof.js';
import { provider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { brief, commission, runNight } from '../support/session.js';

const { signal } = new AbortController();
const who = (root, revision) => git(root, 'log', '-1', '--format=%an <%ae>, %cn <%ce>', revision);

test('a commit and its merge are by the author, as their repository resolves that, and are not taken for theirs', async () => {
  const session = openWithSeats({});
  const { root } = session;
  const included = folder({ work: '[user]\nname = Ada\nemail = ada@work.example\n' });
  git(root, 'config', 'includeIf.onbranch:main.path', join(included, 'work'));
  const id = commission(session, 'echo 42 > answer', { title: '(A) Fix the answer #steward #bug', checks: ['test'] });
  await runNight(session);
  commit(root, 'Meanwhile', { other: '1\n' });
  await mergeCommission(session, id, false, NO_PROGRESS, signal);

  const commits = await logCommits(root, ['main', 'main^2'], ['--no-walk=unsorted']);
  expect(commits.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Merge commission-1: Fix the answer\n\nAssisted-by: Steward\n/),
    expect.stringMatching(/^Fix the answer\n\nAssisted-by: Steward\nSteward-Id: /),
  ]);
  for (const made of commits) {
    expect(who(root, made.hash)).toBe('Ada <ada@work.example>, Ada <ada@work.example>');
    expect(isBy(await ownIdentity(root), made)).toBe(false);
    expect((await summaryOf(root, made.hash)).author).toBe('Steward');
  }
  const edit = readFileHistory(join(root, 'answer')).commits.find(({ hash }) => hash === commits[1].hash);
  expect(edit).toMatchObject({ authorName: 'Steward', hasOwnAddress: false });
});

test('commits.author replaces the git identity, and must be a name with an address', async () => {
  const session = openWithSeats({}, { commits: { author: 'Night Shift <bot@example.com>' } });
  git(session.root, 'config', 'user.email', 'ada@example.com');
  commission(session, 'echo 42 > answer');
  await runNight(session);
  expect(who(session.root, 'steward/1-some-work')).toBe('Night Shift <bot@example.com>, Night Shift <bot@example.com>');
  for (const author of ['bot@example.com', '<bot@example.com>', 'A <b>', 'A\nB <b@c>']) {
    const root = folder({ 'steward.yaml': JSON.stringify({ commits: { author } }) });
    expect(() => loadConfig(root)).toThrow('must be a name and an address');
  }
});

test('doctor says so if git does not know the author', async () => {
  expect(await tryCommits({ commits: {} }, repository(), folder(), signal)).toMatchObject({
    result: 'off',
    detail: expect.stringContaining('Steward <steward@localhost>'),
  });
});

test.each([
  ['Round half up #steward', 'Round half up'],
  ['#Night [P1] Round half up, #bug @home +maths due:2026-03-01', 'Round half up'],
  ['Round (#steward) half up !!', 'Round half up'],
  ['Fix the crash on #include #steward', 'Fix the crash on #include'],
  ['Port the #stewardship page to C#', 'Port the #stewardship page to C#'],
  ['Remove @deprecated', 'Remove @deprecated'],
])('the title %j gives the subject %j', (title, subject) => {
  expect(subjectFrom(title, 'night')).toBe(subject);
});

describe('a message', () => {
  const messageFor = (title, commitMessage) =>
    commitMessageFor(
      {
        attempt: 'a',
        commission: 'commission-1',
        item: 'item-1',
        title,
        at: 0,
        terms: { kind: 'change' },
        assignment: null,
        submission: null,
      },
      [{ type: 'loop', account: { ...NO_ACCOUNT, commitMessage } }],
    );
  const ACTIVE =
    /(?<!refs? \S*)(#\d|GH-\d|issues\/\d)|(?<!\w)@\w|\[skip ci]|skip-checks:|(co-authored|signed-off)-by:|fixes item/i;

  test.each([
    'Fixes #12',
    'closes owner/repo#3',
    'Resolves https://forge.example/o/r/issues/4',
    'Fix GH-12',
    'Fixes item-9',
    'Ask @ada',
    'Tidy [skip ci]',
    'skip-checks: true',
    'Co-authored-by: Ada <ada@example.com>',
    'Signed-off-by: Ada <ada@example.com>',
    'Steward-Id: 0123456789ab',
    'Assisted-by: Steward (a-better-model)',
    '#steward',
  ])('does nothing with %j in a title, a subject or a body', (text) => {
    for (const message of [messageFor(text, ''), messageFor('Title', text), messageFor('Title', `Tidy\n\n${text}`)]) {
      expect(message).not.toMatch(ACTIVE);
      expect(message).toMatch(/^\w/);
      expect(message.match(/^(Steward-Id|Assisted-by):/gm)).toHaveLength(2);
    }
  });

  test.each([
    ['Undo the change in #12, #13 and #14', 'Undo the change in #12, #13 and #14'],
    ['See https://forge.example/o/r/issues/4', 'See https://forge.example/o/r/issues/4'],
    ['Fixes #1, closes o/r#2', 'Refs #1, Refs o/r#2'],
    ['Behebt #12', 'Behebt ref #12'],
    ['Closes issue #12', 'Closes issue ref #12'],
    ['Closes ABC-1 and #2', 'Closes ABC-1 and ref #2'],
    ['Round up (#12)', 'Round up (ref #12)'],
    ['What it fixes\n\n#12', 'What it fixes\n\nref #12'],
    ['Behebt:#12', 'Behebt:#\u200b12'],
  ])('writes %j as %j, which closes nothing', (written, expected) => {
    expect(messageFor('Title', written).split('\n\nAssisted-by')[0]).toBe(expected);
  });
});

describe('a model’s work', () => {
  needs('bwrap');

  test('has its message, and names each model that served, through a command’s revision too', async () => {
    const script = [editReply({ answer: '42\n' }), finishReply({ commitMessage: 'Make it 42 #steward\nIt was 41.' })];
    const server = await provider(script.map((reply) => ({ ...reply, model: 'big-5-20260101' })));
    const session = openWithSeats({ main: server.seat() });
    const id = brief(session, 'Fix it', { kind: 'change', checks: ['test'] });
    await runNight(session);
    server.script.push(editReply({ one: '1\n' }), script[1]);
    await revise(session, id, { note: 'Add a file.', run: null });
    await runNight(session);
    await revise(session, id, { note: null, run: 'touch two' });
    await runNight(session);
    expect(git(session.root, 'log', '-1', '--format=%B', 'steward/1-some-work')).toMatch(
      /^Make it 42\n\nIt was 41.\n\nAssisted-by: Steward \(big-5-20260101, big-5\)\n/,
    );
  });
});

test('a commit’s message and its branch’s name have no path of this machine', async () => {
  const session = openWithSeats({});
  const title = `Fix ${session.root}/answer, as ${process.env.HOME}/private/plan.md says`;
  const { branch } = await work(session, 'echo 42 > answer', { title });
  expect(git(session.root, 'log', '-1', '--format=%s', branch)).toBe('Fix answer, as …/plan.md says');
  expect(branch).toBe('steward/1-fix-answer-as-plan-md-says');
});
