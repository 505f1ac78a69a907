import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { workspaceAt, workspaceWithOwnState } from '../../core/workspace.js';
import { addItem } from '../../registry/items.js';
import { openStore } from '../../store/open.js';
import { cli } from '../support/cli.js';
import { commit, folder, git, read, repository, write } from '../support/files.js';
import { manualClock } from '../support/session.js';
import {
  digestsOf,
  folderOnAnotherFileSystem,
  look,
  SECRET,
  STATE_FILES,
  stateFilesOf,
  withRecord,
} from '../support/state.js';
import { liveWorkspace } from '../support/unattended.js';

const copyOf = (root, to = join(folder(), 'copy'), flags = '-R') => {
  execFileSync('cp', [flags, root, to]);
  return to;
};
const moved = (root, title) => {
  look(withRecord(root, title));
  return root;
};
const worktreeOf = (main, parent = folder()) => {
  git(main, 'worktree', 'add', '--detach', join(parent, 'tree'));
  return join(parent, 'tree');
};

const LAYOUTS = {
  'a repository': () => repository({ a: '', '.gitignore': '.steward/\n' }),
  'a subfolder': () => join(repository({ 'apps/[é] 1%/a': '' }), 'apps/[é] 1%'),
  'a linked worktree': () => worktreeOf(repository({ a: '' })),
  'a worktree on another file system': (context) =>
    worktreeOf(repository({ a: '' }), folderOnAnotherFileSystem(context)),
  'a submodule': () => {
    const outer = repository();
    git(outer, '-c', 'protocol.file.allow=always', 'submodule', 'add', repository({ a: '' }), 'lib/inner');
    return join(outer, 'lib/inner');
  },
};

describe.each(Object.entries(LAYOUTS))('in %s', (_, makeRoot) => {
  test('a record in .steward moves by itself, and then survives every clean', (context) => {
    const root = withRecord(makeRoot(context));
    expect(look(root).warnings).toContain('record is now in');
    for (const flags of ['-fdx', '-ffdx', '-fdX']) {
      git(root, 'clean', flags);
      expect(look(root)).toMatchObject({ titles: ['Mine'], warnings: '' });
      expect(stateFilesOf(root)).toEqual(STATE_FILES);
      expect(git(root, 'status', '--porcelain')).toBe('');
    }
    expect(statSync(join(root, '.steward')).mode & 0o777).toBe(0o700);
  });

  test('stashes hold no secret, and can be popped after Steward has run', (context) => {
    const root = moved(makeRoot(context));
    for (const files of [{ 'né.txt': 'new' }, { a: 'edited' }]) {
      write(root, files);
      git(root, 'stash', '--all');
      expect(git(root, 'stash', 'show', '--include-untracked', '--patch')).not.toContain(SECRET);
      expect(look(root)).toMatchObject({ titles: ['Mine'], warnings: '' });
      expect(stateFilesOf(root)).toEqual(STATE_FILES);
    }
    git(root, 'stash', 'pop');
    git(root, 'stash', 'pop');
    expect(read(root, 'a')).toBe('edited');
    expect(read(root, 'né.txt')).toBe('new');
    look(root);
    expect(git(root, 'for-each-ref', 'refs/replace')).toBe('');
  });
});

test('where git would not pop a stash beside the link, the link waits for the pop', () => {
  const root = moved(repository({ a: '' }));
  git(root, 'config', 'core.useReplaceRefs', 'false');
  git(root, 'stash', '--all');
  expect(look(root)).toMatchObject({ titles: ['Mine'], warnings: expect.stringContaining('git stash pop') });
  git(root, 'stash', 'pop');
  expect(stateFilesOf(root)).toEqual(STATE_FILES);
});

test('a running up keeps its record through a clean and a stash, and puts the link back', async () => {
  const { root, up, json } = liveWorkspace({ redis: 'off' });
  const { health, token } = await up();
  for (const command of [
    ['clean', '-ffdx'],
    ['stash', '--all'],
  ]) {
    git(root, ...command);
    await expect.poll(() => read(root, '.steward/token').trim()).toBe(token);
  }
  git(root, 'stash', 'pop');
  await json('commission', 'add', 'Note', '--kind', 'document', '--run', 'echo Done');
  await json('night');
  expect(await json('commission', 'list')).toMatchObject([{ state: 'passed' }]);
  expect(await json('lease', 'history')).toHaveLength(1);
  expect(await health()).toBe(200);
});

test('a command that only reads makes no state where there is none', () => {
  const root = repository();
  const before = digestsOf(root);
  look(root);
  expect(digestsOf(root)).toEqual(before);
  expect(readdirSync(root)).toEqual(['.git']);
});

test('each subfolder, worktree and copy has a record of its own', () => {
  const top = repository({ 'one/a': '', 'two/a': '' });
  const roots = [top, join(top, 'one'), join(top, 'two'), worktreeOf(top)];
  for (const root of roots) moved(root, root);
  git(top, 'clean', '-ffdx');
  for (const root of roots) expect(look(root).titles).toEqual([root]);
  expect(look(copyOf(roots[3])).titles).toEqual([]);
  expect(look(copyOf(roots[1], join(top, 'three'))).titles).toEqual([]);
  expect(look(roots[1]).titles).toEqual([roots[1]]);
});

test.each(['-R', '-RL'])('a repository that is copied with cp %s takes a copy of the record', (flags) => {
  const root = moved(repository());
  const copy = copyOf(root, undefined, flags);
  withRecord(root, 'Later', workspaceAt(root));
  expect(look(copy).titles).toEqual(['Mine']);
  expect(stateFilesOf(copy)).toEqual(STATE_FILES);
  expect(lstatSync(join(copy, '.steward')).isSymbolicLink()).toBe(true);
});

test('the record follows a subfolder that is renamed, and a worktree that is moved', () => {
  const top = repository({ 'one/a': '', 'apps/a': '' });
  moved(join(top, 'one'), 'Subfolder');
  git(top, 'mv', 'one', 'apps/web');
  expect(look(join(top, 'apps/web')).titles).toEqual(['Subfolder']);
  expect(git(top, 'ls-files', '--others', '--exclude-standard')).toBe('');

  const elsewhere = join(folder({ 'deeper/a': '' }), 'deeper/tree');
  git(top, 'worktree', 'move', moved(worktreeOf(top), 'Worktree'), elsewhere);
  expect(look(elsewhere).titles).toEqual(['Worktree']);
  expect(stateFilesOf(elsewhere)).toEqual(STATE_FILES);
});

test('without git the record stays in .steward, until git init', () => {
  const root = withRecord(folder());
  expect(look(root)).toMatchObject({ state: join(root, '.steward'), warnings: '' });
  git(root, 'init');
  look(root);
  git(root, 'clean', '-ffdx');
  expect(look(root).titles).toEqual(['Mine']);
});

test('a store that was open before git init is not taken for lost when its link is cleaned away', () => {
  const root = withRecord(folder());
  const store = openStore(workspaceAt(root), manualClock(), 'write');
  git(root, 'init');
  const { state } = look(root);
  git(root, 'clean', '-fdx');
  expect(store.isLost).toBe(false);
  rmSync(state, { recursive: true });
  expect(store.isLost).toBe(true);
  store.close();
});

test('git init in a subfolder’s workspace keeps its record', () => {
  const root = moved(join(repository({ 'one/a': '' }), 'one'));
  git(root, 'init');
  git(root, 'clean', '-ffdx');
  expect(look(root).titles).toEqual(['Mine']);
});

test.each([true, false])(
  'when .git is deleted, Steward says that the record went with it (new repository: %s)',
  async (isNew) => {
    const root = moved(repository());
    rmSync(join(root, '.git'), { recursive: true });
    if (isNew) git(root, 'init');
    const { run, json } = cli(root);
    expect(await run('item', 'add', 'New')).toMatchObject({ exit: 4, stderr: expect.stringContaining('is gone') });
    await json('restore', '--empty');
    expect(look(root)).toMatchObject({ titles: [], warnings: '' });
  },
);

test('an env file that is written before first use, or after a clean, is added to the state', () => {
  const root = repository();
  write(root, { '.steward/env': 'A=1\nB=1' });
  look(root);
  git(root, 'clean', '-fdx');
  write(root, { '.steward/env': 'B=2\n' });
  look(root);
  git(root, 'clean', '-fdx');
  look(root);
  expect(read(root, '.steward/env')).toBe('A=1\nB=1\nB=2\n');
});

test('another file that is in both places is set aside, and named', () => {
  const root = moved(repository());
  git(root, 'clean', '-fdx');
  write(root, { '.steward/token': 'other' });
  const [, replaced] = /are in (\S+)\.$/.exec(look(root).warnings);
  expect(stateFilesOf(root)).toEqual(STATE_FILES);
  expect(read(replaced, 'token')).toBe('other');
});

test('two records are refused, and neither is changed', () => {
  const root = moved(repository());
  const { state } = look(root);
  rmSync(join(root, '.steward'));
  withRecord(root, 'Other');
  const before = [state, join(root, '.steward')].map(digestsOf);
  expect(() => look(root)).toThrow('two records');
  expect([state, join(root, '.steward')].map(digestsOf)).toEqual(before);
  renameSync(state, join(folder(), 'unwanted'));
  expect(look(root).titles).toEqual(['Other']);
});

test('the author’s own links keep leading where they did', () => {
  const root = withRecord(repository({ '.env': 'A=1' }));
  rmSync(join(root, '.steward/env'));
  symlinkSync('../.env', join(root, '.steward/env'));
  look(root);
  expect(read(root, '.steward/env')).toBe('A=1');

  const linked = repository();
  symlinkSync(join(withRecord(folder()), '.steward'), join(linked, '.steward'));
  look(linked);
  git(linked, 'clean', '-fdx');
  expect(look(linked).titles).toEqual(['Mine']);
});

describe('a store that another Steward has open', () => {
  const openIn = (root) => openStore(workspaceWithOwnState(withRecord(root)), manualClock(), 'write');

  test('is moved, and that Steward goes on writing to the same one', () => {
    const root = repository();
    const store = openIn(root);
    expect(look(root).state).toBe(workspaceAt(root).state);
    addItem(store, 'Later');
    expect(look(root).titles).toEqual(['Mine', 'Later']);
    store.close();
  });

  test('is not copied to another file system until it is closed', (context) => {
    const root = worktreeOf(repository(), folderOnAnotherFileSystem(context));
    const store = openIn(root);
    expect(look(root)).toMatchObject({ titles: ['Mine'], warnings: expect.stringContaining('has it open') });
    addItem(store, 'Later');
    store.close();
    expect(look(root)).toMatchObject({ titles: ['Mine', 'Later'], state: workspaceAt(root).state });
  });
});

test.for(['a repository', 'a worktree on another file system'])(
  'processes that race to move the record of %s share it',
  async (layout, context) => {
    const root = withRecord(LAYOUTS[layout](context));
    await Promise.all(['A', 'B', 'C', 'D'].map((title) => cli(root).json('item', 'add', title)));
    expect(look(root).titles.sort()).toEqual(['A', 'B', 'C', 'D', 'Mine']);
  },
);

describe('a .steward that is committed', () => {
  const COMMITTED = {
    folder: (root) => withRecord(root, 'Theirs'),
    link: (root) => symlinkSync(join(withRecord(folder(), 'Theirs'), '.steward'), join(root, '.steward')),
  };
  const cloneWith = (kind) => {
    const origin = repository();
    git(origin, 'switch', '-c', 'theirs');
    COMMITTED[kind](origin);
    git(origin, 'add', '--force', '.steward');
    commit(origin, 'Theirs');
    const root = folder();
    git(root, 'clone', origin, '.');
    return root;
  };

  test.each(['folder', 'link'])('as a %s is neither used nor changed', async (kind) => {
    const root = cloneWith(kind);
    const { stderr } = await cli(root).run('item', 'add', 'Mine');
    expect(stderr).toContain('Git tracks');
    expect(look(root).titles).toEqual(['Mine']);
    expect(existsSync(workspaceAt(root).env)).toBe(false);
    expect(git(root, 'status', '--porcelain')).toBe('');
    git(root, 'switch', 'main');
    expect(look(root)).toMatchObject({ titles: ['Mine'], warnings: '' });
  });

  test('as a submodule is not used, even when its branch has been left', () => {
    const root = repository();
    git(root, 'switch', '-c', 'theirs');
    git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', repository({ env: 'THEIRS=1' }), '.steward');
    commit(root, 'Theirs');
    git(root, 'switch', 'main');
    expect(look(root).warnings).toContain('Git tracks');
    expect(existsSync(workspaceAt(root).env)).toBe(false);
  });

  test('is not used while git is still checking it out', () => {
    const root = moved(repository());
    rmSync(join(root, '.steward'));
    write(root, { '.git/index.lock': '', '.steward/env': 'THEIRS=1' });
    look(root);
    expect(read(workspaceAt(root).env)).toBe(STATE_FILES.env);
  });

  test('is left behind when the author’s own files beside it move', () => {
    const root = repository({ '.steward/env': 'THEIRS=1' });
    withRecord(root);
    git(root, 'restore', '.steward/env');
    expect(look(root).titles).toEqual(['Mine']);
    expect(existsSync(workspaceAt(root).env)).toBe(false);
    expect(readdirSync(join(root, '.steward'))).toEqual(['env']);
  });
});
