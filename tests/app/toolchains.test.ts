import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { detectToolchains } from '../../app/operations/toolchains/detect.js';
import { filesAt } from '../../app/operations/toolchains/project.js';
import { folder } from '../support/files.js';

const manifest = (keys = {}) => ({ 'package.json': JSON.stringify({ scripts: { test: 'vitest' }, ...keys }) });
const proposalsIn = (root) => detectToolchains(filesAt(root))[0]?.proposals ?? [];
const proposalsFor = (files) => proposalsIn(folder(files));
const pip = (args) => `python3 -m venv .venv && .venv/bin/python -m pip install ${args}`;
const PYTEST = { 'tests/test_sum.py': 'def test_sum(): pass\n' };
const UNITTEST = { 'tests/test_sum.py': 'import unittest\n' };

function installOnly(...programs) {
  const bin = folder();
  for (const program of programs) symlinkSync('/bin/sh', join(bin, program));
  vi.stubEnv('PATH', bin);
}
beforeEach(() => installOnly('pnpm', 'yarn', 'corepack'));
afterEach(() => vi.unstubAllEnvs());

test.each([
  ['npm', { ...manifest(), 'package-lock.json': '{}' }, 'npm test', 'npm ci'],
  ['npm with no packages', manifest(), 'npm test', null],
  ['npm with no lockfile', manifest({ devDependencies: { a: '1' } }), 'npm test', 'npm install --no-package-lock'],
  ['pnpm', { ...manifest(), 'pnpm-lock.yaml': '' }, 'pnpm test', 'pnpm install --frozen-lockfile'],
  ['Yarn 1', { ...manifest(), 'yarn.lock': '' }, 'yarn test', 'yarn install --frozen-lockfile'],
  [
    'Yarn 4, with Yarn 1 installed',
    { ...manifest({ packageManager: 'yarn@4.4.1' }), 'yarn.lock': '', 'package-lock.json': '{}' },
    'corepack yarn test',
    'corepack yarn install --immutable',
  ],
  [
    'a monorepo with tests only in its packages',
    { 'package.json': '{"workspaces":["p/*"]}', 'p/a/package.json': manifest()['package.json'], 'pnpm-lock.yaml': '' },
    'pnpm --recursive --no-bail test',
    'pnpm install --frozen-lockfile',
  ],
  [
    'uv',
    { ...PYTEST, 'uv.lock': '', 'pyproject.toml': '[dependency-groups]\ntyping = ["pytest"]\ntests = ["pytest"]' },
    'uv run --no-sync python -m pytest',
    'uv sync --group tests',
  ],
  [
    'Poetry',
    { ...PYTEST, 'pyproject.toml': '[tool.poetry.group.test]\noptional = true\ndependencies.pytest = "*"' },
    '. .venv/bin/activate && python -m pytest',
    'poetry install --with test',
  ],
  [
    'pip, with an extra',
    { ...PYTEST, 'pyproject.toml': '[project.optional-dependencies]\ndocs = ["sphinx"]\ndev = ["pytest>=8"]' },
    '. .venv/bin/activate && python -m pytest',
    pip("-e '.[dev]' pytest"),
  ],
  [
    'pip, with requirements',
    { ...UNITTEST, 'requirements.txt': '', 'requirements-dev.txt': '', 'requirements-docs.txt': '' },
    '. .venv/bin/activate && python -m unittest discover -v -s tests',
    pip('-r requirements.txt -r requirements-dev.txt'),
  ],
  ['unittest alone', { ...UNITTEST, 'tests/__init__.py': '' }, 'python3 -m unittest discover -v', null],
  ['cargo', { 'Cargo.toml': '[package]\n[workspace]' }, 'cargo test --workspace', 'cargo fetch'],
  ['Go', { 'go.mod': '' }, 'go test ./...', 'go mod download'],
  ['Go, vendored', { 'go.mod': '', 'vendor/modules.txt': '' }, 'go test ./...', null],
  ['make', { Makefile: 'test := 1\nlint check: all\n' }, 'make check', null],
  ['make, with a folder named as the target', { makefile: 'test:\n', 'test/a.c': '' }, 'make -B test', null],
  ['make, with a phony target', { Makefile: '.PHONY: all \\\n test\ntest:\n', 'test/a.c': '' }, 'make test', null],
])('the first proposal for %s', (_, files, test, setup) => {
  expect(proposalsFor(files)[0]).toMatchObject({ test, setup, link: [] });
});

test.each([
  ['a placeholder script', { 'package.json': '{"scripts":{"test":"echo no test specified"}}' }],
  ['a broken manifest', { 'package.json': '{', 'pyproject.toml': '[' }],
  ['a Makefile with no such target', { Makefile: 'tests-slow:\n\ttest: x\n' }],
  ['CMake with no tests', { 'CMakeLists.txt': '# enable_testing()' }],
  ['Python with no tests', { 'pyproject.toml': '[project]', 'uv.lock': '' }],
])('nothing is proposed for %s', (_, files) => {
  expect(proposalsFor(files)).toEqual([]);
});

const TOX = `[testenv]
deps =
    pytest>=7  # runner

    # A comment
    py27: mock
    -r{toxinidir}/ci.txt
    $(reboot)
extras = cli, yaml
[testenv:docs]
deps = sphinx
`;

test.each([
  ['tox.ini', TOX],
  ['tox.ini', `\ufeff${TOX.replaceAll('\n', '\r\n')}`],
  ['tox.ini', TOX.replace('deps =', 'Deps:')],
  ['tox.toml', '[env_run_base]\ndeps = ["pytest>=7", "-r ci.txt"]\nextras = ["cli", "yaml"]'],
])('what %s installs for every environment is installed (%#)', (name, text) => {
  const [{ setup }] = proposalsFor({ ...PYTEST, 'setup.py': '', 'ci.txt': '', [name]: text });
  expect(setup).toBe(pip("-e '.[cli,yaml]' -r ci.txt 'pytest>=7' pytest"));
});

const ADD_PYTEST = ' && .venv/bin/python -m pip install pytest';

test.each([
  [UNITTEST, '', ''],
  [PYTEST, '', ADD_PYTEST],
  [PYTEST, '[tool.poetry]\nkeywords = ["pytest"]\n[tool.pytest.ini_options]', ADD_PYTEST],
  [PYTEST, '[tool.poetry.dev-dependencies]\npytest-cov = "*"', ''],
  [PYTEST, '[tool.poetry.group.dev.dependencies]\nPytest = "*"', ''],
  [PYTEST, '[project.optional-dependencies]\ntest = ["pytest>=8"]', ' --extras test'],
  [PYTEST, '[dependency-groups]\ndev = ["pytest"]\n[tool.poetry.group.dev]\noptional = true', ' --with dev'],
])('Poetry’s set-up installs what the tests need (%#)', (tests, text, rest) => {
  const [{ setup }] = proposalsFor({ ...tests, 'poetry.lock': '', 'pyproject.toml': text });
  expect(setup).toBe(`poetry install${rest}`);
});

test('Poetry installs the project, then only its dependencies, and then the environment is lent', () => {
  const files = { ...UNITTEST, 'poetry.lock': '', '.venv/pyvenv.cfg': '', 'src/sums.py': '' };
  expect(proposalsFor(files)).toMatchObject([
    { setup: 'poetry install', link: [] },
    { setup: 'poetry install --no-root', link: [], test: expect.stringContaining('&& PYTHONPATH="$PWD/src') },
    { setup: null, link: ['.venv'] },
  ]);
  const noPackage = proposalsFor({ ...files, 'pyproject.toml': '[tool.poetry]\npackage-mode = false' });
  expect(noPackage.map(({ setup }) => setup)).toEqual(['poetry install', null]);
});

test('pnpm is run through Corepack if it is not installed', () => {
  installOnly('corepack');
  expect(proposalsFor({ ...manifest(), 'pnpm-lock.yaml': '' })[0].test).toBe('corepack pnpm test');
});

test('installed packages are lent first, with those of a monorepo’s packages', () => {
  const files = { 'node_modules/a/package.json': '{}', 'p/b/package.json': '{}', 'p/b/node_modules/c/index.js': '' };
  expect(proposalsFor({ ...manifest({ workspaces: ['p/*'] }), ...files })).toMatchObject([
    { setup: null, link: ['node_modules', 'p/b/node_modules'] },
    { setup: 'npm install --no-package-lock', link: [] },
  ]);
});

test('nothing is lent that is a link, or that holds a copy of the author’s code', () => {
  const linked = folder(manifest());
  symlinkSync(folder(), join(linked, 'node_modules'));
  const copied = { ...manifest({ dependencies: { own: 'file:own' } }), 'yarn.lock': '', 'node_modules/own/a': '' };
  expect([...proposalsIn(linked), ...proposalsFor(copied)].flatMap(({ link }) => link)).toEqual([]);
});

test('a lent environment imports the checkout’s src before any installed copy', () => {
  const [first] = proposalsFor({ ...PYTEST, '.venv/pyvenv.cfg': '', 'src/sums/__init__.py': '' });
  expect(first).toMatchObject({ link: ['.venv'], test: expect.stringMatching(/^PYTHONPATH="\$PWD\/src/) });
});

test('a Makefile is the second choice, with the language’s set-up, and other languages are named', () => {
  const toolchains = detectToolchains(filesAt(folder({ 'go.mod': '', Makefile: 'test:\n', ...PYTEST })));
  expect(toolchains.map(({ name }) => name)).toEqual(['go', 'pip']);
  expect(toolchains[0].proposals[1]).toMatchObject({ test: 'make test', setup: 'go mod download', link: [] });
});

test.each([
  ['pyproject.toml', '[tool.setuptools.packages.find]\nwhere = ["code"]'],
  ['pyproject.toml', '[tool.setuptools]\npackage-dir = { "" = "./code" }'],
  ['pyproject.toml', '[tool.poetry]\npackages = [{ include = "sums", from = "code" }]'],
  ['setup.cfg', '[options]\r\npackage_dir =\r\n    = code\r\n'],
  ['setup.py', "setup(package_dir={\n  '': 'code'})"],
])('the source folder that %s declares comes before any installed copy (%#)', (name, text) => {
  const proposals = proposalsFor({ ...PYTEST, '.venv/pyvenv.cfg': '', 'code/sums.py': '', [name]: text });
  expect(proposals.at(-1).test).toMatch(/^PYTHONPATH="\$PWD\/code\$/);
});

test.each([
  ['.venv', {}],
  ['.venv', { 'uv.lock': '' }],
  ['venv', { 'venv/pyvenv.cfg': '' }],
])('make runs the programs of %s, and not the system’s (%#)', (environment, files) => {
  const proposals = proposalsFor({ ...PYTEST, Makefile: 'test:\n', ...files });
  expect(proposals.at(-1).test).toBe(`PATH="$PWD"/${environment}/bin:"$PATH" make test`);
});

test('the package at the top of a cargo workspace is the second choice', () => {
  const testsFor = (manifest) => proposalsFor({ 'Cargo.toml': manifest }).map(({ test }) => test);
  expect(testsFor('[package]\n[workspace]')).toEqual(['cargo test --workspace', 'cargo test']);
  expect(testsFor('[workspace]')).toEqual(['cargo test --workspace']);
});
