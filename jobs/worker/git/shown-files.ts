import { createHash } from 'node:crypto';
import { constants, createReadStream, existsSync, lstatSync, realpathSync } from 'node:fs';
import { chmod, copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { joinNul } from '../../../core/git/git.js';
import { lfsObjectPath, MOST_POINTER_BYTES, parsePointer } from '../../../core/git/lfs.js';
import { sha256 } from '../../../core/text/text.js';
import { filtersIn, mayUseFilters } from './attributes.js';
import { type Entry, isRegularFile } from './entry.js';
import type { FilteredFiles } from './filtered-files.js';
import { linkOrCopy } from './history-cache.js';

/**
 * The files that one work tree shows with their real content: those in LFS, and those that the work itself wrote. Any
 * other filtered file stays as git stores it, so what the author has encrypted reaches no model, output or commit.
 */
export class ShownFiles {
  /** The SHA-256 and permissions that each file was written with. */
  private readonly shown = new Map<string, { digest: string; mode: number }>();
  /** The files of the LFS objects that are shown, by their ids. */
  private readonly lfsObjects = new Map<string, string>();
  private readonly top: string;

  constructor(
    private readonly files: FilteredFiles,
    readonly workTree: string,
  ) {
    this.top = join(files.repository.scratch, workTree);
  }

  /** Call it once git has written the files of `commit`, or `only` some of them. `cleaned` lists the work's own blobs. */
  async show(commit: string, cleaned: ReadonlySet<string>, only?: ReadonlySet<string>): Promise<void> {
    const { files, workTree } = this;
    const { repository } = files;
    if (!files.hasAnyFilter || !(await mayUseFilters(repository, commit))) return;
    const entries = (await repository.entries(workTree)).filter(
      (entry) => isRegularFile(entry) && (only?.has(entry.path) ?? true),
    );
    const paths = entries.map(({ path }) => path);
    const filters = await filtersIn(repository, commit, paths);
    for (const path of only ?? []) this.shown.delete(path);
    const inLfs: Entry[] = [];
    const own: Entry[] = [];
    for (const entry of entries) {
      const filter = filters.get(entry.path);
      if (filter === undefined) continue;
      if (files.isLfs(filter)) {
        if (await this.showLfsFile(entry.path)) inLfs.push(entry);
      } else if (cleaned.has(entry.object)) {
        await this.showContent(entry.path, await files.realContent(entry, filter));
        own.push(entry);
      }
    }
    // Staging an entry again clears its recorded size, so `git status` in the checkout asks git-lfs whether it changed.
    await repository.stage([...inLfs, ...own], workTree);
    const ownPaths = own.map(({ path }) => path);
    await this.mark('--assume-unchanged', ownPaths);
  }

  /** Fills an LFS store with the objects that are shown, so that `git restore` and `git stash` work in the checkout. */
  async lendLfsObjects(store: string): Promise<void> {
    for (const [oid, file] of this.lfsObjects) {
      await mkdir(dirname(lfsObjectPath(store, oid)), { recursive: true });
      await linkOrCopy(file, lfsObjectPath(store, oid));
    }
  }

  /** The ids of the LFS objects that are shown. */
  get lfsIds(): Set<string> {
    return new Set(this.lfsObjects.keys());
  }

  /** Call it before `git add`, which would otherwise store the real content of every shown file. */
  async skipUnchanged(): Promise<void> {
    const changed: string[] = [];
    for (const [path, { digest, mode }] of this.shown) {
      const file = join(this.top, path);
      const isSameFile = existsSync(file) && realpathSync(file) === file && lstatSync(file).mode === mode;
      if (!isSameFile || (await digestOf(file)) !== digest) changed.push(path);
    }
    for (const path of changed) this.shown.delete(path);
    await this.mark('--no-assume-unchanged', changed);
    await this.mark('--assume-unchanged', [...this.shown.keys()]);
  }

  private async showLfsFile(path: string): Promise<boolean> {
    const file = join(this.top, path);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    const pointer = stats && stats.size <= MOST_POINTER_BYTES && parsePointer(await readFile(file));
    const object = pointer && this.files.lfsObject(pointer);
    if (!object) return false;
    await copyFile(object, file, constants.COPYFILE_FICLONE);
    await chmod(file, stats.mode);
    this.shown.set(path, { digest: pointer.oid, mode: stats.mode });
    this.lfsObjects.set(pointer.oid, object);
    return true;
  }

  private async showContent(path: string, content: Buffer): Promise<void> {
    await writeFile(join(this.top, path), content);
    this.shown.set(path, { digest: sha256(content), mode: lstatSync(join(this.top, path)).mode });
  }

  private async mark(flag: string, paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    await this.files.repository.run(['update-index', flag, '-z', '--stdin'], this.workTree, { input: joinNul(paths) });
  }
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest('hex');
}
