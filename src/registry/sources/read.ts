import { existsSync, statSync } from 'node:fs';
import { extname, relative, resolve } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { StewardError } from '../../core/errors.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import { fullPath, liesWithin } from '../../core/paths.js';
import type { Source, SourceFormat } from '../../core/records/item.js';
import { readText } from '../../core/text.js';
import { figure } from '../../core/words.js';
import { readBeads } from './beads.js';
import { readMarkdown } from './markdown.js';
import type { Reader, Reading, Row } from './row.js';

const FORMATS: Record<SourceFormat, { read: Reader; inFolder: string }> = {
  markdown: { read: readMarkdown, inFolder: '**/*.{md,markdown}' },
  beads: { read: readBeads, inFolder: '{.beads/,}{issues,beads}.jsonl' },
};

/** How Steward names a path: from the workspace when it is inside, else in full. */
export function sourcePath(root: string, path: string): string {
  const full = fullPath(root, path);
  return liesWithin(root, full) ? relative(root, full) || '.' : full;
}

/** The format that a path's name tells, if any. */
export function formatOf(root: string, path: string): SourceFormat | null {
  const extension = extname(path).toLowerCase();
  if (['.jsonl', '.ndjson'].includes(extension) || path.endsWith('.beads')) return 'beads';
  if (['.md', '.markdown'].includes(extension)) return 'markdown';
  const stats = statSync(resolve(root, path), { throwIfNoEntry: false });
  return stats?.isDirectory() || (!stats && isDynamicPattern(path)) ? 'markdown' : null;
}

/** The files of a source. A path that names one file gives that file, whether or not it is there. */
export function filesOf(root: string, { path, format }: Pick<Source, 'path' | 'format'>): string[] {
  const full = resolve(root, path);
  const isFolder = statSync(full, { throwIfNoEntry: false })?.isDirectory() ?? false;
  if (!isFolder && (existsSync(full) || !isDynamicPattern(path))) return [path];
  return globSync(isFolder ? FORMATS[format].inFolder : path, {
    cwd: isFolder ? full : root,
    absolute: true,
    caseSensitiveMatch: false,
    ignore: ['**/node_modules/**'],
  })
    .map((file) => sourcePath(root, file))
    .sort();
}

/** Reads all of a source, or throws and says where. */
export function readSource(root: string, source: Source, zone: string, now: number): Reading {
  const files = filesOf(root, source);
  if (files.length === 0) throw new StewardError('bad-source', `${source.path}: it holds no ${source.format} file.`);
  const sizes = files.map((file) => statSync(resolve(root, file), { throwIfNoEntry: false })?.size ?? 0);
  checkSize(
    source.path,
    sizes.reduce((sum, size) => sum + size),
    LIMITS.sourceBytes,
  );

  const rows: Row[] = [];
  const deleted: string[] = [];
  let skipped = 0;
  for (const file of files) {
    const text = readText(resolve(root, file), file, LIMITS.sourceBytes, 'bad-source');
    const reading = FORMATS[source.format].read(text, { file, zone, now });
    for (const row of reading.rows) rows.push(row);
    for (const ref of reading.deleted ?? []) deleted.push(ref);
    skipped += reading.skipped;
    if (rows.length > LIMITS.sourceItems) {
      throw new StewardError(
        'too-large',
        `${source.path} holds more than the limit of ${figure(LIMITS.sourceItems)} items.`,
      );
    }
  }
  return { rows, skipped, deleted };
}
