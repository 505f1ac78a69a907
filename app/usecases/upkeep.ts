import { statSync } from 'node:fs';
import { StewardError } from '../../core/errors.js';
import type { Expired } from '../../orchestrator/night/retention.js';
import { findExpired, removeExpired } from '../../orchestrator/night/retention.js';
import { checkBackup } from '../../store/backup.js';
import type { Store } from '../../store/store.js';
import { backUp } from '../operations/backup.js';
import type { Diagnostic } from '../operations/diagnostic.js';
import { type Restored, restore } from '../operations/restore.js';
import { verify } from '../operations/verify.js';
import type { Session } from '../session.js';

function existingStore(session: Session): Store {
  // Opened first, so that a store that is lost is not taken for one that there never was.
  const { store } = session.read();
  if (!session.hasStore) throw new StewardError('not-found', `Steward has no record in ${session.workspace.root} yet.`);
  return store;
}

/** Writes the record, reports and evidence to one file. */
export function backup(session: Session, path: string): { bytes: number; files: number } {
  const files = backUp(existingStore(session), path);
  return { bytes: statSync(path).size, files };
}

/** Replaces the record with a backup. If `path` is null, an empty record replaces one that is lost. */
export function restoreBackup(session: Session, path: string | null): Promise<Restored> {
  if (path !== null) checkBackup(path);
  session.saveFirstApprovals();
  return restore(session, path);
}

/** Checks the record, and the files and branches that it names. */
export function verifyRecord(session: Session): Promise<Diagnostic[]> {
  return verify(existingStore(session));
}

/** Removes everything older than `retention`. A dry run only lists it, and does not count abandoned checkouts. */
export async function applyRetention(
  session: Session,
  dryRun: boolean,
): Promise<Expired & { checkouts: number | null }> {
  if (dryRun) return { ...(await findExpired(session.read().store, session.config)), checkouts: null };
  return removeExpired(session.amend().store, session.config);
}
