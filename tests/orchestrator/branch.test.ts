import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requeueCommission } from '../../decisions/work.js';
import { commit, folder, git, repository } from '../support/files.js';
import { commission, open, outcomeOf, runNight } from '../support/session.js';

const BRANCH = 'steward/1-some-work';

/** Runs a commission that fails, calls `beforeRetry`, and runs the commission again. */
async function failAndRetry(beforeRetry = () => {}) {
  const session = open(repository());
  const id = commission(session, 'echo 41 > answer', { checks: ['false'] });
  await runNight(session);
  beforeRetry(session.root);
  const before = git(session.root, 'rev-parse', BRANCH);
  session.clock.advance(60_000);
  requeueCommission(session.store, id);
  await runNight(session);
  const { branch, outcome } = outcomeOf(session, id).attempt;
  const tipOf = (ref) => git(session.root, 'rev-parse', ref);
  expect(tipOf(branch)).toBe(outcome.changes.candidate.commit);
  return { branch, before, tipOf };
}

test('a later attempt moves its branch, and the earlier commit is kept', async () => {
  const { branch, before, tipOf } = await failAndRetry();
  expect(branch).toEqual(BRANCH);
  expect(tipOf('refs/steward/attempts/commission-1.1')).toEqual(before);
  expect(tipOf(BRANCH)).not.toBe(before);
});

test.each([
  ['has it checked out', (root) => git(root, 'worktree', 'add', join(folder(), 'my tree'), BRANCH)],
  [
    'has committed to it',
    (root) => {
      git(root, 'switch', BRANCH);
      commit(root, 'Mine', { answer: '42\n' });
      git(root, 'switch', 'main');
    },
  ],
])('a branch is not moved if the author %s', async (_, beforeRetry) => {
  const { branch, before, tipOf } = await failAndRetry(beforeRetry);
  expect(branch).toBe(`${BRANCH}-2`);
  expect(tipOf(BRANCH)).toEqual(before);
});
