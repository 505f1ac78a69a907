import { existsSync, realpathSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import type { Config } from '../../core/config/schema.js';
import { messageOf, StewardError } from '../../core/errors.js';
import { tryGit } from '../../core/git/git.js';
import { LIMITS } from '../../core/limits.js';
import { isInside } from '../../core/paths.js';
import type { Ruling } from '../../core/records/ruling.js';
import { WARRANT_WORDS } from '../../core/records/ruling.js';
import { anyDepthMatcher } from '../../core/text/globs.js';
import { readText, splitLines } from '../../core/text/text.js';
import { count, listOf, someOf } from '../../core/text/words.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import { rulingsByRelevance } from '../../decisions/rules-for-prompt.js';
import { searchItems } from '../../registry/search-items.js';
import { openItemsMentioning } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';

const SECTIONS = ['instructions', 'ruling', 'check', 'git', 'item'] as const;
const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md'];
const MAX_ITEMS = 200;
const MAX_GIT_LINES = 30;
const DEFAULT_CONTEXT_BYTES = 24_000;

/** One entry of a context. `source` says where it comes from, and where to find it if it was left out. */
export interface ContextEntry {
  kind: (typeof SECTIONS)[number];
  id: string;
  source: string;
  excerpt: string;
}

export interface PathContext {
  path: string;
  bytes: number;
  limit: number;
  /** How many entries of each kind were found. */
  searched: Record<string, number>;
  hits: ContextEntry[];
  leftOut: { kind: ContextEntry['kind']; count: number; bytes: number | null; see: string }[];
}

interface Section {
  entries: ContextEntry[];
  /** How many more entries exist that were not loaded. */
  notLoaded?: number;
  see: string;
}

/**
 * Collects what is relevant to a path, within `limit` bytes. An entry is included whole or left out. Each section first
 * gets an equal share of the limit, and then the sections fill the remaining space.
 */
export async function contextFor(
  session: Session,
  absolutePath: string,
  limit = DEFAULT_CONTEXT_BYTES,
): Promise<PathContext> {
  const { store, config, workspace } = session.read();
  const { root } = workspace;
  if (!isInside(root, absolutePath))
    throw new StewardError('usage', `${absolutePath} is outside the workspace, ${root}.`);
  const path = relative(root, existsSync(absolutePath) ? realpathSync(absolutePath) : absolutePath) || '.';
  const sections: Record<ContextEntry['kind'], Section> = {
    instructions: instructionsFor(root, path),
    ruling: rulingsFor(store, path),
    check: checksIn(config),
    git: await gitStateOf(root, path),
    item: itemsAbout(store, path),
  };

  const sizeOf = ({ id, source, excerpt }: ContextEntry): number => Buffer.byteLength(id + source + excerpt) + 8;
  const included = new Set<ContextEntry>();
  let bytes = 0;
  for (const share of [limit / SECTIONS.length, limit]) {
    for (const kind of SECTIONS) {
      const end = Math.min(limit, bytes + share);
      for (const entry of sections[kind].entries) {
        if (included.has(entry) || bytes + sizeOf(entry) > end) continue;
        included.add(entry);
        bytes += sizeOf(entry);
      }
    }
  }
  return {
    path,
    bytes,
    limit,
    searched: Object.fromEntries(
      SECTIONS.map((kind) => [kind, sections[kind].entries.length + (sections[kind].notLoaded ?? 0)]),
    ),
    hits: SECTIONS.flatMap((kind) => sections[kind].entries.filter((entry) => included.has(entry))),
    leftOut: SECTIONS.flatMap((kind) => {
      const { entries, notLoaded = 0, see } = sections[kind];
      const omitted = entries.filter((entry) => !included.has(entry));
      const size = notLoaded > 0 ? null : omitted.reduce((sum, entry) => sum + sizeOf(entry), 0);
      return omitted.length + notLoaded > 0 ? { kind, count: omitted.length + notLoaded, bytes: size, see } : [];
    }),
  };
}

/** The instruction files from the path up to the root, the nearest first. */
function instructionsFor(root: string, path: string): Section {
  const segments = path === '.' ? [] : path.split('/');
  const folders = [...segments.map((_, depth) => segments.slice(0, segments.length - depth).join('/')), '.'];
  const names = folders
    .flatMap((folder) => INSTRUCTION_FILES.map((name) => posix.join(folder, name)))
    .filter((name) => existsSync(join(root, name)) && isInside(root, name));
  const distinct = names.filter(
    (name, index) =>
      names.findIndex((other) => realpathSync(join(root, other)) === realpathSync(join(root, name))) === index,
  );
  const entries = distinct.map((name): ContextEntry => {
    const entry = { kind: 'instructions', id: name, source: 'the working tree' } as const;
    try {
      return { ...entry, excerpt: readText(join(root, name), name, LIMITS.editedBytes, 'bad-file').trim() };
    } catch (error) {
      return { ...entry, source: 'not read', excerpt: messageOf(error) };
    }
  });
  return { entries, see: listOf(distinct) };
}

function rulingsFor(store: Store, path: string): Section {
  const forbidsHere = ({ probe }: Ruling): boolean =>
    Boolean(probe?.forbid && anyDepthMatcher(probe.forbid.globs)(path));
  const priority = (ruling: Ruling): number => (ruling.pinned || forbidsHere(ruling) ? 1 : 0);
  const entries = rulingsByRelevance(store, { items: [], text: path })
    .sort((a, b) => priority(b) - priority(a))
    .map(({ id, text, warrant, pinned, items, probe }): ContextEntry => {
      const source = [WARRANT_WORDS[warrant], pinned && 'pinned', items.length > 0 && `about ${someOf(items, 3)}`];
      const forbids = probe?.forbid ? `\nIt forbids ${probe.forbid.pattern} in ${listOf(probe.forbid.globs)}.` : '';
      return { kind: 'ruling', id, source: source.filter(Boolean).join(', '), excerpt: text + forbids };
    });
  return { entries, see: 'steward ruling list' };
}

function checksIn({ checks }: Config): Section {
  const entries = Object.entries(checks).map(
    ([id, { run }]): ContextEntry => ({ kind: 'check', id, source: CONFIG_FILE, excerpt: run }),
  );
  return { entries, see: CONFIG_FILE };
}

async function gitStateOf(root: string, path: string): Promise<Section> {
  const pathspec = ['--', `:(literal)${path}`];
  const gitArgs = {
    status: ['--no-optional-locks', 'status', '--short', '--branch', ...pathspec],
    log: ['log', '-8', '--date=short', '--format=%h %ad %s', ...pathspec],
    unmerged: ['log', '-8', '--branches=steward/*', '--not', 'HEAD', '--source', '--format=%h %S %s', ...pathspec],
  };
  const sources = { status: 'git status', log: 'git log, the last 8', unmerged: 'steward/* branches, the last 8' };
  const entries: ContextEntry[] = [];
  for (const id of ['status', 'log', 'unmerged'] as const) {
    const lines = splitLines((await tryGit(root, gitArgs[id])) ?? '').filter(Boolean);
    const more = lines.length > MAX_GIT_LINES ? [`[${count(lines.length - MAX_GIT_LINES, 'more line')}]`] : [];
    if (lines.length > 0)
      entries.push({
        kind: 'git',
        id,
        source: sources[id],
        excerpt: [...lines.slice(0, MAX_GIT_LINES), ...more].join('\n'),
      });
  }
  return { entries, see: 'git status and git log' };
}

/** The open items that name the path or are listed under it. For the whole workspace, all of them. */
function itemsAbout(store: Store, path: string): Section {
  const { items, total } =
    path === '.' ? searchItems(store, '', 'open', MAX_ITEMS, 0) : openItemsMentioning(store, path, MAX_ITEMS);
  const entries = items.map(({ id, ref, title, file, line }): ContextEntry => {
    return {
      kind: 'item',
      id,
      source: file ? `${file}${line ? `:${line}` : ''}` : 'the registry',
      excerpt: ref ? `${ref}: ${title}` : title,
    };
  });
  return { entries, notLoaded: total - items.length, see: 'steward item list' };
}
