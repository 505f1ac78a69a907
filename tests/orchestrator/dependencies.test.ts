import { expect, test } from 'vitest';
import { recordAnswer } from '../../decisions/answer.js';
import { openCards } from '../../store/cards.js';
import { cli } from '../support/cli.js';
import { commit, git, repository } from '../support/files.js';
import { commission, open, outcomeOf, runNight } from '../support/session.js';
import { settings } from '../support/unattended.js';

function project() {
  const session = open(repository({ shared: 'base\n' }));
  const add = (run, after = [], check = 'true') => commission(session, run, { after, checks: [check] });
  const states = (...ids) => ids.map((id) => outcomeOf(session, id).state);
  const answer = (choice) => recordAnswer(session.store, 'card-1', { choice, note: null, except: [], channel: 'cli' });
  return { ...session, add, states, answer };
}

test('a dependant starts from the work of all its dependencies', async () => {
  const session = project();
  const last = session.add('cat a b > both', [session.add('echo 1 > a'), session.add('echo 2 > b')]);
  await runNight(session);
  const { state, attempt } = outcomeOf(session, last);
  expect(state).toBe('passed');
  expect(git(session.root, 'show', `${attempt.branch}:both`)).toBe('1\n2');
});

test.each([
  ['retry', ['passed', 'passed', 'passed']],
  ['cancel', ['failed', 'cancelled', 'cancelled']],
])('a failed dependency makes one card for all its dependants, and "%s" leaves %j', async (choice, after) => {
  const session = project();
  const first = session.add('echo 1 > a', [], 'test -f needed');
  const second = session.add('echo 2 > b', [first]);
  const third = session.add('echo 3 > c', [second]);
  await runNight(session);
  await runNight(session);
  expect(session.states(first, second, third)).toEqual(['failed', 'waiting', 'waiting']);
  expect(openCards(session.store)).toMatchObject([{ blocks: [second, third] }]);

  commit(session.root, 'Mend it', { needed: '' });
  session.answer(choice);
  await runNight(session);
  expect(session.states(first, second, third)).toEqual(after);
});

test('dependencies that conflict are one card, and the dependant is not run', async () => {
  const session = project();
  const last = session.add('echo x > c', [session.add('echo 1 > shared'), session.add('echo 2 > shared')]);
  await runNight(session);
  expect(outcomeOf(session, last)).toMatchObject({ state: 'waiting', attempt: undefined });
  expect(openCards(session.store).filter(({ origin }) => origin !== 'merge')).toMatchObject([
    { blocks: [last], why: expect.stringContaining('git cannot merge') },
  ]);
});

test('a cancelled commission does not run until it is retried, and one that passed is left alone', async () => {
  const { json, run } = cli(repository(settings()));
  await json('commission', 'add', 'Notes', '--kind', 'document', '--run', 'echo done', '--urgent');
  await json('commission', 'cancel', '1');
  expect((await json('tick')).commissions).toEqual([]);
  await json('commission', 'retry', '1');
  expect((await json('tick')).commissions).toMatchObject([{ state: 'passed' }]);
  for (const verb of ['cancel', 'retry']) expect((await run('commission', verb, '1')).exit).toBe(3);
});
