import { cp, lstat, mkdir, readdir, readFile, readlink, rm } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { StewardError } from '../../core/errors.js';
import { LIMITS, sayBytes } from '../../core/limits.js';
import { isInside } from '../../core/paths.js';
import type { Changes } from '../../core/records/order.js';
import type { CheckTarget } from '../../core/records/receipt.js';
import { sha256 } from '../../core/text.js';
import { STATE_FOLDER } from '../../core/workspace.js';
import type { Checkout, Sealed, Site } from './site.js';

/** Copies of a workspace that has no git. There is no branch to keep a change on, so only evidence outlives them. */
export class FolderSite implements Site {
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
    return { top: this.work, borrows: [], cwd: this.work, tree: null };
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
    return { changes: { files, substantive: files.length > 0, candidate: null }, bundle: null, added: new Map() };
  }

  async fresh(target: CheckTarget, restore: readonly string[]): Promise<Checkout> {
    const cwd = join(this.scratch, target);
    await this.copy(target === 'base' ? this.source : this.work, cwd);
    for (const path of restore) {
      if (!isInside(cwd, dirname(path))) throw new Error(`the folder of ${path} has become a link out of the checkout`);
      await rm(join(cwd, path), { recursive: true, force: true });
      await cp(join(this.source, path), join(cwd, path), { verbatimSymlinks: true });
    }
    return { top: cwd, borrows: [], cwd, tree: null };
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
