import type { Database } from 'better-sqlite3';
import type { Clock } from '../core/time/clock.js';
import type { Workspace } from '../core/workspace.js';

/** The record. Every change goes through `write`, which is where a fence is checked. */
export class Store {
  constructor(
    readonly db: Database,
    readonly clock: Clock,
    readonly workspace: Workspace,
    private readonly fence: (() => void) | null = null,
  ) {}

  /** Runs `change` as one transaction, or as part of the one that is open. It must not be async. */
  write<Result>(change: () => Result): Result {
    if (this.db.inTransaction) return change();
    return this.db
      .transaction(() => {
        this.fence?.();
        return change();
      })
      .immediate();
  }

  /** The same store, for a writer whose right to write can end. `check` throws inside each transaction if it has. */
  fenced(check: () => void): Store {
    return new Store(this.db, this.clock, this.workspace, check);
  }

  /** Runs `action` without waiting for another process's write lock: if one is held, a write throws at once. */
  withoutWaiting<Result>(action: () => Result): Result {
    const usual = Number(this.db.pragma('busy_timeout', { simple: true }));
    this.db.pragma('busy_timeout = 0');
    try {
      return action();
    } finally {
      this.db.pragma(`busy_timeout = ${usual}`);
    }
  }

  close(): void {
    this.db.close();
  }
}
