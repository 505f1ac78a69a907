import type { Store } from './store.js';

interface PendingWrite {
  /** Makes the change, and returns the function that hands over its result. */
  run(): () => void;
  reject(error: unknown): void;
  timer: NodeJS.Timeout;
}

/** Puts writes that arrive close together in one transaction, because each commit waits for the disk. */
export class GroupCommit {
  private readonly pending: PendingWrite[] = [];

  constructor(private readonly store: Store) {}

  /** How many writes are waiting. */
  get size(): number {
    return this.pending.length;
  }

  /**
   * Resolves once `change` is committed, after waiting at most `waitMs` for others. It runs a second time if another
   * change in its group fails.
   */
  write<Result>(change: () => Result, waitMs: number): Promise<Result> {
    return new Promise((resolve, reject) => {
      const run = (): (() => void) => {
        const result = change();
        return () => resolve(result);
      };
      this.pending.push({ run, reject, timer: setTimeout(() => this.commit(this.pending.splice(0)), waitMs) });
    });
  }

  private commit(writes: readonly PendingWrite[]): void {
    for (const { timer } of writes) clearTimeout(timer);
    try {
      for (const resolve of this.store.write(() => writes.map(({ run }) => run()))) resolve();
    } catch (error) {
      if (writes.length === 1) writes[0]?.reject(error);
      else for (const write of writes) this.commit([write]);
    }
  }
}
