import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { StewardError } from '../../core/errors.js';
import { isInside, writeAtomically } from '../../core/paths.js';
import { iso } from '../../core/time/calendar.js';
import type { Clock } from '../../core/time/clock.js';
import { makeStateFolder, type Workspace, workspaceAt } from '../../core/workspace.js';
import { holdForAuthor } from '../../orchestrator/dispatch/hold.js';
import { liveLease } from '../../orchestrator/runtime/lease.js';
import { checkBackup, isBackup, unpackBackup, writeBackup } from '../../store/backup.js';
import { commissionsIn } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { skipPastSlots } from '../../store/jobs.js';
import { openStore } from '../../store/open.js';
import type { Store } from '../../store/store.js';

/** Writes the store, the reports and the evidence to one file. Returns the number of report and evidence files. */
export function backUp(store: Store, path: string): number {
  const { workspace } = store;
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) {
    throw new StewardError('bad-file', `There is no folder ${dirname(path)}.`);
  }
  if (existsSync(path) && !isBackup(path)) {
    throw new StewardError('bad-file', `${path} is there already, and is not an earlier backup. Name a new file.`);
  }
  let fileCount = 0;
  // The backup stays in a private folder until it is complete and has its permissions.
  const folder = mkdtempSync(join(dirname(path), '.steward-backup-'));
  const partial = join(folder, basename(path));
  try {
    writeBackup(store, partial, function* () {
      const patterns = [workspace.reports, workspace.attempts].map((dir) => `${relative(workspace.state, dir)}/**`);
      const options = { cwd: workspace.state, dot: true, followSymbolicLinks: false, ignore: ['**/*.partial'] };
      for (const file of globSync(patterns, options)) {
        fileCount += 1;
        yield { path: file, content: readFileSync(join(workspace.state, file)) };
      }
    });
    chmodSync(partial, 0o600);
    renameSync(partial, path);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return fileCount;
}

/**
 * Replaces the workspace's state with a backup. Returns the folder that the old state was moved to, or null if there
 * was no state.
 */
export function restore(workspace: Workspace, clock: Clock, path: string): string | null {
  if (!existsSync(path)) throw new StewardError('bad-file', `${path}: there is no such file.`);
  checkBackup(path, path);
  refuseIfRunning(workspace, clock);

  makeStateFolder(workspace);
  const staged = workspaceAt(mkdtempSync(join(workspace.state, 'restoring-')));
  try {
    unpackToStaging(staged, clock, path);
    const statePaths = ({ database, reports, attempts }: Workspace): string[] => [
      `${database}-wal`,
      `${database}-shm`,
      reports,
      attempts,
      database,
    ];
    const existing = statePaths(workspace).filter((statePath) => existsSync(statePath));
    const replacedFolder =
      existing.length > 0 ? mkdtempSync(join(workspace.state, `replaced-${iso(clock.real())?.slice(0, 10)}-`)) : null;
    for (const statePath of existing) renameSync(statePath, join(replacedFolder ?? '', basename(statePath)));
    for (const statePath of statePaths(staged))
      if (existsSync(statePath)) renameSync(statePath, join(workspace.state, basename(statePath)));
    return replacedFolder;
  } finally {
    rmSync(staged.root, { recursive: true, force: true });
  }
}

function unpackToStaging(staged: Workspace, clock: Clock, backup: string): void {
  mkdirSync(staged.state);
  copyFileSync(backup, staged.database);
  chmodSync(staged.database, 0o600);
  unpackBackup(staged.database, ({ path, content }) => {
    if (!isInside(staged.state, path))
      throw new StewardError('bad-file', `${backup} holds a file from outside the state folder.`);
    writeAtomically(join(staged.state, path), content);
  });
  const store = openStore(staged, clock, 'write');
  try {
    // The slots since the backup have probably run already, so they must not run again.
    skipPastSlots(store);
    const withEffects = commissionsIn(store, ['queued', 'running']).filter(({ terms }) => terms.effects.length > 0);
    holdForAuthor(store, withEffects, {
      subject: `restored/${clock.now()}`,
      question: 'Run the work that was waiting when the backup was made?',
      why: 'It has effects outside the workspace, and may have had them since the backup.',
    });
    record(store, { type: 'store.restored', from: basename(backup) });
  } finally {
    store.close();
  }
}

function refuseIfRunning(workspace: Workspace, clock: Clock): void {
  let holderPid: number | undefined;
  try {
    const store = openStore(workspace, clock, 'read');
    holderPid = liveLease(store)?.process.pid;
    store.close();
  } catch {
    // Ignored, because an unreadable store is the usual reason for a restore.
  }
  if (holderPid)
    throw new StewardError('refused', `A Steward is running here (process ${holderPid}). End it before you restore.`);
}
