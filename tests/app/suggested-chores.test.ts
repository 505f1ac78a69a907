import { expect, test } from 'vitest';
import { detectSettings, writeStartingFiles } from '../../app/operations/starting-files.js';
import { loadConfig } from '../../core/config/load.js';
import { folder, read, repository, write } from '../support/files.js';

const manifest = (keys) => ({ 'package.json': JSON.stringify({ scripts: { test: 'node --test' }, ...keys }) });
const PRETTIER = { devDependencies: { prettier: '3' } };
const NPM = { 'package-lock.json': '{}' };
const commandsFor = (root) => detectSettings(root, 'UTC', 0).chores.map(({ run }) => run);

test.each([
  ['no lockfile', manifest(), []],
  ['a formatter that is only installed', { ...NPM, ...manifest(PRETTIER) }, ['npm update']],
  [
    'a formatter with settings',
    { ...NPM, ...manifest(PRETTIER), '.prettierrc': '{}' },
    ['npm update', "npx --no-install prettier --write . '!steward.yaml' '!constitution.md'"],
  ],
  [
    'a script that formats',
    { 'pnpm-lock.yaml': '', ...manifest({ ...PRETTIER, scripts: { format: 'prettier --write src' } }) },
    ['pnpm update', 'pnpm run format'],
  ],
  [
    'Biome as a linter only',
    {
      'yarn.lock': '',
      ...manifest({ devDependencies: { '@biomejs/biome': '2' } }),
      'biome.json': '{"formatter":{"enabled":false}}',
    },
    ['yarn upgrade'],
  ],
  ['Yarn 2', { 'yarn.lock': '__metadata:\n' }, ["yarn up -R '*' '@*/*'"]],
  ['Ruff as a linter only', { 'uv.lock': 'name = "ruff"', 'pyproject.toml': '[tool.ruff]' }, ['uv lock --upgrade']],
  [
    'Ruff as a formatter',
    { 'uv.lock': 'name = "ruff"', '.pre-commit-config.yaml': '- id: ruff-format' },
    ['uv lock --upgrade', 'uv run --locked ruff format'],
  ],
  [
    'Rust',
    { 'Cargo.toml': '', 'Cargo.lock': '', '.github/workflows/ci.yml': 'run: cargo fmt --check' },
    ['cargo update', 'cargo fmt --all'],
  ],
  ['Go', { 'go.mod': '', 'go.sum': '' }, ['go get -u -t ./... && go mod tidy', 'go fmt ./...']],
])('the chores for a project with %s', (_, files, commands) => {
  expect(commandsFor(repository(files))).toEqual(commands);
});

test('no chore is suggested without git', () => {
  expect(commandsFor(folder(NPM))).toEqual([]);
});

test('the suggestions are off until they are uncommented, and name their grants', () => {
  const root = repository({ ...NPM, ...manifest(PRETTIER), '.prettierrc': '{}' });
  writeStartingFiles(root, detectSettings(root, 'UTC', 0), 'UTC', null);
  const text = read(root, 'steward.yaml');
  expect(loadConfig(root).jobs).toEqual({});
  expect(text).toContain('"allow: [network]" and "jobs: [update-npm]"');

  write(root, { 'steward.yaml': text.replace(/^# jobs:[\s\S]*/m, (jobs) => jobs.replace(/^# /gm, '')) });
  expect(loadConfig(root).jobs).toMatchObject({
    'update-npm': { kind: 'change', checks: ['test'], effects: ['network'] },
    'format-prettier': { kind: 'change', checks: ['test'], effects: [] },
  });
});
