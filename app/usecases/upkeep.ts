import { statSync } from 'node:fs';
import { StewardError } from '../../core/errors.js';
import type { Expired } from '../../orchestrator/night/retention.js';
import { findExpired, removeExpired } from '../../orchestrator/night/retention.js';
import type { Store } from '../../store/store.js';
import { backUp, restore } from '../operations/backup.js';
import type { Diagnostic } from '../operations/diagnostic.js';
import { verify } from '../operations/verify.js';
import type { Session } from '../session.js';

function existingStore(session: Session): Store {
  if (!session.hasStore) throw new StewardError('not-found', `Steward has no record in ${session.workspace.root} yet.`);
  return session.read().store;
}

/** Writes the record, reports and evidence to one file. */
export function backup(session: Session, path: string): { bytes: number; files: number } {
  const files = backUp(existingStore(session), path);
  return { bytes: statSync(path).size, files };
}

/** Replaces the record with a backup. Returns the folder that holds the old record, or null if there was none. */
export function restoreBackup({ workspace, clock }: Session, path: string): string | null {
  return restore(workspace, clock, path);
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
