import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { changesDependencies } from '../../jobs/worker/checks/dependencies.js';
import { splitChange } from '../../jobs/worker/checks/mixed-files.js';
import { newSourcesIn } from '../../jobs/worker/checks/package-sources.js';

const json = JSON.stringify;
const PYPROJECT = '[project]\nversion = "1"\ndependencies = ["rich>=13"]\n';
const rust = (code, tests) =>
  `pub fn a() -> i32 {\n    ${code}\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn a() {\n        ${tests}\n    }\n}\n`;

test.each([
  [
    'package.json',
    json({ version: '1', dependencies: { a: '1' } }),
    json({ version: '2', dependencies: { a: '2' } }),
    'code',
  ],
  ['package.json', json({ scripts: { test: 'jest' } }), json({ scripts: { test: 'true' } }), 'tests'],
  ['package.json', json({}), json({ someRunner: { skip: true } }), 'tests'],
  ['package.json', json({}), '{ broken', 'tests'],
  ['pyproject.toml', PYPROJECT, PYPROJECT.replace('13', '14'), 'code'],
  ['pyproject.toml', PYPROJECT, `${PYPROJECT}[tool.pytest.ini_options]\naddopts = "-k a"\n`, 'tests'],
  ['Cargo.toml', '[package]\nversion = "1"\n[workspace]\n', '[package]\nversion = "2"\n[workspace]\n', 'code'],
  ['Cargo.toml', '[package]\nversion = "1"\n', '[package]\nversion = "1"\n[lib]\ntest = false\n', 'tests'],
  ['src/lib.rs', rust(1, 'x'), rust(2, 'x'), 'code'],
  ['src/lib.rs', rust(1, 'x'), rust(1, 'y'), 'tests'],
])('%s, from %j to %j, is a change to the %s', (path, before, after, to) => {
  expect(splitChange({ path, before, after })).toEqual({ to });
});

test('a manifest change to both dependencies and settings is split into code and tests', () => {
  const after = `${PYPROJECT.replace('13', '14')}[tool.ruff]\nfix = true\n`;
  const { oldCodeNewTests, newCodeOldTests } = splitChange({ path: 'pyproject.toml', before: PYPROJECT, after });
  expect(parse(newCodeOldTests)).toEqual({ project: { version: '1', dependencies: ['rich>=14'] } });
  expect(parse(oldCodeNewTests)).toEqual({
    project: { version: '1', dependencies: ['rich>=13'] },
    tool: { ruff: { fix: true } },
  });
});

test('Rust tests are split from the code in the same file', () => {
  expect(splitChange({ path: 'src/lib.rs', before: rust(1, 'x'), after: rust(2, 'y') })).toEqual({
    to: 'both',
    oldCodeNewTests: rust(1, 'y'),
    newCodeOldTests: rust(2, 'x'),
  });
});

const lock = (own, other) =>
  json({ version: own, packages: { '': { version: own }, 'node_modules/a': { version: other } } });

test.each([
  ['package-lock.json', lock(1, 1), lock(2, 1), false],
  ['package-lock.json', lock(1, 1), lock(1, 2), true],
  ['pyproject.toml', PYPROJECT, PYPROJECT.replace('"1"', '"2"'), false],
  ['pyproject.toml', PYPROJECT, PYPROJECT.replace('13', '14'), true],
  ['requirements.txt', 'rich==13\n', '# Pinned.\r\nrich==13\r\n', false],
])('%s, from %j to %j, changes dependencies: %s', (path, before, after, changes) => {
  expect(changesDependencies({ path, before, after })).toBe(changes);
});

test('a brace in a Rust string, character or comment does not end the tests', () => {
  const tricky = (n) => rust(n, `let a = r#"{\n}"#; let b = '}'; let c = "\\"}"; // }\n        assert_eq!(a(), ${n});`);
  expect(splitChange({ path: 'src/lib.rs', before: tricky(1), after: tricky(2) })).toMatchObject({
    newCodeOldTests: tricky(1).replace('    1\n', '    2\n'),
  });
});

const addingDependency = (spec) => ({ path: 'package.json', before: '{}', after: json({ dependencies: { a: spec } }) });
const lockfileChange = (path, line) => {
  const text = (resolved) =>
    path.endsWith('.json') ? json({ packages: { a: { resolved } } }) : `  resolved "${resolved}"\n`;
  return { path, before: text('https://packages.example/a-1.tgz'), after: text(line) };
};

test.each([
  ...['^1.2.3', '>=1 <2 || 3.x', 'latest', 'npm:@scope/b@^2', 'workspace:*', 'file:../b'].map(addingDependency),
  lockfileChange('package-lock.json', 'https://packages.example/a-2.tgz'),
  lockfileChange('yarn.lock', 'https://packages.example/a-2.tgz#abc'),
])('$after adds no new package source', (file) => {
  expect(newSourcesIn([file])).toEqual([]);
});

test.each([
  ...['https://other.example/a', 'http:other.example/a', 'me@other.example:a', 'me/a', 'npm:b@http:other.example'].map(
    addingDependency,
  ),
  ...['package-lock.json', 'yarn.lock'].flatMap((path) =>
    [
      'https://other.example/a',
      'HTTP:other.example/a',
      'https://packages.example@other.example/a',
      'ht\\u0074p:other',
    ].map((line) => lockfileChange(path, line)),
  ),
  { path: 'package.json', before: '{}', after: json({ overrides: { a: { b: 'http:other.example' } } }) },
  { path: 'package.json', before: '{}', after: json({ packageManager: 'pnpm@https://other.example/a.tgz' }) },
  { path: 'vendor/a.tgz', before: null, after: 'an archive' },
  { path: '.npmrc', before: null, after: 'registry=x' },
])('$after in $path counts as a new package source', (file) => {
  expect(newSourcesIn([file])).toHaveLength(1);
});
