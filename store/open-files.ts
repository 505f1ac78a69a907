import { statSync } from 'node:fs';
import type { Database } from 'better-sqlite3';

/**
 * Notices when the files that a connection has open are no longer the ones at the store's path. SQLite would go on
 * writing to them. They are only looked at: to open and close one would drop this process's locks on it.
 */
export class OpenFiles {
  private readonly identities = new Map<string, string>();
  private lostFile: string | null = null;

  constructor(private readonly db: Database) {
    // A first read makes SQLite open the files beside the database.
    db.pragma('user_version');
    this.findLostFile();
  }

  /** The path of a file that has been deleted, emptied or replaced. Once one is lost, it stays so. */
  findLostFile(): string | null {
    const { name, memory } = this.db;
    if (!memory) this.lostFile ??= [name, `${name}-wal`, `${name}-shm`].find((path) => this.hasChanged(path)) ?? null;
    return this.lostFile;
  }

  private hasChanged(path: string): boolean {
    const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
    const isThere = stats && (stats.size > 0 || path !== this.db.name);
    const identity = isThere ? `${stats.dev} ${stats.ino}` : undefined;
    const first = this.identities.get(path);
    if (first === undefined && identity) this.identities.set(path, identity);
    return first !== undefined && first !== identity;
  }
}
