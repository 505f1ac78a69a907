import { mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeScratch, removeFolder, type Scratch } from '../../../../core/scratch.js';
import { MINUTE } from '../../../../core/time/duration.js';
import type { FileTimes } from './file-times.js';
import { dropChanges, type FolderRecord, foldersIn, isSame, type Stamp, stampOf } from './record.js';

/** Enough for two attempts at once, each with the work's tree and a check's. */
const MOST_TREES = 4;
const KEPT_IDLE_FOR = 5 * MINUTE;

/** All that is known of a tree from before any command ran in it. */
export interface KnownTree {
  /** Trees with the same key write the same blob as the same bytes. */
  key: string;
  record: FolderRecord;
  /** git's index of it. */
  index: Buffer;
  times: FileTimes;
}

interface SpareTree {
  known: KnownTree;
  /** Holds the tree, under the name `tree`. */
  folder: string;
  /** Each of its folders as it was put away. */
  stamps: [path: string, stamp: Stamp][];
}

const byWorkspace = new Map<string, TreePool>();

/**
 * The spare trees of one workspace in one process. Only this process knows them, so no other worker can take one, and
 * after a crash they are removed like any temporary folder.
 */
export class TreePool {
  /** `scratchList` is where the workspace lists its temporary folders. */
  static of(scratchList: string): TreePool {
    if (byWorkspace.size === 0)
      process.once('exit', () => {
        for (const pool of byWorkspace.values()) pool.scratch?.removeSync();
      });
    const pool = byWorkspace.get(scratchList) ?? new TreePool(scratchList);
    byWorkspace.set(scratchList, pool);
    return pool;
  }

  /** The keys for which even a new tree could not be recorded. */
  readonly unsuitable = new Set<string>();
  private spare: SpareTree[] = [];
  private scratch: Scratch | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  private constructor(private readonly scratchList: string) {}

  /** Moves a spare tree to `top`. Null if there is none. Throws if something has changed it while it was put away. */
  async take(key: string, top: string): Promise<KnownTree | null> {
    const tree = this.spare.findLast(({ known }) => known.key === key);
    if (!tree) return null;
    this.spare = this.spare.filter((other) => other !== tree);
    try {
      if (!tree.stamps.every(([path, stamp]) => isSame(stamp, stampOf(path)))) throw new Error('a spare tree changed');
      renameSync(join(tree.folder, 'tree'), top);
      return tree.known;
    } finally {
      await removeFolder(tree.folder);
    }
  }

  /** Moves the tree at `top` into the pool, without anything that commands have written. If it throws, it keeps nothing. */
  async put(top: string, known: KnownTree): Promise<void> {
    this.scratch ??= makeScratch(this.scratchList, dirname(dirname(top)));
    this.idleTimer ??= setTimeout(() => void this.empty(), KEPT_IDLE_FOR).unref();
    const folder = mkdtempSync(join(this.scratch.path, 'spare-'));
    const place = join(folder, 'tree');
    const trash = join(folder, 'trash');
    try {
      renameSync(top, place);
      mkdirSync(trash);
      const record = await dropChanges(place, known.record, trash);
      await removeFolder(trash);
      const stamps = foldersIn(place, record).map(([path]): [string, Stamp] => [path, stampOf(path)]);
      this.spare.push({ known: { ...known, record }, folder, stamps });
    } catch (error) {
      await removeFolder(folder);
      throw error;
    }
    this.idleTimer?.refresh();
    const oldest = this.spare.length > MOST_TREES ? this.spare.shift() : undefined;
    if (oldest) await removeFolder(oldest.folder);
  }

  private async empty(): Promise<void> {
    const { scratch } = this;
    this.scratch = undefined;
    this.idleTimer = undefined;
    this.spare = [];
    await scratch?.remove();
  }
}
