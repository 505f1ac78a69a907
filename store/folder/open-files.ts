import { type BigIntStats, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { workspaceAt } from '../../core/workspace.js';

/**
 * Notices when the files that a connection has open are no longer the ones at the store's path. SQLite would go on
 * writing to them. They are only looked at: to open and close one would drop this process's locks on it.
 */
export class OpenFiles {
  private readonly identities = new Map<string, string>();
  private lostFile: string | null = null;

  constructor(
    private readonly db: Database,
    private readonly root: string,
  ) {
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
    const first = this.identities.get(path);
    const stats = statsOf(path) ?? (first && statsOf(this.movedPathOf(path)));
    const isThere = stats && (stats.size > 0 || path !== this.db.name);
    const identity = isThere ? `${stats.dev} ${stats.ino}` : undefined;
    if (first === undefined && identity) this.identities.set(path, identity);
    return first !== undefined && first !== identity;
  }

  /** After a `git init` the state moves, and `path` leads through a link that `git clean` takes away. */
  private movedPathOf(path: string): string {
    return join(workspaceAt(this.root).state, basename(path));
  }
}

function statsOf(path: string): BigIntStats | undefined {
  return statSync(path, { throwIfNoEntry: false, bigint: true });
}
