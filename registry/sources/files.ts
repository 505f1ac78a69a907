import { closeSync, existsSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { LIMITS } from '../../core/limits.js';
import { fullPath, liesWithin, nearestFolderWith } from '../../core/paths.js';
import type { Source, SourceFormat } from '../../core/records/item.js';
import { otherWorkspaceFolders } from '../../core/workspaces/off-limits.js';
import { FORMATS } from './formats.js';

/** How Steward names a path: from the workspace when it is inside, else in full. */
export function sourcePath(root: string, path: string): string {
  const full = fullPath(root, path);
  return liesWithin(root, full) ? relative(root, full) || '.' : full;
}

const BY_EXTENSION = new Map<string, SourceFormat>([
  ['.md', 'markdown'],
  ['.markdown', 'markdown'],
  ['.txt', 'todotxt'],
  ['.jsonl', 'beads'],
  ['.ndjson', 'beads'],
  ['.json', 'github'],
  ['.csv', 'csv'],
  ['.tsv', 'csv'],
]);

/** The file that makes a folder a Logseq graph, and where a graph keeps old copies of its pages. */
export const LOGSEQ_CONFIG = 'logseq/config.edn';
export const LOGSEQ_COPIES = '**/logseq/{bak,version-files}/**';

/** The format that a path's name and place imply, if any. A .txt file with checkboxes is read as Markdown. */
export function formatOf(root: string, path: string): SourceFormat | null {
  const full = resolve(root, path);
  const stats = statSync(full, { throwIfNoEntry: false });
  if (path.endsWith('.beads')) return 'beads';
  if (/(^|\/)\.taskmaster(\/tasks(\/tasks\.json)?)?$/.test(full)) return 'taskmaster';
  if (stats?.isDirectory()) {
    if (/\/\.kiro(\/specs(\/.+)?)?$/.test(full)) return 'kiro';
    return isBacklog(full) ? 'backlog' : markdownAt(full);
  }
  const byExtension = BY_EXTENSION.get(extname(path).toLowerCase());
  if (byExtension === 'markdown') return markdownAt(dirname(full));
  if (byExtension === 'github' && stats?.isFile() && isTaskMasterFile(full)) return 'taskmaster';
  const isSmallTextFile = byExtension === 'todotxt' && stats?.isFile() && stats.size <= LIMITS.configBytes;
  if (isSmallTextFile && /^[^\S\r\n\u2028\u2029]*[-*+] ?\[.?\]/m.test(readFileSync(full, 'utf8'))) return 'markdown';
  return byExtension ?? (!stats && isDynamicPattern(path) ? 'markdown' : null);
}

function markdownAt(folder: string): SourceFormat {
  return nearestFolderWith(folder, [LOGSEQ_CONFIG]) ? 'logseq' : 'markdown';
}

/** Task Master's file is one object, with a list of `tasks` near its start. GitHub's issues have no such key. */
function isTaskMasterFile(path: string): boolean {
  const start = Buffer.alloc(16 * 1024);
  try {
    const file = openSync(path, 'r');
    readSync(file, start);
    closeSync(file);
  } catch {
    // Reading the source says what is wrong with it.
    return false;
  }
  return /^\s*\{(?:(?!"number")[\s\S])*?"tasks"\s*:\s*\[/.test(start.toString());
}

/** A Backlog.md folder, or the folder of tasks in one. */
export function isBacklog(folder: string): boolean {
  const top = /^(tasks|completed)$/.test(basename(folder)) ? dirname(folder) : folder;
  const has = (name: string): boolean => existsSync(join(top, name));
  const [first] = globSync('{tasks,completed}/*-[0-9]*.md', { cwd: top, absolute: true });
  return (
    (['config.yml', 'config.yaml', '../backlog.config.yml'].some(has) && (has('tasks') || has('completed'))) ||
    (first !== undefined && /^[^\S\r\n\u2028\u2029]*---[\s\S]{0,300}^id:/im.test(readFileSync(first, 'utf8')))
  );
}

/**
 * The files of a source. A path that names one file gives that file, even if it does not exist. A todo.txt that Steward
 * found by default also gives its archive, done.txt.
 */
export function filesOf(root: string, { path, format, isCommand, origin }: Source): string[] {
  if (origin === 'default' && format === 'todotxt')
    return [path, ...globSync('done.txt', { cwd: root, caseSensitiveMatch: false })];
  const full = resolve(root, path);
  const isFolder = !isCommand && (statSync(full, { throwIfNoEntry: false })?.isDirectory() ?? false);
  if (!isFolder && (isCommand || existsSync(full) || !isDynamicPattern(path))) return [path];
  // A source that names a folder within another workspace reads it. One that merely passes over it does not.
  const others = otherWorkspaceFolders(root).filter((other) => !liesWithin(other, full));
  return globSync(isFolder ? FORMATS[format].folderGlob : path, {
    cwd: isFolder ? full : root,
    absolute: true,
    caseSensitiveMatch: false,
    ignore: ['**/node_modules/**', LOGSEQ_COPIES],
  })
    .filter((file) => !others.some((other) => liesWithin(other, file)))
    .map((file) => sourcePath(root, file))
    .sort();
}
