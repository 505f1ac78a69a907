import type { Database } from 'better-sqlite3';
import type { Clock } from '../core/time/clock.js';
import type { Workspace } from '../core/workspace.js';

/** The workspace's database. Every change goes through `write`. */
export class Store {
  constructor(
    readonly db: Database,
    readonly clock: Clock,
    readonly workspace: Workspace,
  ) {}

  /** Runs `change` as one transaction, or as part of the open transaction. `change` must not be async. */
  write<Result>(change: () => Result): Result {
    if (this.db.inTransaction) return change();
    return this.db
      .transaction(() => {
        this.beforeWrite();
        return change();
      })
      .immediate();
  }

  /** Runs first in each transaction. */
  protected beforeWrite(): void {}

  /** Runs `action` without waiting for the write lock. If another process holds the lock, a write throws at once. */
  withoutWaiting<Result>(action: () => Result): Result {
    const previousTimeout = Number(this.db.pragma('busy_timeout', { simple: true }));
    this.db.pragma('busy_timeout = 0');
    try {
      return action();
    } finally {
      this.db.pragma(`busy_timeout = ${previousTimeout}`);
    }
  }

  close(): void {
    this.db.close();
  }
}

/** The lease holder's store. After another holder takes the lease, every write is refused. */
export class LeasedStore extends Store {
  constructor(
    { db, clock, workspace }: Store,
    /** Throws if the lease is lost. */
    private readonly checkLease: () => void,
  ) {
    super(db, clock, workspace);
  }

  protected override beforeWrite(): void {
    this.checkLease();
  }
}
