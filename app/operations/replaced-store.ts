import { existsSync, mkdtempSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { codeOf, StewardError } from '../../core/errors.js';
import { iso } from '../../core/time/calendar.js';
import type { Clock } from '../../core/time/clock.js';
import type { Workspace } from '../../core/workspace.js';
import { HeldLease, liveLease } from '../../orchestrator/runtime/lease.js';
import { sqliteFaults, writeBackup } from '../../store/backup.js';
import { rescuedCopies } from '../../store/folder/lost.js';
import { rescuedName } from '../../store/folder/rescue.js';
import { openStore } from '../../store/open.js';
import type { Store } from '../../store/store.js';

/** What a restore finds in the state folder, and replaces: a whole store, a damaged one or none, and any rescued copies. */
export class ReplacedStore {
  readonly rescued: string[];
  /** Where what was replaced is kept. Null until there is something. */
  keptIn: string | null = null;
  private whole: Store | null = null;
  private lease: HeldLease | null = null;

  constructor(
    private readonly workspace: Workspace,
    private readonly clock: Clock,
  ) {
    this.rescued = rescuedCopies(workspace);
  }

  /** Refuses if a Steward is running on the store. Otherwise it takes the lease, so that none starts meanwhile. */
  open(): void {
    const store = this.tryOpen();
    if (!store) return;
    const isWhole = sqliteFaults(store.db).length === 0;
    if (isWhole) this.whole = store;
    if (isWhole && this.rescued.length === 0) this.lease = HeldLease.take(store, 'restore');
    const holder = this.lease ? undefined : this.runningHolder(store);
    if (!isWhole) store.close();
    if (holder !== undefined)
      throw new StewardError('refused', `A Steward is running here (process ${holder}). End it before you restore.`);
  }

  /** A file that still holds the record, if there is one. */
  get record(): string | null {
    return this.rescued[0] ?? (this.whole && this.workspace.database);
  }

  /** Writes the store as a backup, if it is whole. Returns whether it did. */
  copyTo(path: string): boolean {
    if (this.whole) writeBackup(this.whole, path, () => []);
    return this.whole !== null;
  }

  /** Puts `staged` in the store's place in one step, and closes it. `copy` is what `copyTo` wrote. */
  async replaceWith(staged: Store, copy: string): Promise<void> {
    const { database } = this.workspace;
    if (this.lease) {
      renameSync(copy, join(this.folder(), basename(database)));
      // SQLite copies it in as one transaction, so a `serve` or a standby that has the store open goes on with it.
      await staged.db.backup(database, { progress: ({ totalPages }) => totalPages });
      return;
    }
    staged.close();
    // The database goes first. Without its -wal it would look whole, and lack the latest charges.
    for (const path of [database, `${database}-wal`, `${database}-shm`]) if (existsSync(path)) this.keep(path);
    renameSync(staged.db.name, database);
  }

  folder(): string {
    const prefix = `replaced-${iso(this.clock.real())?.slice(0, 10)}-`;
    this.keptIn ??= mkdtempSync(join(this.workspace.state, prefix));
    return this.keptIn;
  }

  keep(path: string): void {
    renameSync(path, join(this.folder(), basename(path)));
  }

  close(): void {
    this.lease?.release();
    this.whole?.close();
  }

  private tryOpen(): Store | null {
    if (!existsSync(this.workspace.database)) return null;
    try {
      return openStore(this.workspace, this.clock, this.rescued.length === 0 ? 'write' : 'read');
    } catch (error) {
      if (codeOf(error) !== 'store-unavailable') throw error;
      return null;
    }
  }

  private runningHolder(store: Store): number | undefined {
    try {
      // The holder of a store that was rescued has stopped, but could not give its lease back.
      const wasRescued = this.rescued.some((path) => basename(path) === rescuedName(store));
      return wasRescued ? undefined : liveLease(store)?.process.pid;
    } catch {
      // The store is too damaged to tell.
      return undefined;
    }
  }
}
