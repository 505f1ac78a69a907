/** In a checkout every file and library is at hand. These tests find what an installed copy would lack. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { read } from '../support/files.js';

const ROOT = join(import.meta.dirname, '../..');
const { files, dependencies } = JSON.parse(read(ROOT, 'package.json'));

/** The first quoted argument of each call in the source that matches. */
function argumentsOf(call) {
  const found = execFileSync('grep', ['-rhoE', '--include=*.js', '--exclude-dir=bin', `${call}\\('[^']+`, 'dist'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  return found.match(/(?<=\(').+/g);
}

test('each built file that the source names is in the package', () => {
  const isPacked = picomatch(files.flatMap((pattern) => [pattern, `${pattern}/**`]));
  expect(argumentsOf('builtFile').filter((name) => !isPacked(`dist/${name}`))).toEqual([]);
});

test('each library that is loaded behind the bundler’s back is installed', () => {
  const names = argumentsOf('createRequire\\(import.meta.url\\)(.resolve)?').filter((name) => !name.startsWith('#'));
  expect(Object.keys(dependencies)).toEqual(
    expect.arrayContaining(names.map((name) => name.replace('/package.json', ''))),
  );
});
