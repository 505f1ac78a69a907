import { existsSync } from 'node:fs';
import { cp, lstat, mkdir, readdir, readFile, readlink, rm, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { StewardError } from '../../core/errors.js';
import { LIMITS, sayBytes } from '../../core/limits.js';
import { isInside } from '../../core/paths.js';
import type { Changes } from '../../core/records/order.js';
import { sha256 } from '../../core/text/text.js';
import { STATE_FOLDER } from '../../core/workspace.js';
import {
  CHECK_FOLDER,
  type Checkout,
  type CheckoutFactory,
  type FileVersions,
  type Sealed,
  type Side,
  type TreeRecipe,
} from './site.js';

/** Copies of a workspace that has no git. There is no branch to keep a change on, so only evidence outlives them. */
export class FolderSite implements CheckoutFactory {
  private readonly work: string;
  private start = new Map<string, string>();

  constructor(
    private readonly source: string,
    private readonly scratch: string,
    /** Paths that are lent to each checkout, and so not copied. */
    private readonly links: readonly string[],
  ) {
    this.work = join(scratch, 'work');
  }

  async open(): Promise<Checkout> {
    await this.copy(this.source, this.work);
    await this.afterSetup();
    return { top: this.work, borrows: [], cwd: this.work, commit: null, tree: null };
  }

  async afterSetup(): Promise<void> {
    this.start = await digests(this.work);
  }

  /** With no branch, an earlier attempt left nothing. */
  async carryOver(): Promise<void> {}

  async seal(): Promise<Sealed> {
    const end = await digests(this.work);
    const files = [...new Set([...this.start.keys(), ...end.keys()])]
      .filter((path) => this.start.get(path) !== end.get(path))
      .map((path): Changes['files'][number] => {
        if (!this.start.has(path)) return { path, how: 'added' };
        return { path, how: end.has(path) ? 'modified' : 'deleted' };
      });
    return { changes: { files, candidate: null }, bundle: null, added: new Map() };
  }

  async fresh({ from, take, write }: TreeRecipe): Promise<Checkout> {
    const cwd = join(this.scratch, CHECK_FOLDER);
    const other = this.folderOf(from === 'base' ? 'candidate' : 'base');
    await this.copy(this.folderOf(from), cwd);
    for (const path of [...take, ...write.keys()]) {
      if (!isInside(cwd, dirname(path))) throw new Error(`the folder of ${path} has become a link out of the checkout`);
      await rm(join(cwd, path), { recursive: true, force: true });
      const text = write.get(path);
      if (text !== undefined) await writeFile(join(cwd, path), text);
      else if (await lstat(join(other, path)).catch(() => null))
        await cp(join(other, path), join(cwd, path), { verbatimSymlinks: true });
    }
    return { top: cwd, borrows: [], cwd, commit: null, tree: null };
  }

  async read(side: Side, path: string): Promise<string | null> {
    const folder = this.folderOf(side);
    const stats = await lstat(join(folder, path)).catch(() => null);
    const isOwnRecord =
      existsSync(join(folder, STATE_FOLDER)) && isInside(join(folder, STATE_FOLDER), join(folder, path));
    const isReadable = stats?.isFile() && stats.size <= LIMITS.editedBytes && isInside(folder, path) && !isOwnRecord;
    return isReadable ? readFile(join(folder, path), 'utf8') : null;
  }

  /** With no git there is no patch, no branch and no history. */
  async patch(): Promise<string> {
    return '';
  }

  async changedSinceBranch(): Promise<FileVersions[]> {
    return [];
  }

  async subjectOf(): Promise<null> {
    return null;
  }

  private folderOf(side: Side): string {
    return side === 'base' ? this.source : this.work;
  }

  /** Entry by entry, since the temporary folder may itself lie inside the workspace. */
  private async copy(from: string, to: string): Promise<void> {
    let bytes = 0;
    const filter = async (path: string): Promise<boolean> => {
      if (this.links.some((link) => resolve(from, link) === path)) return false;
      const stats = await lstat(path);
      bytes += stats.size;
      if (bytes > LIMITS.copiedBytes) {
        const limit = sayBytes(LIMITS.copiedBytes);
        throw new StewardError(
          'too-large',
          `a workspace without git is copied, and this one is over the limit of ${limit}`,
        );
      }
      return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();
    };
    await mkdir(to);
    for (const name of await readdir(from)) {
      if (name === STATE_FOLDER || this.scratch === join(from, name)) continue;
      await cp(join(from, name), join(to, name), { recursive: true, verbatimSymlinks: true, filter });
    }
  }
}

async function digests(root: string, folder = root, found = new Map<string, string>()): Promise<Map<string, string>> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) await digests(root, path, found);
    else if (entry.isFile()) found.set(relative(root, path), sha256(await readFile(path)));
    else if (entry.isSymbolicLink()) found.set(relative(root, path), await readlink(path));
  }
  return found;
}
