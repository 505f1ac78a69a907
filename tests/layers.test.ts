import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { CARD_KINDS } from '../decisions/card-rules.js';
import { read } from './support/files.js';

/** From the top down. A folder imports only from the rows below its own. */
const LAYERS = [
  ['app'],
  ['orchestrator'],
  ['jobs', 'detectors', 'reports'],
  ['decisions'],
  ['registry'],
  ['store', 'models', 'audio', 'constitution'],
  ['core'],
];

const FACES = ['app/cli/', 'app/web/', 'app/mcp/'];

/** What a face may call, beyond its own folder: use cases, and code that only parses or presents. */
const FOR_FACES = /^(app\/(usecases\/|views\/|session\.|web-address\.)|core\/|constitution\/|reports\/render\/)/;
const VALUE_IMPORT = /(?:^import (?!type )[^;]*?|import\()'(\.[^']+)\.js'/gm;

const SOURCE = join(import.meta.dirname, '..');
const files = globSync('*/**/*.ts', { cwd: SOURCE, ignore: ['dist', 'node_modules', 'tests'] });
const folderOf = (file) => file.split('/')[0];
const rowOf = (file) => LAYERS.findIndex((row) => row.includes(folderOf(file)));

function importsOf(file, pattern = /(?:from |import\(?\s*)'(\.[^']+)\.js'/g) {
  return [...read(SOURCE, file).matchAll(pattern)].map(([, path]) => `${join(dirname(file), path)}.ts`);
}

function reachedFrom(starts, imports = importsOf) {
  const reached = new Set(starts);
  for (const file of reached) for (const next of imports(file)) reached.add(next);
  return [...reached];
}

test('every source file belongs to a layer', () => {
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((file) => rowOf(file) < 0)).toEqual([]);
});

test('a folder imports only from the rows below it', () => {
  const offences = files.flatMap((file) =>
    importsOf(file)
      .filter((target) => folderOf(target) !== folderOf(file) && rowOf(target) <= rowOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(offences).toEqual([]);
});

test('no file imports itself by any path, whether for a type or lazily', () => {
  const imports = new Map(files.map((file) => [file, importsOf(file)]));
  const importsIn = (file) => imports.get(file) ?? [];
  expect(files.filter((file) => reachedFrom(importsIn(file), importsIn).includes(file))).toEqual([]);
});

describe.each(FACES)('the face %s', (face) => {
  const own = files.filter((file) => file.startsWith(face));
  const offences = (isAllowed, pattern) =>
    own.flatMap((file) =>
      importsOf(file, pattern)
        .filter((target) => !target.startsWith(face) && !isAllowed(target))
        .map((target) => `${file} imports ${target}`),
    );

  test('imports neither the store nor another face, not even for a type', () => {
    expect(own).not.toEqual([]);
    expect(offences((target) => ![...FACES, 'store/'].some((folder) => target.startsWith(folder)))).toEqual([]);
  });

  test('acts only through use cases', () => {
    expect(offences((target) => FOR_FACES.test(target), VALUE_IMPORT)).toEqual([]);
    expect(own.filter((file) => /\.(read|write|amend)\(\)/.test(read(SOURCE, file)))).toEqual([]);
  });
});

test('each file in decisions/kinds is a kind of card that Steward knows', () => {
  const names = files.flatMap((file) => /^decisions\/kinds\/(?!all\.)(.+)\.ts$/.exec(file)?.[1] ?? []);
  expect(CARD_KINDS.map(({ name }) => name).sort()).toEqual(names.sort());
});

test('a worker reaches the store by no path', () => {
  const reached = reachedFrom(files.filter((file) => file.startsWith('jobs/worker/')));
  expect(reached).toContain('core/process/run.ts');
  expect(reached.filter((file) => file.startsWith('store/'))).toEqual([]);
});

test('the CLI loads no command until one is chosen', () => {
  const eager = (file) => importsOf(file, /^import (?!type )[^;]*?'(\.[^']+)\.js'/gm);
  const reached = reachedFrom(['app/main.ts'], eager);
  expect(reached).toContain('app/cli/program.ts');
  expect(
    reached.filter((file) => !/^(core\/|app\/(main\.ts|views\/error\.ts|cli\/(?!commands\/)))/.test(file)),
  ).toEqual([]);
});

test('only the store speaks to SQLite, and only the process runner starts processes', () => {
  const using = (name) => files.filter((file) => read(SOURCE, file).includes(`from '${name}'`));
  expect([...new Set(using('better-sqlite3').map(folderOf))]).toEqual(['store']);
  expect(using('node:child_process')).toEqual(['core/process/run.ts']);
});
