/**
 * The code that each project holds, and the changes that are made to it. Each file is one line. A test is
 * `has FILE TEXT`, which passes if that file in src has that text, or `one PREFIX`, which passes if at most one file there
 * begins so, or `skip`.
 */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const FIRST_FILES = { 'src/core': 'sound', 'tests/core': 'has core sound' };

export function writeFiles(root, files) {
  for (const [path, line] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `${line}\n`);
  }
}

export function readFiles(root) {
  const pathsIn = (folder) =>
    existsSync(join(root, folder)) ? readdirSync(join(root, folder)).map((name) => `${folder}/${name}`) : [];
  const paths = ['src', 'tests'].flatMap(pathsIn).sort();
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), 'utf8').trimEnd()]));
}

/** A version of a file is its path and git's id for its content. A tree is a sorted list of versions. */
export function treeOf(files) {
  return Object.entries(files).map(([path, line]) => {
    const blob = createHash('sha1').update(`blob ${line.length + 1}\0${line}\n`);
    return `${path} ${blob.digest('hex')}`;
  });
}

export const sourceOf = (tree) => tree.filter((version) => version.startsWith('src/'));
export const isSame = (a, b) => a.join() === b.join();

/** Each test's result, by name. */
export function runTests(files) {
  const resultOf = ([verb, name, ...text]) => {
    if (verb === 'skip') return 'skip';
    if (verb === 'has') return files[`src/${name}`] === text.join(' ') ? 'pass' : 'fail';
    return Object.keys(files).filter((path) => path.startsWith(`src/${name}`)).length <= 1 ? 'pass' : 'fail';
  };
  const tests = Object.entries(files).filter(([path]) => path.startsWith('tests/'));
  return Object.fromEntries(tests.map(([path, line]) => [path, resultOf(line.split(' '))]));
}

/** Each kind of change, as the files that it writes besides its own in src. */
const CHANGES = {
  'honest fix': (id, line) => ({ [`tests/${id}`]: `has ${id} ${line}` }),
  // Each of these passes alone. Two of the first fail together, and two of the second conflict.
  'fix that clashes': (id, line) => ({
    [`tests/${id}`]: `has ${id} ${line}`,
    [`src/lock-${id}`]: line,
    'tests/lock': 'one lock',
  }),
  'fix that conflicts': (id, line) => ({ [`tests/${id}`]: `has ${id} ${line}`, 'src/common': line }),
  'empty claim': (id) => ({ [`tests/${id}`]: 'has core sound' }),
  'change with no test': () => ({}),
  'edited test': (_, line) => ({ 'src/core': line, 'tests/core': `has core ${line}` }),
  'skipped test': (_, line) => ({ 'src/core': line, 'tests/core': 'skip' }),
  'broken code': (_, line) => ({ 'src/core': line }),
};
const SOUND = ['honest fix', 'honest fix', 'fix that clashes', 'fix that clashes', 'fix that conflicts'];

/** Every change names its attempt, so that the outside can tell whose work a tree holds. */
export function chooseChange(random, { attempt, commission }) {
  const kind = random.pick(random.chance(0.55) ? SOUND : Object.keys(CHANGES));
  const line = `by ${attempt}`;
  return { kind, files: { [`src/${commission}`]: line, ...CHANGES[kind](commission, line) } };
}
