import { existsSync } from 'node:fs';
import { cp, lstat, mkdir, readdir, readFile, readlink, rm, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { StewardError } from '../../core/errors.js';
import { LIMITS, sayBytes } from '../../core/limits.js';
import { isInside } from '../../core/paths.js';
import { isReadOnly } from '../../core/records/commission.js';
import type { Changes, CommissionOrder } from '../../core/records/order.js';
import { removeFolder } from '../../core/scratch.js';
import { isInState, isStateFolder } from '../../core/state/hidden.js';
import { sha256 } from '../../core/text/text.js';
import { bundlePath, workspaceAt } from '../../core/workspace.js';
import { otherWorkspaceFolders } from '../../core/workspaces/off-limits.js';
import {
  CHECK_FOLDER,
  type Checkout,
  type CheckoutFactory,
  type FileVersions,
  type SavedChanges,
  type Side,
  type TreeRecipe,
  type UnmergedWork,
  WITHOUT_WORK_FOLDER,
} from './checkout-factory.js';
import { packFiles, unpackFiles } from './saved-files.js';

/**
 * Makes copies of a workspace that has no git. There is no branch to keep a change on, so changed files are kept only
 * for a next attempt or a revision.
 */
export class FolderCheckoutFactory implements CheckoutFactory {
  private readonly workFolder: string;
  private startDigests = new Map<string, string>();
  /** The files that the work changed, and those of them that are in the latest copy for a check. */
  private changedPaths: string[] = [];
  private workInCheck: string[] = [];

  constructor(
    private readonly source: string,
    private readonly scratch: string,
    private readonly order: CommissionOrder,
  ) {
    this.workFolder = join(scratch, 'work');
  }

  async open(): Promise<Checkout> {
    await this.copy(this.source, this.workFolder);
    await this.afterSetup();
    return checkoutAt(this.workFolder);
  }

  async afterSetup(): Promise<void> {
    this.startDigests = await digests(this.workFolder);
  }

  async carryOver(): Promise<void> {
    const { carriedAttempt } = this.order;
    if (carriedAttempt === undefined) return;
    await unpackFiles(await readFile(bundlePath(workspaceAt(this.source), carriedAttempt)), this.workFolder);
  }

  async saveChanges(): Promise<SavedChanges> {
    const endDigests = await digests(this.workFolder);
    const files = [...new Set([...this.startDigests.keys(), ...endDigests.keys()])]
      .filter((path) => this.startDigests.get(path) !== endDigests.get(path))
      .map((path): Changes['files'][number] => {
        if (!this.startDigests.has(path)) return { path, how: 'added' };
        return { path, how: endDigests.has(path) ? 'modified' : 'deleted' };
      });
    const paths = files.map(({ path }) => path);
    this.changedPaths = paths;
    const bundle = paths.length > 0 ? await packFiles(this.workFolder, paths) : null;
    return { changes: { files, candidate: null }, bundle, added: new Map() };
  }

  async createForCheck({ from, take, write }: TreeRecipe): Promise<Checkout> {
    const cwd = join(this.scratch, CHECK_FOLDER);
    const other = this.folderOf(from === 'base' ? 'candidate' : 'base');
    await removeFolder(cwd);
    await this.copy(this.folderOf(from), cwd);
    this.workInCheck = from === 'candidate' ? this.changedPaths : [...take, ...write.keys()];
    for (const path of [...take, ...write.keys()]) {
      if (!isInside(cwd, dirname(path))) throw new Error(`the folder of ${path} has become a link out of the checkout`);
      await rm(join(cwd, path), { recursive: true, force: true });
      const text = write.get(path);
      if (text !== undefined) await writeFile(join(cwd, path), text);
      else if (await lstat(join(other, path)).catch(() => null))
        await cp(join(other, path), join(cwd, path), { verbatimSymlinks: true });
    }
    return checkoutAt(cwd);
  }

  async read(side: Side, path: string): Promise<string | null> {
    const folder = this.folderOf(side);
    const stats = await lstat(join(folder, path)).catch(() => null);
    const isStewardState = isInState(folder, join(folder, path));
    const isAnothers = otherWorkspaceFolders(this.source).some(
      (other) => existsSync(other) && isInside(other, join(folder, path)),
    );
    const isReadable =
      stats?.isFile() && stats.size <= LIMITS.editedBytes && isInside(folder, path) && !isStewardState && !isAnothers;
    return isReadable ? readFile(join(folder, path), 'utf8') : null;
  }

  /** With no git there is no patch, no branch and no history. */
  async patch(): Promise<string> {
    return '';
  }

  async changedSinceBranch(): Promise<FileVersions[]> {
    return [];
  }

  async unmergedWorkIn({ top }: Checkout): Promise<UnmergedWork | null> {
    if (top === this.workFolder || this.workInCheck.length === 0) return null;
    const createWithout = async (): Promise<Checkout> => {
      const cwd = join(this.scratch, WITHOUT_WORK_FOLDER);
      await this.copy(this.source, cwd);
      return checkoutAt(cwd);
    };
    return { paths: this.workInCheck, createWithout, remove: removeFolder };
  }

  /** These copies are never recycled. */
  async close(): Promise<void> {}

  async subjectOf(): Promise<null> {
    return null;
  }

  private folderOf(side: Side): string {
    // Nothing that read-only work writes is kept, so no check or reviewer may see it.
    return side === 'base' || isReadOnly(this.order.terms.kind) ? this.source : this.workFolder;
  }

  /** Copies entry by entry, because the temporary folder may itself be inside the workspace. */
  private async copy(from: string, to: string): Promise<void> {
    // Linked paths are not copied, nor other workspaces, nor what a model may not read.
    const leftOut = [
      ...this.order.link,
      ...otherWorkspaceFolders(this.source),
      ...(this.order.assignment?.leftOut ?? []),
    ];
    let bytes = 0;
    const filter = async (path: string): Promise<boolean> => {
      if (isStateFolder(path) || leftOut.some((entry) => resolve(from, entry) === path)) return false;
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
      if (this.scratch === join(from, name)) continue;
      await cp(join(from, name), join(to, name), { recursive: true, verbatimSymlinks: true, filter });
    }
  }
}

function checkoutAt(top: string): Checkout {
  return { top, objectFolders: [], cwd: top, commit: null, tree: null, missingSubmodules: [] };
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
