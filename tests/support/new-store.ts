import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { makeStateFolder } from '../../core/workspace.js';
import { whyStoreIsLost } from '../../store/folder/lost.js';
import { openStore } from '../../store/open.js';

/** The bytes of the first store that this process created, before anything was written to it. */
let migrated = null;

/** Opens a store for writing. A new one starts as a copy with an id of its own, since migrating takes far longer. */
export function openQuickly(workspace, clock) {
  const isNew = !existsSync(workspace.database) && whyStoreIsLost(workspace) === null;
  const isCopy = isNew && migrated !== null;
  if (isCopy) {
    makeStateFolder(workspace);
    writeFileSync(workspace.database, migrated, { mode: 0o644 });
  }
  const store = openStore(workspace, clock, 'write');
  // No test simulates a power cut, and waiting for the disk would take much of the run.
  store.db.pragma('synchronous = OFF');
  if (isCopy) store.db.prepare('UPDATE workspace SET id = ?').run(randomBytes(8).toString('hex'));
  else if (isNew) migrated = store.db.serialize();
  return store;
}
