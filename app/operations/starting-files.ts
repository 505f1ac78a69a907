import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { stringify } from 'yaml';
import { z } from 'zod';
import { STARTER } from '../../constitution/starter.js';
import { codeOf, StewardError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { liesWithin } from '../../core/paths.js';
import { readText } from '../../core/text/text.js';
import { CONFIG_FILE, CONSTITUTION_FILE } from '../../core/workspace.js';
import { defaultSources } from '../../registry/sources/list.js';
import { readMarkdown } from '../../registry/sources/markdown.js';

/** What a workspace's own files say about how to look after it. */
export interface Survey {
  sources: string[];
  /** Notes with open boxes that did not make the list. */
  notesLeftOut: number;
  test: string | null;
  setup: string | null;
  /** Installed dependencies that a checkout can borrow. */
  link: string[];
}

/** The seats that `init` can offer. A budget in tokens needs no price, and these allow a few pieces of work a night. */
export const STARTER_SEATS = {
  anthropic: {
    provider: 'anthropic',
    model: 'claude-opus-5',
    keyEnv: 'ANTHROPIC_API_KEY',
    budgets: [{ tokens: 300_000, per: 'day' }],
  },
  openai: { provider: 'openai', model: 'gpt-5', keyEnv: 'OPENAI_API_KEY', budgets: [{ tokens: 300_000, per: 'day' }] },
  'claude-code': {
    provider: 'claude-code',
    model: 'claude-opus-5',
    home: '~/.claude-night',
    stopAt: 60,
    budgets: [{ tokens: 1_000_000, per: 'day' }],
  },
  ollama: {
    provider: 'openai',
    model: 'qwen3',
    baseUrl: 'http://127.0.0.1:11434/v1',
    budgets: [{ tokens: 5_000_000, per: 'day' }],
  },
};
export type StarterSeat = (typeof STARTER_SEATS)[keyof typeof STARTER_SEATS];

const MOST_NOTES = 12;

const LOCKFILES = [
  { file: 'pnpm-lock.yaml', setup: 'pnpm install --frozen-lockfile', test: 'pnpm test' },
  { file: 'yarn.lock', setup: 'yarn install --frozen-lockfile', test: 'yarn test' },
  { file: 'package-lock.json', setup: 'npm ci', test: 'npm test' },
];

const TEST_COMMANDS = [
  { file: 'Makefile', holds: /^test:/m, test: 'make test' },
  { file: 'Cargo.toml', holds: /^/, test: 'cargo test' },
  { file: 'go.mod', holds: /^/, test: 'go test ./...' },
  { file: 'pytest.ini', holds: /^/, test: 'python3 -m pytest' },
  { file: 'pyproject.toml', holds: /pytest/, test: 'python3 -m pytest' },
];

const Manifest = z.object({
  scripts: z.object({ test: z.string().refine((run) => !run.includes('no test specified')) }),
});

export function survey(root: string, zone: string, now: number): Survey {
  const read = (file: string): string | null =>
    existsSync(join(root, file)) ? readText(join(root, file), file, LIMITS.configBytes, 'usage') : null;
  const lockfile = LOCKFILES.find(({ file }) => existsSync(join(root, file)));
  const other = TEST_COMMANDS.find(({ file, holds }) => existsSync(join(root, file)) && holds.test(read(file) ?? ''));
  const link = ['node_modules'].filter((folder) => existsSync(join(root, folder)));
  const trackers = defaultSources(root).map(({ path }) => path);
  const notes = notesWithOpenBoxes(root, zone, now).filter(
    (path) => !trackers.some((tracker) => liesWithin(join(root, tracker), join(root, path))),
  );
  return {
    sources: [...trackers, ...notes.slice(0, MOST_NOTES)],
    notesLeftOut: Math.max(0, notes.length - MOST_NOTES),
    test: hasTestScript(read('package.json')) ? (lockfile?.test ?? 'npm test') : (other?.test ?? null),
    setup: link.length > 0 ? null : (lockfile?.setup ?? null),
    link,
  };
}

function hasTestScript(manifest: string | null): boolean {
  try {
    return Manifest.safeParse(JSON.parse(manifest ?? 'null')).success;
  } catch {
    return false;
  }
}

function notesWithOpenBoxes(root: string, zone: string, now: number): string[] {
  const ignore = ['**/{node_modules,vendor,dist,build,target}/**', '**/*template*', '**/contributing.md'];
  return globSync('**/*.{md,markdown}', { cwd: root, deep: 3, ignore, caseSensitiveMatch: false })
    .sort()
    .filter((path) => {
      try {
        const { rows } = readMarkdown(readText(join(root, path), path, LIMITS.editedBytes, 'bad-source'), {
          file: path,
          zone,
          now,
        });
        return rows.some(({ state }) => state === 'open');
      } catch (error) {
        // A note that cannot be read is not proposed. Listing it by hand gets the reason.
        if (error instanceof StewardError) return false;
        throw error;
      }
    });
}

function configText({ sources, test, setup, link }: Survey, zone: string, seat: StarterSeat | null): string {
  const part = (comment: string, value: object, found: boolean): string =>
    `# ${comment}\n${stringify(value, { lineWidth: 0 }).replace(/^(?=.)/gm, found ? '' : '# ')}`;
  return [
    part('Every key is optional.', { timezone: zone }, true),
    part(
      'Where your work is listed: a file, a folder or a glob.',
      { sources: (sources.length > 0 ? sources : ['TODO.md']).map((path) => ({ path })) },
      sources.length > 0,
    ),
    part(
      'Commands that show whether work is good. Use one with --check NAME.',
      { checks: { test: test ?? 'make test' } },
      test !== null,
    ),
    part(
      'A model for briefs, and for items tagged #steward. With no seat, none is called.',
      { seats: { main: seat ?? STARTER_SEATS.anthropic } },
      seat !== null,
    ),
    ...(link.length > 0
      ? [part('Work runs in a fresh checkout. It may read these from the workspace.', { checkout: { link } }, true)]
      : []),
    ...(setup ? [part('Work runs in a fresh checkout. This prepares each one.', { checkout: { setup } }, true)] : []),
  ].join('\n');
}

/** Writes the two starting files. One that is already there is left alone. */
export function writeStartingFiles(
  root: string,
  found: Survey,
  zone: string,
  seat: StarterSeat | null,
): { written: string[]; kept: string[] } {
  const result: { written: string[]; kept: string[] } = { written: [], kept: [] };
  for (const [name, text] of [
    [CONFIG_FILE, configText(found, zone, seat)] as const,
    [CONSTITUTION_FILE, STARTER] as const,
  ]) {
    try {
      writeFileSync(join(root, name), text, { flag: 'wx' });
      result.written.push(name);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
      result.kept.push(name);
    }
  }
  return result;
}
