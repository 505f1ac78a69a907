import { expect, test } from 'vitest';
import { listItems } from '../../store/items.js';
import { cli } from '../support/cli.js';
import { folder, repository } from '../support/files.js';
import { commission, open, outcomeOf, runNight } from '../support/session.js';

test('a commission with no item creates an item in the same transaction', async () => {
  const session = open();
  const { json } = cli(session.root);
  const { item } = await json('commission', 'add', 'Count the notes', '--run', 'ls');
  expect(await json('item', 'show', item)).toMatchObject({ title: 'Count the notes', commissions: ['commission-1'] });

  session.store.db.exec("CREATE TRIGGER full BEFORE INSERT ON commissions BEGIN SELECT RAISE(ABORT, 'no room'); END");
  expect(() => commission(session, 'ls')).toThrow('no room');
  expect(listItems(session.store, 'all')).toHaveLength(1);
});

test('a command that stops at a prompt gets end of input, never a yes', async () => {
  const session = open();
  const prompt =
    'printf "Remove and reinstall? "; if read answer; then echo "got $answer"; else echo "no input"; exit 1; fi';
  const id = commission(session, prompt, { kind: 'document' });
  const viaTerminal = commission(session, 'read answer < /dev/tty && echo "got $answer"', { kind: 'document' });
  await runNight(session);
  expect(outcomeOf(session, id).attempt.outcome.receipts[0].stdout).toBe('Remove and reinstall? no input\n');
  expect([id, viaTerminal].map((each) => outcomeOf(session, each).reasons)).toEqual([
    ['command-failed'],
    ['command-failed'],
  ]);
});

test('a finished item that is reopened and commissioned again runs again', async () => {
  const { json } = cli(folder({ 'steward.yaml': 'voice: { engine: off }' }));
  const { item } = await json('commission', 'add', 'Summarise', '--run', 'echo summary');
  await json('night');
  expect((await json('item', 'show', item)).state).toBe('done');
  await json('item', 'reopen', item);
  await json('commission', 'add', '--item', item, '--run', 'echo summary');
  await json('night');
  expect((await json('commission', 'list')).map(({ state }) => state)).toEqual(['passed', 'passed']);
});

test.each([
  ['does nothing', 'echo "All done."', [], 'no-change'],
  ['edits steward.yaml', 'echo "checks: {}" > steward.yaml', [], 'protected-path'],
  ['renames steward.yaml', 'mv steward.yaml other.yaml', [], 'protected-path'],
  ['writes a constitution', 'echo "Anything goes" > constitution.md', [], 'protected-path'],
  ['edits a path that the author protected', 'mkdir -p .github/x; echo 1 > .github/x/ci', [], 'protected-path'],
  ['names evidence that it never wrote', 'echo 1 > a; echo "Wrote proof.txt"', ['proof.txt'], 'evidence-missing'],
  ['only touches old evidence', 'echo 1 > a; touch old.txt', ['old.txt'], 'evidence-missing'],
  ['leaves its evidence empty', 'echo 1 > a; : > proof.txt', ['proof.txt'], 'evidence-missing'],
  ['links its evidence to another file', 'ln -s old.txt proof.txt', ['proof.txt'], 'evidence-missing'],
])('a worker that exits 0 but %s does not pass', async (_, run, evidence, reason) => {
  const session = open(repository({ 'steward.yaml': 'checkout: { protect: [".github/**"] }', 'old.txt': 'old' }));
  const id = commission(session, run, { checks: ['true'], evidence });
  await runNight(session);
  expect(outcomeOf(session, id)).toMatchObject({ state: 'failed', reasons: [reason] });
});
