import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openCards } from '../../store/cards.js';
import { commit, folder, git, read, repository, write } from '../support/files.js';
import { inHome, merge, sh, work } from '../support/git-work.js';
import { open } from '../support/session.js';

function setVariables(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

const USES_LIST = '[core]\nexcludesFile = ~/list\n';

test.each([
  ['~/.config/git/ignore', () => inHome({ '.config/git/ignore': '.env' })],
  ['$XDG_CONFIG_HOME/git/ignore', () => setVariables({ XDG_CONFIG_HOME: folder({ 'git/ignore': '.env\n' }) })],
  ['core.excludesFile', () => inHome({ '.gitconfig': USES_LIST })],
  ['includeIf', (root) => inHome({ '.gitconfig': `[includeIf "gitdir:${root}/"]\npath = more\n`, more: USES_LIST })],
  ['GIT_CONFIG_GLOBAL', () => setVariables({ GIT_CONFIG_GLOBAL: join(folder({ c: USES_LIST }), 'c') })],
  [
    'the system’s configuration',
    () => setVariables({ GIT_CONFIG_NOSYSTEM: undefined, GIT_CONFIG_SYSTEM: join(folder({ c: USES_LIST }), 'c') }),
  ],
  ['.git/info/exclude', (root) => write(root, { '.git/info/exclude': '.env\n' })],
])('a file that is ignored through %s is not committed', async (_, configure) => {
  const root = repository();
  inHome({ list: '.env\n' });
  configure(root);
  const { changed, printed } = await work(open(root), 'touch .env a; git status --short');
  expect(changed).toEqual(['a']);
  expect(printed).toBe('?? a\n');
});

test('an ignored file is named if the order names it, or if nothing else changed', async () => {
  const session = open(
    repository({ '.gitignore': '*.pdf\ncache/\n', build: '#!/bin/sh\nmkdir cache; touch cache/x a.pdf' }),
  );
  await work(session, './build; touch b', { title: 'Make a.pdf.' });
  expect(Object.fromEntries(openCards(session.store)[0].evidence)['Left out']).toMatch(/^git ignores a\.pdf, so/);
  expect((await work(session, './build')).why).toContain('git ignores a.pdf and cache/');
});

const CRLF = 'printf "one\\r\\n" > new.txt; printf "two\\r\\n" >> old.txt';

test.each([
  ['core.autocrlf', 'git config core.autocrlf true', CRLF],
  ['core.eol', 'git config core.eol crlf; echo "* text" > .gitattributes', CRLF],
  ['.git/info/attributes', 'echo "*.txt text" > .git/info/attributes', CRLF],
  ['core.attributesFile', 'echo "*.txt text" > .git/mine; git config core.attributesFile "$PWD/.git/mine"', CRLF],
  ['ident', 'echo "* ident" > .git/info/attributes', "echo '$Id: 12 $' > new.txt"],
  [
    'working-tree-encoding',
    'echo "new.txt working-tree-encoding=UTF-16LE" > .gitattributes',
    'printf "a\\000\\n\\000" > new.txt',
  ],
  ['core.fileMode', 'git config core.fileMode false', 'echo 1 > new.txt; chmod +x old.txt new.txt'],
])('with %s, the tree is the one that the author’s git stores', async (_, configure, run) => {
  const root = repository({ 'old.txt': 'one\n' });
  sh(root, configure);
  commit(root, 'Configure');
  const { branch } = await work(open(root), run);
  sh(root, `rm old.txt; git restore old.txt; ${run}; git add --all`);
  expect(git(root, 'rev-parse', `${branch}^{tree}`)).toBe(git(root, 'write-tree'));
});

function cloneOf(...flags) {
  const origin = repository({ 'app/a': '1\n', 'far/b': '1\n' });
  commit(origin, 'Second', { 'app/a': '2\n' });
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  const root = folder();
  git(root, 'clone', ...flags, `file://${origin}`, '.');
  if (flags.includes('--sparse')) git(root, 'sparse-checkout', 'set', 'app');
  git(root, 'remote', 'set-url', 'origin', join(origin, 'gone'));
  return root;
}

function linkedWorktree() {
  const main = repository({ 'app/a': '2\n' });
  git(main, 'switch', '--detach');
  const root = join(folder(), 'linked');
  git(main, 'worktree', 'add', root, 'main');
  return root;
}

function sha256Repository() {
  const root = folder();
  git(root, 'init', '--object-format=sha256', '--initial-branch=main');
  commit(root, 'Begin', { 'app/a': '2\n' });
  return root;
}

test.each([
  ['a shallow clone', () => cloneOf('--depth=1')],
  ['a partial clone', () => cloneOf('--filter=blob:none')],
  ['a clone without old trees', () => cloneOf('--filter=tree:0')],
  ['a sparse checkout', () => cloneOf('--sparse')],
  ['a sparse partial clone', () => cloneOf('--sparse', '--filter=blob:none')],
  ['a linked worktree', linkedWorktree],
  ['a SHA-256 repository', sha256Repository],
])('in %s, work is checked again and merged after the branch has moved', async (_, create) => {
  const root = create();
  const session = open(root);
  const result = await work(session, 'echo 3 >> app/a', { checks: ['git log --oneline && git status'] });
  expect(result.why).toBe('');
  expect(result.changed).toEqual(['app/a']);
  commit(root, 'Move on', { 'app/c': '1\n' });
  expect(await merge(session, result)).toBe('merged');
  expect(read(root, 'app/a')).toBe('2\n3\n');
  expect(git(root, 'diff', '--name-only', 'main^', 'main')).toBe('app/a');
  expect(git(root, 'status', '--short')).toBe('');
});

test('a write to a file that a partial clone lacks is not dropped', async () => {
  const session = open(cloneOf('--sparse', '--filter=blob:none'));
  expect((await work(session, 'mkdir far; echo 2 > far/b; touch a')).why).toContain('it wrote far/b');
});
