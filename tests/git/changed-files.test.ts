import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diff } from '../../app/usecases/commissions.js';
import { changeOf, openFile } from '../../app/usecases/review-change.js';
import { fileSummary } from '../../app/web/pages/change-words.js';
import { intoPages } from '../../core/diff/pages.js';
import { listChangedFiles } from '../../core/git/changed-files.js';
import { formatPointer } from '../../core/git/lfs.js';
import { ObjectReader } from '../../core/git/object-reader.js';
import { commit, folder, git, repository, write } from '../support/files.js';
import { sh, work } from '../support/git-work.js';
import { open } from '../support/session.js';

const numbered = (word) => Array.from({ length: 20 }, (_, n) => `${word} ${n}\n`).join('');
const said = (file) =>
  String(fileSummary({ role: null, broughtBy: [], ...file }))
    .replace(/<[^>]*>/g, '')
    .trim();
const shown = ({ pages }) => pages.flat().map(({ kind, number, text }) => `${kind} ${number} ${text}`);

test('says what each kind of file is, whatever the attributes and settings say', async () => {
  const root = repository({
    'old.txt': numbered('old'),
    'source.txt': numbered('source'),
    'run.sh': 'x\n',
    swap: 's\n',
  });
  write(root, {
    '.gitattributes': '* -diff\n',
    '.gitmodules': '[submodule "sub"]\npath = sub\nignore = all\n',
    'copy.txt': numbered('source'),
    'source.txt': `${numbered('source')}more\n`,
    empty: '',
    'model.bin': formatPointer({ oid: 'a'.repeat(64), size: 5000 }),
    'picture.png': Buffer.from([137, 0, 255]),
  });
  sh(root, 'mv old.txt new.txt; chmod +x run.sh; ln -sf /etc/passwd swap; git add --all');
  git(root, 'update-index', '--add', '--cacheinfo', `160000,${'b'.repeat(40)},sub`);
  git(root, 'commit', '-m', 'All kinds');
  const files = await listChangedFiles(await ObjectReader.open(root), { from: 'HEAD^', to: 'HEAD' });
  expect(files.map(said)).toEqual([
    '.gitattributes +1 −0 new',
    '.gitmodules +3 −0 new',
    'copy.txt +0 −0 copied from source.txt',
    'empty +0 −0 new · empty',
    'model.bin 5,000 bytes new · stored in Git LFS',
    'new.txt +0 −0 renamed from old.txt',
    'picture.png 3 bytes new · binary',
    'run.sh +0 −0 was a plain file, now executable',
    'source.txt +1 −0',
    'sub  new · a submodule · at bbbbbbbbbb',
    'swap +1 −1 was a plain file, now a symbolic link',
  ]);
});

test('marks the files that decide what is checked, and reads no patch of a large change', async () => {
  const session = open(repository({ 'tests/a.test.js': numbered('test') }));
  const { id } = await work(
    session,
    'mkdir -p .github/workflows; mv tests/a.test.js moved.txt; seq 400 > code.js; for f in .github/workflows/ci.yml go.sum pytest.ini; do echo $f > $f; done',
  );
  const { files, diffs } = await changeOf(session, `${id}.1`);
  expect(Object.fromEntries(files.map(({ path, role }) => [path, role]))).toEqual({
    '.github/workflows/ci.yml': 'ci',
    'code.js': null,
    'go.sum': 'dependencies',
    'moved.txt': 'test',
    'pytest.ini': 'runner-settings',
  });
  expect(diffs).toBeNull();
});

test('shows the lines that attributes, a NUL, an encoding or line endings would hide, and no secret', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const root = repository({ 'a.js': 'one\n', 'b.txt': 'x\n', 'c.txt': Buffer.from([233, 10]), 'd.txt': `${token}\n` });
  commit(root, 'Hide', { '.gitattributes': '* -diff\n*.txt diff=hide\n' });
  git(root, 'config', 'diff.hide.textconv', 'true');
  git(root, 'config', 'diff.external', 'true');
  const session = open(root);
  const { id } = await work(
    session,
    String.raw`printf 'two\0\n' > a.js; printf 'x\r\n' > b.txt; printf '\350\n' > c.txt; echo more >> d.txt; echo seen > e.js; printf '\0\377' > f.bin`,
  );
  const { files, diffs } = await changeOf(session, `${id}.1`);
  expect(diffs.slice(0, 4).map(shown)).toEqual([
    ['removed 1 one', 'added 1 two\0'],
    ['removed 1 x', 'added 1 x\r'],
    ['removed 1 é', 'added 1 è'],
    ['same 1 [secret]', 'added 2 more'],
  ]);
  expect(diffs.slice(1, 4).flatMap(({ notes }) => notes)).toEqual(['only-line-endings', 'not-utf8', 'redacted']);
  expect(diffs[5]).toEqual({ kind: 'binary' });
  expect(shown((await openFile(session, `${id}.1`, files[5].key, true)).diff)).toEqual(['added 1 \0ÿ']);
  expect((await diff(session, id)).text).toContain('+seen');
});

test('a workspace in a subfolder is shown what the work changed outside it', async () => {
  const session = open(join(repository({ 'app/a.txt': 'a\n' }), 'app'));
  const { id } = await work(session, 'echo b > a.txt; echo c > ../outside.txt');
  expect((await changeOf(session, `${id}.1`)).files.map(({ path }) => path)).toEqual(['app/a.txt', 'outside.txt']);
  expect((await diff(session, id)).text).toContain('+++ b/outside.txt');
});

test('without git, compares the kept files with the workspace, and still names them once they are gone', async () => {
  const session = open(folder({ 'a.txt': '-- one\ntwo\n', 'gone.txt': 'x\n' }));
  const { id } = await work(session, 'echo two > a.txt; rm gone.txt; mkdir d; ln -s /etc/passwd d/link', {
    kind: 'document',
  });
  const { files, diffs } = await changeOf(session, `${id}.1`);
  expect(files.map(said)).toEqual(['a.txt +0 −1', 'gone.txt +0 −1 deleted', 'd/link +1 −0 new · a symbolic link']);
  expect(diffs.map(shown)).toEqual([['removed 1 -- one', 'same 1 two'], ['removed 1 x'], ['added 1 /etc/passwd']]);
  rmSync(session.workspace.attempts, { recursive: true });
  expect((await changeOf(session, `${id}.1`)).lost.paths).toEqual(['a.txt', 'gone.txt', 'd/link']);
});

test('a huge line goes on over several pages, and loses nothing', () => {
  const text = 'a😀'.repeat(100_000);
  const pages = intoPages([{ kind: 'added', number: 1, text }]);
  expect(pages).toHaveLength(4);
  expect(pages.flatMap((page) => page.map((line) => line.text)).join('')).toBe(text);
});
