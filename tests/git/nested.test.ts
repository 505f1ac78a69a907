import { describe, expect, test } from 'vitest';
import { git, read, repository } from '../support/files.js';
import { merge, work } from '../support/git-work.js';
import { needs } from '../support/programs.js';
import { open } from '../support/session.js';

const scaffold = (path) =>
  `mkdir -p ${path}; (cd ${path}; git init -q; echo hi > index; git add index; git -c user.name=a -c user.email=a@b commit -qm a)`;

test.each([
  ['with a commit', scaffold('site'), ['site/index']],
  ['with no commit', 'git init -q site; echo hi > site/index', ['site/index']],
  ['inside another', `${scaffold('a/b')}; ${scaffold('a/b/c/d')}`, ['a/b/c/d/index', 'a/b/index']],
  ['with a .git file', 'git init -q --separate-git-dir "$TMPDIR/g" site; echo hi > site/index', ['site/index']],
  ['in a tracked folder', scaffold('docs'), ['docs/index']],
  ['in place of a file', `rm old; ${scaffold('old')}`, ['old', 'old/index']],
  ['with its own ignores', `${scaffold('site')}; echo index > site/.gitignore`, ['site/.gitignore']],
])('the files of a nested repository %s are kept', async (_, run, paths) => {
  const session = open(repository({ old: '1\n', 'docs/a': '1\n' }));
  const result = await work(session, run);
  expect(result.changed).toEqual(paths);
  expect(await merge(session, result)).toBe('merged');
  expect(read(session.root, paths.at(-1))).not.toBe('');
});

test('a repository that the set-up made still works, and is no part of the change', async () => {
  const checkout = { setup: scaffold('tool'), link: [], protect: [], tests: [] };
  const { changed, printed } = await work(open(repository(), { checkout }), 'git -C tool log --format=%s; touch b');
  expect(printed).toBe('a\n');
  expect(changed).toEqual(['b']);
});

describe('a new submodule', () => {
  needs('bwrap');
  const add = `${scaffold('$TMPDIR/lib')}; git -c protocol.file.allow=always submodule -q add $TMPDIR/lib lib; git -C lib rev-parse HEAD`;

  test('is kept if its commit came from its remote', async () => {
    const session = open(repository());
    const { branch, printed } = await work(session, add);
    expect(git(session.root, 'rev-parse', `${branch}:lib`)).toBe(printed.trim());
  });

  test.each([
    ['a file', 'echo more > lib/index'],
    ['a commit', 'git -C lib -c user.name=a -c user.email=a@b commit -qm b --allow-empty'],
  ])('is refused if %s would be lost', async (_, edit) => {
    const { branch, why, kept } = await work(open(repository()), `${add}; ${edit}`);
    expect(branch).toBeNull();
    expect(why).toContain('it adds the submodule lib');
    expect(read(kept, 'lib/index')).not.toBe('');
  });
});
