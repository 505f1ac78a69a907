import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { CommissionOrder } from '../../../../core/records/order.js';
import { findSandbox } from '../../../../core/sandbox/find.js';
import { removeFolder } from '../../../../core/scratch.js';
import { sha256 } from '../../../../core/text/text.js';
import type { PrivateRepository } from '../../private-repository.js';
import { storingConfigOf } from '../git-folder.js';
import { attributesOutsideTree } from '../outline.js';
import { mayLackFiles } from '../source.js';
import { writeWorkTree } from '../work-tree.js';
import { FileTimes } from './file-times.js';
import { type KnownTree, TreePool } from './pool.js';
import { countFiles, editsThatGitMayMiss, recordTree, stampOf } from './record.js';

/** A smaller tree is written about as fast as it could be checked. */
export const FEWEST_RECYCLED_FILES = 1000;

/** ext4, XFS and Btrfs, by their numbers in statfs(2). On tmpfs, a write through mmap can leave the ctime as it was. */
const TRUSTED_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e];

export function canRecycleIn(folder: string): boolean {
  return process.platform === 'linux' && TRUSTED_FILE_SYSTEMS.includes(statfsSync(folder).type);
}

/**
 * Writes and removes one attempt's work trees. A large one is recycled, so that only the files that differ are written.
 * On any doubt it is thrown away, and a new one is written.
 */
export class WorkTrees {
  /** By the inode of the top folder, because a set-up may move a tree to another's place. */
  private readonly inUse = new Map<number, KnownTree>();

  constructor(
    private readonly repository: PrivateRepository,
    private readonly order: CommissionOrder,
    private readonly scratchList: string,
  ) {}

  /** Makes the folder `workTree` with a commit's files, and its index. */
  async write(workTree: string, commit: string): Promise<void> {
    const top = this.topOf(workTree);
    const key = await this.keyFor(commit);
    if (key !== null) {
      let isSpare = true;
      try {
        const spare = await this.pool.take(key, top);
        isSpare = spare !== null;
        const known = await this.bringTo(commit, workTree, key, spare);
        this.inUse.set(known.record.stamp.ino, known);
        return;
      } catch {
        // A fault that is not the tree's own comes again below.
        if (!isSpare) this.pool.unsuitable.add(key);
        await removeFolder(top);
      }
    }
    await this.writeNew(workTree, commit);
  }

  /** Call it once no command is running in the tree. Does nothing if there is no such folder. */
  async remove(top: string): Promise<void> {
    const known = this.knownAt(top);
    if (known) {
      this.inUse.delete(known.record.stamp.ino);
      await this.pool.put(top, known).catch(() => {});
    }
    await removeFolder(top);
  }

  /** Like `remove`, but leaves a tree that will not be recycled to go with the attempt's temporary folder. */
  async recycle(workTree: string): Promise<void> {
    const top = this.topOf(workTree);
    if (this.knownAt(top)) await this.remove(top).catch(() => {});
  }

  /** Call it before git looks for the changes in a tree. */
  async revealHiddenEdits(workTree: string): Promise<void> {
    const top = this.topOf(workTree);
    const record = this.knownAt(top)?.record;
    const edited = new Set(record && editsThatGitMayMiss(top, record));
    if (edited.size === 0) return;
    // Staging an entry again clears what git recorded of its file, so git reads the file.
    const entries = (await this.repository.entries(workTree)).filter(({ path }) => edited.has(path));
    await this.repository.stage(entries, workTree);
  }

  private get pool(): TreePool {
    return TreePool.of(this.scratchList);
  }

  private topOf(workTree: string): string {
    return join(this.repository.scratch, workTree);
  }

  private knownAt(top: string): KnownTree | undefined {
    return this.inUse.size > 0 && existsSync(top) ? this.inUse.get(lstatSync(top).ino) : undefined;
  }

  /** Names all that decides which bytes git writes for a blob. Null if this tree is not to be recycled. */
  private async keyFor(commit: string): Promise<string | null> {
    const { repository, order } = this;
    const { source } = repository;
    // A file's age on disk would show a trial's cell which folders another cell had changed.
    if (order.blind || order.sandbox === 'off' || mayLackFiles(source)) return null;
    const { entryCount, attributesFiles } = await repository.outline(commit);
    if (entryCount < FEWEST_RECYCLED_FILES || !canRecycleIn(repository.scratch)) return null;
    // Only a process namespace makes sure that nothing is left running, and able to write.
    if (!(await findSandbox()).sandbox?.usesNamespaces) return null;
    const attributes = [
      attributesOutsideTree(source.settings),
      attributesFiles.map(({ path, mode, object }) => [path, mode, object]),
    ];
    const key = sha256(JSON.stringify([storingConfigOf(source), attributes]));
    return this.pool.unsuitable.has(key) ? null : key;
  }

  private async writeNew(workTree: string, commit: string): Promise<void> {
    mkdirSync(this.topOf(workTree));
    rmSync(this.repository.indexOf(workTree), { force: true });
    await writeWorkTree(this.repository, workTree, commit);
  }

  private async bringTo(commit: string, workTree: string, key: string, spare: KnownTree | null): Promise<KnownTree> {
    const { repository, order } = this;
    const indexFile = repository.indexOf(workTree);
    if (spare) {
      writeFileSync(indexFile, spare.index);
      await writeWorkTree(repository, workTree, commit);
    } else await this.writeNew(workTree, commit);

    const top = this.topOf(workTree);
    const now = fileSystemTime(repository.scratch);
    // What is lent or set up may have been built after the tree was first written, and must not look up to date.
    const keepsTimes = spare !== null && order.link.length === 0 && order.setup === null;
    const firstTimes =
      spare?.times ??
      FileTimes.for(
        (await repository.entries(workTree)).map(({ path }) => path),
        now,
      );
    const times = keepsTimes ? firstTimes : firstTimes.movedTo(now);
    const outline = await repository.outline(commit);
    const submodules = new Set(outline.submodules.map(({ path }) => path));
    const record = await recordTree({ top, times, submodules }, keepsTimes ? spare.record : undefined);

    // This fails unless every file is there, and each that was given a time holds what git would store as its blob.
    await repository.run(['update-index', '--ignore-submodules', '--refresh'], workTree);
    if (countFiles(record) + submodules.size !== outline.entryCount) throw new Error('the tree has other files too');
    await waitUntilAfter(record.stamp.ctimeMs, repository.scratch);
    return { key, record, index: readFileSync(indexFile), times };
  }
}

/** The time that a file written now gets. It moves in ticks, and no other clock says when. */
function fileSystemTime(folder: string): number {
  const file = join(folder, 'time');
  writeFileSync(file, 'now');
  return stampOf(file).ctimeMs;
}

/** A change in the same tick as the record was made would leave the same ctime. */
async function waitUntilAfter(ctimeMs: number, folder: string): Promise<void> {
  for (let now = fileSystemTime(folder); now <= ctimeMs; now = fileSystemTime(folder)) {
    if (now < ctimeMs) throw new Error('the clock has gone back');
    await delay(1);
  }
}
