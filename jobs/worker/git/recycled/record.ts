/**
 * What a tree held before any command ran in it. The record is kept only in memory, where no command can reach it.
 *
 * It relies on the change time (ctime), which the kernel sets at every change to a file's content, mode, owner, links,
 * extended attributes or other times, and to a folder's entries. No command can set it back.
 */

import { lstatSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { SECOND } from '../../../../core/time/duration.js';
import type { FileTimes } from './file-times.js';

export type Stamp = Pick<Stats, 'ino' | 'ctimeMs' | 'mtimeMs' | 'atimeMs' | 'size'>;

export interface FolderRecord {
  stamp: Stamp;
  /** By name. A link counts as a file. */
  files: ReadonlyMap<string, Stamp>;
  folders: ReadonlyMap<string, FolderRecord>;
}

export function stampOf(path: string): Stamp {
  const { ino, ctimeMs, mtimeMs, atimeMs, size } = lstatSync(path);
  return { ino, ctimeMs, mtimeMs, atimeMs, size };
}

function statsOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}

export function isSame(before: Stamp, now: Stamp | undefined): boolean {
  return (
    before.ino === now?.ino &&
    before.ctimeMs === now.ctimeMs &&
    before.mtimeMs === now.mtimeMs &&
    before.atimeMs === now.atimeMs &&
    before.size === now.size
  );
}

export function countFiles({ files, folders }: FolderRecord): number {
  return [...folders.values()].reduce((count, folder) => count + countFiles(folder), files.size);
}

export interface WrittenTree {
  top: string;
  times: FileTimes;
  /** The only folders that may be empty. */
  submodules: ReadonlySet<string>;
}

/**
 * Records a tree that git has just written, and gives each file that is not in `earlier` its time. git replaces a file
 * and never writes in place, so a folder that has not changed is not read again.
 */
export async function recordTree(tree: WrittenTree, earlier?: FolderRecord, prefix = ''): Promise<FolderRecord> {
  await letOthersRun();
  const { top, times, submodules } = tree;
  const place = `${top}/${prefix}`;
  const { files, folderNames } =
    earlier && isSame(earlier.stamp, statsOf(place))
      ? { files: earlier.files, folderNames: [...earlier.folders.keys()] }
      : readFolder(tree, prefix, earlier);
  const folders = new Map<string, FolderRecord>();
  for (const name of folderNames) {
    const folder = await recordTree(tree, earlier?.folders.get(name), `${prefix}${name}/`);
    const isLeftOver = folder.files.size + folder.folders.size === 0 && !submodules.has(prefix + name);
    if (isLeftOver) rmdirSync(place + name);
    else folders.set(name, folder);
  }
  times.apply(top, prefix);
  return { stamp: stampOf(place), files, folders };
}

function readFolder(
  { top, times }: WrittenTree,
  prefix: string,
  earlier?: FolderRecord,
): { files: Map<string, Stamp>; folderNames: string[] } {
  const place = `${top}/${prefix}`;
  const entries = readdirSync(place, { withFileTypes: true });
  const files = new Map<string, Stamp>();
  for (const { name } of entries.filter((entry) => !entry.isDirectory())) {
    const known = earlier?.files.get(name);
    const isKept = known !== undefined && isSame(known, statsOf(place + name));
    if (!isKept) times.apply(top, prefix + name);
    files.set(name, isKept ? known : stampOf(place + name));
  }
  return { files, folderNames: entries.filter((entry) => entry.isDirectory()).map(({ name }) => name) };
}

/**
 * Moves all that commands have touched into `trash`, and returns the record of what is left. A folder that has changed,
 * or has a changed file, is replaced by a new one, which gets only its recorded folders. So nothing has to be undone,
 * and there is no list of kinds of change that could be incomplete. No link is followed.
 */
export async function dropChanges(
  place: string,
  record: FolderRecord,
  trash: string,
  stats = statsOf(place),
): Promise<FolderRecord> {
  await letOthersRun();
  // These are read first, because moving a folder changes its ctime.
  const inner = [...record.folders]
    .map(([name, folder]) => ({ name, folder, stats: statsOf(`${place}/${name}`) }))
    .filter((each) => each.stats?.isDirectory());
  const isUntouched =
    isSame(record.stamp, stats) &&
    [...record.files].every(([name, stamp]) => isSame(stamp, statsOf(`${place}/${name}`)));
  if (!isUntouched) {
    const old = join(mkdtempSync(join(trash, 'folder-')), 'old');
    renameSync(place, old);
    mkdirSync(place);
    for (const { name } of inner) renameSync(join(old, name), join(place, name));
  }
  const folders = new Map<string, FolderRecord>();
  for (const each of inner)
    folders.set(each.name, await dropChanges(`${place}/${each.name}`, each.folder, trash, each.stats));
  return { stamp: record.stamp, files: isUntouched ? record.files : new Map(), folders };
}

/** Each folder of a tree, with its path. */
export function foldersIn(place: string, record: FolderRecord): [string, FolderRecord][] {
  return [[place, record], ...[...record.folders].flatMap(([name, folder]) => foldersIn(`${place}/${name}`, folder))];
}

/**
 * git compares times to the second. So it can miss an edit that keeps a file's size and modification time, if it comes
 * in the second in which the file was recorded.
 */
export function editsThatGitMayMiss(top: string, record: FolderRecord): string[] {
  const secondOf = (ms: number): number => Math.floor(ms / SECOND);
  const edited: string[] = [];
  const search = (prefix: string, { files, folders }: FolderRecord): void => {
    for (const [name, stamp] of files) {
      if (secondOf(stamp.ctimeMs) < secondOf(record.stamp.ctimeMs)) continue;
      const stats = statsOf(`${top}/${prefix}${name}`);
      const looksSame = stats?.size === stamp.size && secondOf(stats.mtimeMs) === secondOf(stamp.mtimeMs);
      if (looksSame && !isSame(stamp, stats)) edited.push(prefix + name);
    }
    for (const [name, folder] of folders)
      if (statsOf(`${top}/${prefix}${name}`)?.isDirectory()) search(`${prefix}${name}/`, folder);
  };
  search('', record);
  return edited;
}
