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
import { isInside, writeWhole } from '../../core/paths.js';
import { iso } from '../../core/time/calendar.js';
import type { Clock } from '../../core/time/clock.js';
import { makeStateFolder, type Workspace, workspaceAt } from '../../core/workspace.js';
import { holdForAuthor } from '../../orchestrator/dispatch/hold.js';
import { liveLease } from '../../orchestrator/runtime/lease.js';
import { checkBackup, isBackup, unpackBackup, writeBackup } from '../../store/backup.js';
import { commissionsIn } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { forgivePastSlots } from '../../store/jobs.js';
import { openStore } from '../../store/open.js';
import type { Store } from '../../store/store.js';

/** Writes the store, the reports and the evidence to one file. Returns how many files it holds. */
export function backUp(store: Store, path: string): number {
  const { workspace } = store;
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) {
    throw new StewardError('bad-file', `There is no folder ${dirname(path)}.`);
  }
  if (existsSync(path) && !isBackup(path)) {
    throw new StewardError('bad-file', `${path} is there already, and is not an earlier backup. Name a new file.`);
  }
  let kept = 0;
  // In a private folder until it is whole, and has its mode.
  const folder = mkdtempSync(join(dirname(path), '.steward-backup-'));
  const partial = join(folder, basename(path));
  try {
    writeBackup(store, partial, function* () {
      const patterns = [workspace.reports, workspace.attempts].map(
        (inside) => `${relative(workspace.state, inside)}/**`,
      );
      for (const file of globSync(patterns, {
        cwd: workspace.state,
        dot: true,
        followSymbolicLinks: false,
        ignore: ['**/*.partial'],
      })) {
        kept += 1;
        yield { path: file, content: readFileSync(join(workspace.state, file)) };
      }
    });
    chmodSync(partial, 0o600);
    renameSync(partial, path);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return kept;
}

/** Puts a backup in the place of the workspace's state. Returns the folder that the old state was moved to, if there was any. */
export function restore(workspace: Workspace, clock: Clock, path: string): string | null {
  if (!existsSync(path)) throw new StewardError('bad-file', `${path}: there is no such file.`);
  checkBackup(path, path);
  refuseIfRunning(workspace, clock);

  makeStateFolder(workspace);
  const staged = workspaceAt(mkdtempSync(join(workspace.state, 'restoring-')));
  try {
    stage(staged, clock, path);
    const parts = ({ database, reports, attempts }: Workspace): string[] => [
      `${database}-wal`,
      `${database}-shm`,
      reports,
      attempts,
      database,
    ];
    const old = parts(workspace).filter((part) => existsSync(part));
    const aside =
      old.length > 0 ? mkdtempSync(join(workspace.state, `replaced-${iso(clock.real())?.slice(0, 10)}-`)) : null;
    for (const part of old) renameSync(part, join(aside ?? '', basename(part)));
    for (const part of parts(staged)) if (existsSync(part)) renameSync(part, join(workspace.state, basename(part)));
    return aside;
  } finally {
    rmSync(staged.root, { recursive: true, force: true });
  }
}

function stage(staged: Workspace, clock: Clock, backup: string): void {
  mkdirSync(staged.state);
  copyFileSync(backup, staged.database);
  chmodSync(staged.database, 0o600);
  unpackBackup(staged.database, ({ path, content }) => {
    if (!isInside(staged.state, path))
      throw new StewardError('bad-file', `${backup} holds a file from outside the state folder.`);
    writeWhole(join(staged.state, path), content);
  });
  const store = openStore(staged, clock, 'write');
  try {
    // The slots since the backup may well have run, and must not be caught up on.
    forgivePastSlots(store);
    holdForAuthor(
      store,
      commissionsIn(store, ['queued', 'running']).filter(({ terms }) => terms.effects.length > 0),
      {
        subject: `restored/${clock.now()}`,
        question: 'Run the work that was waiting when the backup was made?',
        why: 'It has effects outside the workspace, and may have had them since the backup.',
      },
    );
    record(store, { type: 'store.restored', from: basename(backup) });
  } finally {
    store.close();
  }
}

function refuseIfRunning(workspace: Workspace, clock: Clock): void {
  let holder: number | undefined;
  try {
    const store = openStore(workspace, clock, 'read');
    holder = liveLease(store)?.process.pid;
    store.close();
  } catch {
    // A store that cannot be read is the usual reason to restore one.
  }
  if (holder)
    throw new StewardError('refused', `A Steward is running here (process ${holder}). End it before you restore.`);
}
