import { existsSync, lstatSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE } from '../../core/time/duration.js';
import { recipeForSide } from '../../jobs/worker/checkout-factory.js';
import { checkoutFactoryFor } from '../../jobs/worker/commission.js';
import { canRecycleIn, FEWEST_RECYCLED_FILES } from '../../jobs/worker/git/recycled/work-trees.js';
import { commit, folder, git, read, repository } from '../support/files.js';
import { sh, work } from '../support/git-work.js';
import { anOrder } from '../support/orders.js';
import { needs } from '../support/programs.js';
import { open } from '../support/session.js';

needs('bwrap');

/** Each gets a folder of its own, so that one is not cleaned up only because of another. */
const MISCHIEF = {
  edit: 'echo more >> file',
  'hidden-edit': 'cp -p file ../../stamp; echo TEXT > file; touch -r ../../stamp file; rm ../../stamp',
  'new-file': 'echo 1 > new',
  'ignored-file': 'echo 1 > new.log',
  'empty-folder': 'mkdir empty',
  repository: 'git init -q',
  'file-mode': 'chmod 600 file',
  'folder-mode': 'chmod 1777 .',
  'folder-to-link': 'mv inner ../../moved; ln -s ../../moved inner',
  'folder-to-file': 'rm -r inner; echo 1 > inner',
  'file-to-folder': 'rm file; mkdir file',
  'file-to-pipe': 'rm file; mkfifo file',
  removal: 'rm -r file inner',
  'hard-link': 'ln file ../../hard-link',
  'file-attribute': `python3 -c "import os; os.setxattr('file', 'user.note', b'1')"`,
  'folder-attribute': `python3 -c "import os; os.setxattr('.', 'user.note', b'1')"`,
  'file-time': 'touch -d 2001-01-01 file',
  reading: 'cat file; ls inner',
};

/** All that a command can learn of a tree's files, except for inode numbers and the times that only the kernel sets. */
const DESCRIBE = `python3 -c "
import os
for folder, folders, files in os.walk('.'):
    folders[:] = sorted(name for name in folders if folder + name != '..git')
    for path in [folder + '/' + name for name in sorted(folders + files)]:
        s = os.lstat(path)
        print(path, s.st_mode, s.st_nlink, s.st_mtime_ns, s.st_atime_ns, os.listxattr(path, follow_symlinks=False),
              os.path.isfile(path) and open(path).read().split())
print(os.lstat('.').st_mode, os.listxattr('.'), sorted(os.listdir('.git')))"`;

let largeRepository = null;

/** A clone with enough files to be recycled. `attempt` starts one at the tip of main. */
function largeWorkspace() {
  largeRepository ??= repository({
    ...Object.fromEntries(Array.from({ length: FEWEST_RECYCLED_FILES }, (_, n) => [`many/${n % 10}/${n}`, 'text\n'])),
    ...Object.fromEntries(
      Object.keys(MISCHIEF).flatMap((name) => [
        [`cases/${name}/file`, 'text\n'],
        [`cases/${name}/inner/deep/file`, 'text\n'],
      ]),
    ),
    '.gitignore': '*.log\n',
  });
  const root = folder();
  git(root, 'clone', '--no-checkout', largeRepository, '.');
  git(root, 'read-tree', 'HEAD');
  const folders = { source: root, state: folder(), home: folder(), scratchList: folder() };
  return {
    root,
    attempt(fields = {}) {
      const base = { kind: 'git', branch: 'main', prefix: '', commit: git(root, 'rev-parse', 'main') };
      const order = anOrder({ base, sandbox: 'auto', terms: { kind: 'change' }, ...fields });
      return checkoutFactoryFor(order, folders, folder(), null);
    },
    /** Runs a script in the clone, which has none of the other files, and commits what it wrote. */
    commitScript: (script) =>
      sh(root, `${script}; git add --no-all .; git -c user.name=A -c user.email=a@example.com commit -qm More`),
    poolFolders: () => readdirSync(folders.scratchList).map((name) => JSON.parse(read(folders.scratchList, name)).path),
  };
}

/** It stays the same only while a tree is recycled. */
function identityOf(top) {
  const { ino, birthtimeMs } = lstatSync(join(top, 'many/9/999'));
  return `${ino} ${birthtimeMs}`;
}

/** Runs a script in a new attempt's checkout, and ends the attempt. */
async function runIn(workspace, script, fields) {
  const checkouts = await workspace.attempt(fields);
  const { top } = await checkouts.open();
  const identity = identityOf(top);
  const printed = sh(top, script);
  await checkouts.close();
  return { identity, printed };
}

describe('a recycled tree', () => {
  // `npm test` may keep its temporary files in memory, where no tree is recycled.
  const onDisk = mkdtempSync('/tmp/st-');
  beforeEach(({ skip }) => {
    const cause = '/tmp is not on ext4, XFS or Btrfs';
    if (!canRecycleIn(onDisk) && process.env.CI === 'true') throw new Error(cause);
    if (!canRecycleIn(onDisk)) skip(cause);
    vi.stubEnv('TMPDIR', onDisk);
  });
  afterAll(() => {
    vi.unstubAllEnvs();
    rmSync(onDisk, { recursive: true, force: true });
  });

  needs('python3');

  test('has nothing that an earlier attempt did to it', async () => {
    const workspace = largeWorkspace();
    const mischief = Object.entries(MISCHIEF).map(([name, script]) => `(cd cases/${name}; ${script}) > /dev/null`);
    const onTop = `chmod 777 .; echo 1 > .git/note; python3 -c "import os; os.setxattr('.', 'user.note', b'1')"`;
    const first = await runIn(workspace, [DESCRIBE, ...mischief, onTop].join('\n'));
    const second = await runIn(workspace, `${DESCRIBE}; git diff-index --quiet HEAD`);
    expect(second).toEqual(first);
  });

  test('is not cleaned through a link', async () => {
    const outside = folder({ 'deep/file': 'mine', other: 'mine' });
    await runIn(largeWorkspace(), `cd cases/edit; rm -r inner; ln -s ${outside} inner`);
    expect(sh(outside, 'cat deep/file other')).toBe('minemine');
  });

  test('shows each side’s files, with the same times on both', async () => {
    const checkouts = await largeWorkspace().attempt();
    sh((await checkouts.open()).top, 'echo new > many/1/1; rm -r cases/edit; mkdir -p a/b; ln -s x a/b/link');
    await checkouts.saveChanges('Change');
    const look = async (side, script) => {
      const { top } = await checkouts.createForCheck(recipeForSide(side));
      const times = sh(top, 'git diff-index --quiet HEAD; stat -c %y many/0/0 many/1/1 many/9/999').split('\n');
      return { identity: identityOf(top), times, printed: sh(top, `cat many/1/1; ls; ${script}`) };
    };
    const base = await look('base', 'rm -r cases/edit/inner/deep');
    const candidate = await look('candidate', 'test ! -e cases/edit');
    expect(candidate).toEqual({ ...base, printed: 'new\na\ncases\nmany' });
    expect(await look('base', 'test -f cases/edit/inner/deep/file')).toEqual(base);
    expect(base.times).toEqual([...new Set(base.times)].sort());
  });

  test('is newer than anything that is lent to it, or that a set-up has built', async () => {
    const workspace = largeWorkspace();
    const { identity } = await runIn(workspace, 'true');
    for (const fields of [{ link: ['build'] }, { setup: 'make' }]) {
      const built = join(folder({ output: '' }), 'output');
      const notNewer = `find many cases ! -newer ${built}; git diff-index --quiet HEAD`;
      expect(await runIn(workspace, notNewer, fields)).toEqual({ identity, printed: '' });
    }
  });

  test('gives up an edit that keeps the file’s size and time', async () => {
    const workspace = largeWorkspace();
    await runIn(workspace, 'true');
    // Until the file's time is older than the index, git reads the file anyway.
    await vi.waitFor(() => expect(Date.now() % 1000).toBeLessThan(100), { timeout: 5000, interval: 10 });
    const checkouts = await workspace.attempt();
    sh(
      (await checkouts.open()).top,
      'cp -p .gitignore ../stamp; echo "*.LOG" > .gitignore; touch -r ../stamp .gitignore',
    );
    expect((await checkouts.saveChanges('Change')).changes.files).toEqual([{ path: '.gitignore', how: 'modified' }]);
  });

  test('is not used once the attributes have changed, or for a trial’s cell, or with no sandbox', async () => {
    const workspace = largeWorkspace();
    const { identity } = await runIn(workspace, 'true');
    for (const fields of [{ blind: true }, { sandbox: 'off' }])
      expect((await runIn(workspace, 'true', fields)).identity).not.toBe(identity);
    workspace.commitScript('echo "many/** eol=crlf" > .gitattributes');
    expect((await runIn(workspace, 'cat many/9/999; echo end')).printed).toBe('text\r\nend');
  });

  test('is thrown away if it changed while it was spare', async () => {
    const workspace = largeWorkspace();
    const { identity } = await runIn(workspace, 'true');
    sh(workspace.poolFolders()[0], 'chmod 777 */tree/many/3');
    expect((await runIn(workspace, 'true')).identity).not.toBe(identity);
  });

  test('is not used where git would not store a file as it is committed', async () => {
    const workspace = largeWorkspace();
    workspace.commitScript('printf "a\\r\\n" > dos.txt');
    sh(workspace.root, 'echo "*.txt text" > .git/info/attributes');
    expect((await runIn(workspace, 'cat dos.txt; echo end')).printed).toBe('a\r\nend');
    expect(workspace.poolFolders()).toEqual([]);
  });

  test('is one of at most four, which hold nothing that was written, and go when they are not needed', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const workspace = largeWorkspace();
    const attempts = await Promise.all(Array.from({ length: 5 }, () => workspace.attempt()));
    for (const checkouts of attempts) sh((await checkouts.open()).top, 'echo secret | tee many/1/1 > new');
    for (const checkouts of attempts) await checkouts.close();
    const [pool] = workspace.poolFolders();
    expect(readdirSync(pool)).toHaveLength(4);
    expect(sh(pool, 'grep -rl secret . || true')).toBe('');
    vi.advanceTimersByTime(5 * MINUTE);
    vi.useRealTimers();
    await vi.waitFor(() => expect(existsSync(pool)).toBe(false), { timeout: 30_000 });
  });

  test('carries nothing from one commission or check to the next, even from a process that was left running', async () => {
    const { root } = largeWorkspace();
    git(root, 'checkout', '--', '.');
    const library = repository({ index: 'library\n' });
    git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', library, 'lib');
    commit(root, 'Add a library');
    const session = open(root, { checkout: { setup: 'test ! -e built.log && touch built.log' } });
    const isClean = 'test "$(cat many/2/2 lib/index)" = "text\nlibrary" && test ! -e lib/left.log';
    const leave = '{ setsid sh -c "while :; do echo late >> many/2/2; done" > /dev/null 2>&1 & }';
    const check = `${isClean} && touch lib/left.log && ${leave} && stat -c "%i %w" many/9/999`;
    const identity = 'stat -c "%i %w" many/9/999';
    // The tree in which the set-up really runs has all its times changed, so none of its files is kept.
    await work(session, `${isClean} && echo 0 > zero`, { checks: [check] });
    const first = await work(session, `${isClean} && echo 1 > one && ${identity}`, { checks: [check] });
    const second = await work(session, `${isClean} && test ! -e one && echo 2 > two && ${identity}`, {
      checks: [check],
    });
    expect(first).toMatchObject({ state: 'passed', changed: ['one'] });
    expect(second).toMatchObject({ state: 'passed', changed: ['two'], printed: first.printed });
  });
});
