import { expect, test } from 'vitest';
import { repository } from '../support/files.js';
import { work } from '../support/git-work.js';
import { open } from '../support/session.js';

test.each([
  ['sh missing.sh', 'touch a', 'unverified'],
  ['cd docs && node missing.js', 'touch a', 'unverified'],
  ['sh check.sh', 'rm check.sh', 'failed'],
  ['false && sh missing.sh', 'touch a', 'failed'],
  ['sh reads.sh', 'touch a', 'failed'],
])('with the check "%s", the work "%s" is %s', async (check, run, state) => {
  const session = open(repository({ 'check.sh': 'true', 'reads.sh': 'cat missing', 'docs/a': '' }));
  expect((await work(session, run, { checks: [check] })).state).toBe(state);
});
