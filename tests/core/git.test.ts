import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findBase } from '../../core/git/base-branch.js';
import { findRepository } from '../../core/git/git.js';
import { folder, git, repository } from '../support/files.js';

const ORIGIN_HAS_TRUNK = [
  'update-ref refs/remotes/origin/trunk HEAD',
  'symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk',
];

test.each([
  ['main', 'a feature is checked out', ['branch master', 'switch -c feature']],
  ['master', 'that is checked out, beside main', ['switch -c master']],
  ['trunk', 'it is origin’s default', ['branch trunk', ...ORIGIN_HAS_TRUNK]],
  ['main', 'origin’s default has no branch here', ORIGIN_HAS_TRUNK],
  ['a/feature', 'there is no other', ['branch -m a/feature']],
  ['HEAD', 'there is no branch', ['switch --detach', 'branch -D main']],
])('the default branch is %s when %s', async (name, _, commands) => {
  const root = repository();
  for (const command of commands) git(root, ...command.split(' '));
  expect(await findBase(root, undefined)).toMatchObject({ name, commit: git(root, 'rev-parse', 'HEAD') });
});

test('a repository with no commit has no default branch', async () => {
  const root = folder();
  git(root, 'init');
  expect(await findBase(root, undefined)).toBeNull();
});

test('a subfolder is detected as its own repository after git init', async () => {
  const root = repository({ 'inner/file': '' });
  const inner = join(root, 'inner');
  expect(await findRepository(inner)).toEqual({ top: root, prefix: 'inner/' });
  git(inner, 'init');
  expect(await findRepository(inner)).toEqual({ top: inner, prefix: '' });
});
