/**
 * The new store is built aside, and takes the old one's place in one step. So a restore that is killed leaves the old
 * record or the new one, or none if there was none, and it can be run again.
 */

import { mkdtempSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Config } from '../../core/config/schema.js';
import { StewardError } from '../../core/errors.js';
import type { Clock } from '../../core/time/clock.js';
import { makeStateFolder, type Workspace } from '../../core/workspace.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { forgetLoss } from '../../orchestrator/runtime/store-lost.js';
import { storeFromBackup } from '../../store/backup.js';
import { record } from '../../store/events.js';
import { stateEntries } from '../../store/folder/lost.js';
import { carryOver } from '../../store/restore/carry-over.js';
import { assumeUnknown, holdWorkWithEffects } from './after-restore.js';
import { ReplacedStore } from './replaced-store.js';
import { restoreChangedFiles, restoreMissingFiles, rewriteLostReports } from './restore-files.js';

interface RestoreContext {
  workspace: Workspace;
  clock: Clock;
  config: Config;
}

export interface Restored {
  /** The folder that holds what was replaced. Null if there was nothing. */
  replaced: string | null;
  /** False if no record told what was spent and run after the backup. */
  carriedOver: boolean;
}

/** Puts a checked backup in the store's place. If `backup` is null, an empty store takes the place of one that is lost. */
export async function restore(context: RestoreContext, backup: string | null): Promise<Restored> {
  const { workspace, clock } = context;
  makeStateFolder(workspace);
  const old = new ReplacedStore(workspace, clock);
  try {
    old.open();
    if (backup === null && old.record !== null)
      throw new StewardError('refused', `--empty is for a store that is lost, and ${old.record} holds the record.`);
    if (backup !== null) restoreMissingFiles(workspace, backup);
    const carriedOver = await replaceStore(context, backup, old);
    if (backup !== null) restoreChangedFiles(workspace, backup, () => old.folder());
    forgetLoss(workspace);
    // Last, because no other process writes to the store while one of these is in the state folder.
    for (const path of old.rescued) old.keep(path);
    return { replaced: old.keptIn, carriedOver };
  } finally {
    old.close();
  }
}

async function replaceStore(context: RestoreContext, backup: string | null, old: ReplacedStore): Promise<boolean> {
  const { workspace, clock, config } = context;
  for (const left of stateEntries(workspace, /^restoring-/)) rmSync(left, { recursive: true, force: true });
  const staging = mkdtempSync(join(workspace.state, 'restoring-'));
  try {
    const present = join(staging, 'present.db');
    const later = old.copyTo(present) ? [present] : [];
    for (const rescued of old.rescued) {
      const copy = join(staging, basename(rescued));
      const saved = storeFromBackup(rescued, copy, clock, workspace);
      // It may have been saved while the clock was wrong, and any write corrects its times.
      saved.write(() => {});
      saved.close();
      later.push(copy);
    }
    const store = storeFromBackup(backup, join(staging, 'steward.db'), clock, workspace);
    try {
      const carriedOver = bringUpToDate({ store, workspace, config }, backup, later);
      await old.replaceWith(store, present);
      return carriedOver;
    } finally {
      store.close();
    }
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Returns whether one of the `later` records knew all that has happened since the backup. */
function bringUpToDate(restored: OpenWorkspace, backup: string | null, later: readonly string[]): boolean {
  const { store } = restored;
  const knownSince = later.map((path) => carryOver(store, path));
  const isKnown = knownSince.includes(null);
  store.write(() => {
    if (!isKnown) assumeUnknown(store, Math.min(store.clock.now(), ...knownSince.flatMap((at) => at ?? [])));
    holdWorkWithEffects(store);
    rewriteLostReports(restored);
    record(store, { type: 'store.restored', from: backup === null ? 'nothing' : basename(backup) });
  });
  return isKnown;
}
