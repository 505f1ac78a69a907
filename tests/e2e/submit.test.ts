import { expect, test } from 'vitest';
import { claude, codex, jsonLines } from '../support/agents.js';
import { commit, git, write } from '../support/files.js';
import { loopbackProvider } from '../support/provider.js';
import { PROJECT } from '../support/seats.js';
import { liveWorkspace } from '../support/unattended.js';

const VALID_TRANSCRIPT = jsonLines(...claude.done());

async function readyToSubmit({ transcript = VALID_TRANSCRIPT, report = 'It is done.', change, keys = {} } = {}) {
  const live = liveWorkspace(
    { redis: 'off', checks: { test: 'sh check.sh' }, orchestrator: { assist: [] }, ...keys },
    PROJECT,
  );
  if (change) {
    git(live.root, 'switch', '-c', 'theirs');
    commit(live.root, 'Their work', change);
    git(live.root, 'switch', 'main');
    commit(live.root, 'Meanwhile', { other: 'x' });
  }
  write(live.root, { 'report.md': report, 'session.jsonl': transcript });
  await live.json('item', 'add', 'Make it 42');
  const submit = async (...flags) => {
    const given = [
      '--item',
      '1',
      '--report',
      'report.md',
      '--transcript',
      'session.jsonl',
      '--model',
      'big-5',
      ...(change ? ['--branch', 'theirs'] : []),
    ];
    const { exit, stdout } = await live.run('--json', 'commission', 'submit', ...given, ...flags);
    return { exit, ...JSON.parse(stdout) };
  };
  return { ...live, submit };
}

test('a submitted branch is checked before and after, beside a running up, and is merged only by the author', async () => {
  const { submit, json, root, up } = await readyToSubmit({ change: { answer: '42\n' } });
  await up();
  const theirs = git(root, 'rev-parse', 'theirs');
  expect(await submit()).toMatchObject({
    exit: 0,
    state: 'passed',
    kind: 'change',
    attempts: [
      {
        seat: null,
        requestedModel: 'big-5',
        provenance: 'verified',
        spend: null,
        checks: [{ base: 'fail', candidate: 'pass' }],
      },
    ],
  });
  expect(git(root, 'show', 'main:answer')).toBe('41');
  await json('commission', 'merge', '1');
  expect(git(root, 'show', 'main:answer')).toBe('42');
  expect(git(root, 'show', 'main:other')).toBe('x');
  expect(git(root, 'rev-parse', 'theirs')).toEqual(theirs);
});

test.each([
  ['a document', {}, 0, []],
  ['an empty report', { report: ' ' }, 1, ['no-deliverable']],
  ['a transcript that names no model', { transcript: jsonLines(...codex.done()) }, 4, ['model-unverified']],
  [
    'a transcript in which no model answered',
    { transcript: jsonLines(claude.says('No', { model: '<synthetic>' })) },
    4,
    ['model-unverified'],
  ],
  ['a branch with nothing on it', { change: {} }, 1, ['no-change']],
  ['a branch that fails its check', { change: { answer: '43\n' } }, 1, ['check-failed']],
  ['a branch that empties its check', { change: { 'check.sh': 'true\n' } }, 4, ['tests-edited']],
  ['a branch that edits steward.yaml', { change: { answer: '42\n', 'steward.yaml': '' } }, 1, ['protected-path']],
])('%s exits with its verdict', async (_, given, exit, reasons) => {
  expect(await (await readyToSubmit(given)).submit()).toMatchObject({ exit, attempts: [{ reasons }] });
});

test('work done by a different model fails, corrects the report that included it, and is rerun only when the author asks', async () => {
  const server = await loopbackProvider([{ text: 'It is not done.' }]);
  const { submit, json } = await readyToSubmit({
    transcript: jsonLines(claude.says('Done.', { model: 'small-4' })),
    keys: { seats: { main: server.seat() } },
  });
  await json('report', 'publish', 'report.md');
  expect(await submit()).toMatchObject({ exit: 1, attempts: [{ provenance: 'mismatch', servedModels: ['small-4'] }] });
  await json('tick');
  expect((await json('report', 'show', '1')).corrections).toHaveLength(1);
  expect(server.requests).toEqual([]);

  await json('card', 'answer', '1', 'retry');
  await json('tick');
  expect((await json('commission', 'show', '1')).attempts[1]).toMatchObject({ seat: 'main', verdict: 'passed' });
  expect((await json('report', 'show', '1')).corrections[1].text).toContain('It was rerun on big-5, and passed');
});

test('submitted work may be served under a name that a seat lists for its model', async () => {
  const seats = { main: (await loopbackProvider()).seat({ servedAs: 'gateway/big-5' }) };
  const transcript = jsonLines(claude.says('Done.', { model: 'gateway/big-5' }), claude.result());
  const { submit } = await readyToSubmit({ transcript, keys: { seats } });
  expect(await submit()).toMatchObject({ state: 'passed', attempts: [{ provenance: 'verified' }] });
});

test('bad input is refused with its cause, and makes no commission', async () => {
  const { submit, json } = await readyToSubmit();
  for (const [flags, cause] of [
    [['--transcript', 'report.md'], 'holds no record of Claude Code or Codex'],
    [['--transcript', 'none'], 'there is no such file'],
    [['--branch=--all'], 'There is no branch'],
    [['--item', '9'], 'There is no item'],
  ])
    expect(await submit(...flags)).toMatchObject({ exit: 2, error: { message: expect.stringContaining(cause) } });
  expect(await json('commission', 'list')).toEqual([]);
});

test('a submitted change must be demonstrated like any other, and records its outcome', async () => {
  const { submit, json } = await readyToSubmit({ change: { notes: 'Fixed.' }, keys: { checks: { test: 'true' } } });
  expect(await submit()).toMatchObject({ exit: 4, id: 'commission-1', attempts: [{ reasons: ['not-demonstrated'] }] });
  expect(await submit()).toMatchObject({ id: 'commission-1' });
  expect(await json('card', 'list')).toMatchObject([{ recommendation: null }]);
  expect(await submit('--proof', 'no-regression', '--outcome', 'partial')).toMatchObject({
    exit: 0,
    proof: 'no-regression',
    outcome: 'partial',
  });
});
