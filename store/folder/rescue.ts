import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { makeStateFolder, workspaceAt } from '../../core/workspace.js';
import { writeBackup } from '../backup.js';
import { workspaceId } from '../open.js';
import type { Store } from '../store.js';
import { stateEntries } from './lost.js';

export function rescuedName(store: Store): string {
  return `rescued-${workspaceId(store)}.db`;
}

/**
 * Saves a lost store, which this process still has open, as a backup. Returns its path. In the state folder it also
 * keeps other processes from writing to whatever is there now. If that folder cannot be had, it goes to a temporary one.
 */
export function rescue(store: Store): string {
  const { workspace } = store;
  const name = rescuedName(store);
  // Another process may have saved the same store, and a restore may have used that copy since.
  const folders = [workspace.state, ...stateEntries(workspace, /^replaced-/)];
  const saved = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  if (saved) return saved;
  try {
    // A workspace or a repository that was deleted or moved as a whole is not made again.
    if (existsSync(workspace.root) && workspaceAt(workspace.root).state === workspace.state) {
      makeStateFolder(workspace);
      return save(store, join(workspace.state, name));
    }
  } catch {
    // The temporary folder may be on another disk.
  }
  return save(store, join(mkdtempSync(join(tmpdir(), 'steward-')), name));
}

function save(store: Store, path: string): string {
  const folder = `${path}.${process.pid}.partial`;
  mkdirSync(folder, { mode: 0o700 });
  try {
    const partial = join(folder, basename(path));
    writeBackup(store, partial, () => []);
    renameSync(partial, path);
    return path;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
