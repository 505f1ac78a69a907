import { existsSync, realpathSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import type { Config } from '../../core/config/schema.js';
import { messageOf, StewardError } from '../../core/errors.js';
import { askGit } from '../../core/git/git.js';
import { LIMITS } from '../../core/limits.js';
import { isInside } from '../../core/paths.js';
import type { Ruling } from '../../core/records/ruling.js';
import { WARRANT_WORDS } from '../../core/records/ruling.js';
import { anyDepth } from '../../core/text/globs.js';
import { readText, splitLines } from '../../core/text/text.js';
import { count, listOf, someOf } from '../../core/text/words.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import { rulingsByBearing } from '../../decisions/rules-for-prompt.js';
import { openItemsNaming, searchItems } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';

const PARTS = ['instructions', 'ruling', 'check', 'git', 'item'] as const;
const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md'];
const MOST_ITEMS = 200;
const MOST_LINES = 30;
const USUAL_CONTEXT_BYTES = 24_000;

/** One whole piece of a context. `source` says where it is from, and where to get it if it was left out. */
export interface Piece {
  kind: (typeof PARTS)[number];
  id: string;
  source: string;
  excerpt: string;
}

export interface Context {
  path: string;
  bytes: number;
  limit: number;
  /** How many pieces of each kind there were. */
  searched: Record<string, number>;
  hits: Piece[];
  leftOut: { kind: Piece['kind']; count: number; bytes: number | null; see: string }[];
}

interface Part {
  pieces: Piece[];
  /** Those that were not even gathered. */
  beyond?: number;
  see: string;
}

/** What bears on a path, within `limit` bytes. A piece is given whole or left out, and every part has its turn before any has more than its share. */
export async function contextFor(session: Session, full: string, limit = USUAL_CONTEXT_BYTES): Promise<Context> {
  const { store, config, workspace } = session.read();
  const { root } = workspace;
  if (!isInside(root, full)) throw new StewardError('usage', `${full} is outside the workspace, ${root}.`);
  const path = relative(root, existsSync(full) ? realpathSync(full) : full) || '.';
  const parts: Record<Piece['kind'], Part> = {
    instructions: instructionsFor(root, path),
    ruling: rulingsFor(store, path),
    check: checksIn(config),
    git: await gitStateOf(root, path),
    item: itemsAbout(store, path),
  };

  const sizeOf = ({ id, source, excerpt }: Piece): number => Buffer.byteLength(id + source + excerpt) + 8;
  const taken = new Set<Piece>();
  let bytes = 0;
  for (const share of [limit / PARTS.length, limit]) {
    for (const kind of PARTS) {
      const end = Math.min(limit, bytes + share);
      for (const piece of parts[kind].pieces) {
        if (taken.has(piece) || bytes + sizeOf(piece) > end) continue;
        taken.add(piece);
        bytes += sizeOf(piece);
      }
    }
  }
  return {
    path,
    bytes,
    limit,
    searched: Object.fromEntries(PARTS.map((kind) => [kind, parts[kind].pieces.length + (parts[kind].beyond ?? 0)])),
    hits: PARTS.flatMap((kind) => parts[kind].pieces.filter((piece) => taken.has(piece))),
    leftOut: PARTS.flatMap((kind) => {
      const { pieces, beyond = 0, see } = parts[kind];
      const left = pieces.filter((piece) => !taken.has(piece));
      const size = beyond > 0 ? null : left.reduce((sum, piece) => sum + sizeOf(piece), 0);
      return left.length + beyond > 0 ? { kind, count: left.length + beyond, bytes: size, see } : [];
    }),
  };
}

/** The nearest first. */
function instructionsFor(root: string, path: string): Part {
  const steps = path === '.' ? [] : path.split('/');
  const folders = [...steps.map((_, depth) => steps.slice(0, steps.length - depth).join('/')), '.'];
  const names = folders
    .flatMap((folder) => INSTRUCTION_FILES.map((name) => posix.join(folder, name)))
    .filter((name) => existsSync(join(root, name)) && isInside(root, name));
  const distinct = names.filter(
    (name, index) =>
      names.findIndex((other) => realpathSync(join(root, other)) === realpathSync(join(root, name))) === index,
  );
  const pieces = distinct.map((name): Piece => {
    const piece = { kind: 'instructions', id: name, source: 'the working tree' } as const;
    try {
      return { ...piece, excerpt: readText(join(root, name), name, LIMITS.editedBytes, 'bad-file').trim() };
    } catch (error) {
      return { ...piece, source: 'not read', excerpt: messageOf(error) };
    }
  });
  return { pieces, see: listOf(distinct) };
}

function rulingsFor(store: Store, path: string): Part {
  const forbidsHere = ({ probe }: Ruling): boolean => Boolean(probe?.forbid && anyDepth(probe.forbid.globs)(path));
  const pieces = rulingsByBearing(store, { items: [], text: path })
    .sort((a, b) => Number(b.pinned || forbidsHere(b)) - Number(a.pinned || forbidsHere(a)))
    .map(({ id, text, warrant, pinned, items, probe }): Piece => {
      const source = [WARRANT_WORDS[warrant], pinned && 'pinned', items.length > 0 && `about ${someOf(items, 3)}`];
      const forbids = probe?.forbid ? `\nIt forbids ${probe.forbid.pattern} in ${listOf(probe.forbid.globs)}.` : '';
      return { kind: 'ruling', id, source: source.filter(Boolean).join(', '), excerpt: text + forbids };
    });
  return { pieces, see: 'steward ruling list' };
}

function checksIn({ checks }: Config): Part {
  const pieces = Object.entries(checks).map(
    ([id, { run }]): Piece => ({ kind: 'check', id, source: CONFIG_FILE, excerpt: run }),
  );
  return { pieces, see: CONFIG_FILE };
}

async function gitStateOf(root: string, path: string): Promise<Part> {
  const within = ['--', `:(literal)${path}`];
  const questions = {
    status: ['--no-optional-locks', 'status', '--short', '--branch', ...within],
    log: ['log', '-8', '--date=short', '--format=%h %ad %s', ...within],
    unmerged: ['log', '-8', '--branches=steward/*', '--not', 'HEAD', '--source', '--format=%h %S %s', ...within],
  };
  const sources = { status: 'git status', log: 'git log, the last 8', unmerged: 'steward/* branches, the last 8' };
  const pieces: Piece[] = [];
  for (const id of ['status', 'log', 'unmerged'] as const) {
    const lines = splitLines((await askGit(root, questions[id])) ?? '').filter(Boolean);
    const more = lines.length > MOST_LINES ? [`[${count(lines.length - MOST_LINES, 'more line')}]`] : [];
    if (lines.length > 0)
      pieces.push({
        kind: 'git',
        id,
        source: sources[id],
        excerpt: [...lines.slice(0, MOST_LINES), ...more].join('\n'),
      });
  }
  return { pieces, see: 'git status and git log' };
}

/** The open items that name the path or are listed under it. For the whole workspace, all of them. */
function itemsAbout(store: Store, path: string): Part {
  const { items, total } =
    path === '.' ? searchItems(store, '', 'open', MOST_ITEMS, 0) : openItemsNaming(store, path, MOST_ITEMS);
  const pieces = items.map(({ id, ref, title, file, line }): Piece => {
    return {
      kind: 'item',
      id,
      source: file ? `${file}${line ? `:${line}` : ''}` : 'the registry',
      excerpt: ref ? `${ref}: ${title}` : title,
    };
  });
  return { pieces, beyond: total - items.length, see: 'steward item list' };
}
