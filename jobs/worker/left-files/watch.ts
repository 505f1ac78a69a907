import { join } from 'node:path';
import { liesWithin } from '../../../core/paths.js';
import { isHiddenInHome } from '../../../core/records/left-files.js';
import type { ReceiptOf } from '../../../core/records/receipt.js';
import { globMatcher } from '../../../core/text/globs.js';
import type { ScratchFolder } from '../scratch-folders.js';
import { adviceFor } from './advice.js';
import { findFiles, type LeftFile, nameOf } from './find.js';
import { keepFiles } from './keep.js';

const PATHS_RECORDED = 20;

/** Keeps the files that were left since the watch began. Returns their receipt, or none if there are no such files. */
export type KeepLeftFiles = () => Promise<ReceiptOf<'left'>[]>;

/** Watches for the files that a command leaves in its scratch folders. Those that a set-up has left there do not count. */
export async function watchLeftFiles(
  folders: readonly ScratchFolder[],
  discards: readonly string[],
  keepIn: string,
): Promise<KeepLeftFiles> {
  const before = new Map((await findInAll(folders)).map((file) => [nameOf(file), file.changedAt]));
  return async () => {
    const changed = (await findInAll(folders)).filter((file) => before.get(nameOf(file)) !== file.changedAt);
    return keepLeftFiles(changed, discards, keepIn, []);
  };
}

export async function findInAll(folders: readonly ScratchFolder[]): Promise<LeftFile[]> {
  return (await Promise.all(folders.map(findFiles))).flat();
}

/** Files that match `discards` do not count. `writable` are the real paths that the command may write. */
export async function keepLeftFiles(
  found: readonly LeftFile[],
  discards: readonly string[],
  keepIn: string,
  writable: readonly string[],
): Promise<ReceiptOf<'left'>[]> {
  const matches = globMatcher(discards.map(asRelativeName));
  const files = found.filter((file) => !matches(asRelativeName(nameOf(file))));
  if (files.length === 0) return [];
  const isWritable = ({ folder }: LeftFile, path: string): boolean =>
    writable.some((outer) => liesWithin(outer, join(folder.real, path)));
  return [
    {
      type: 'left',
      paths: hiddenLast(files.map(nameOf)).slice(0, PATHS_RECORDED),
      count: files.length,
      bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
      ...adviceFor(files, isWritable),
      kept: await keepFiles(files, keepIn),
    },
  ];
}

function hiddenLast(names: readonly string[]): string[] {
  return [...names.filter((name) => !isHiddenInHome(name)), ...names.filter(isHiddenInHome)];
}

/** To the author, $TMPDIR and /tmp are one place. */
function asRelativeName(name: string): string {
  return name.replace(/^\$TMPDIR/, '/tmp').replace(/^\//, '');
}
