import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, posix } from 'node:path';
import { isReadOnly } from '../../core/records/commission.js';
import type { Changes, CommissionOrder, GitBase } from '../../core/records/order.js';
import { withoutLocalPaths } from '../../core/text/local-paths.js';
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
import type { WorkerFolders } from './folders.js';
import { addedInHistory } from './git/added-in-history.js';
import { refuseFilterChanges } from './git/attributes.js';
import { createCheckout } from './git/checkout.js';
import { sandboxModeFor } from './git/confined.js';
import type { Difference } from './git/entry.js';
import { FilteredFiles } from './git/filtered-files.js';
import { copyHistory, type History } from './git/history.js';
import { ignoredWorthTelling } from './git/ignored.js';
import { sizeOfChange } from './git/lines.js';
import { WorkTrees } from './git/recycled/work-trees.js';
import { ShownFiles } from './git/shown-files.js';
import { readSource } from './git/source.js';
import { SubmoduleCheckouts } from './git/submodule-checkouts.js';
import { WORK, WorkFiles } from './git/work-files.js';
import { PrivateRepository, treeName } from './private-repository.js';

/** Gets a bundle of the order's base from the holder. The commits in `have` and their history can be left out. */
export type FetchBase = (have: string[]) => Promise<Buffer>;

/**
 * Makes checkouts of a git workspace, and writes nothing to its repository. Steward commits from a separate git folder,
 * so a command cannot affect the commit by changing its checkout's `.git`.
 */
export class GitCheckoutFactory implements CheckoutFactory {
  static async create(
    folders: WorkerFolders,
    scratch: string,
    order: CommissionOrder,
    base: GitBase,
    fetchBase: FetchBase,
  ): Promise<GitCheckoutFactory> {
    const repository = new PrivateRepository(scratch, await readSource(folders.source, order.gitSettings));
    // One call finds all the objects that the next steps ask about.
    const refs = repository.source.refs.map(({ object }) => object);
    await repository.lookUp([treeName(base.commit), treeName(order.carried ?? base.commit), ...refs]);
    if (!(await repository.hasCommit(order.carried ?? base.commit)))
      await repository.unbundle(await fetchBase(await repository.tips()));
    const history = await copyHistory(repository, base, order.blind ?? false, join(folders.home, 'history'));
    const cache = join(folders.home, 'submodule-history');
    const submodules = new SubmoduleCheckouts(
      repository,
      base.authorsCommit ?? base.commit,
      order.blind ?? false,
      cache,
    );
    const trees = new WorkTrees(repository, order, folders.scratchList);
    return new GitCheckoutFactory(repository, trees, history, submodules, order, base, folders.source);
  }

  private readonly filtered: FilteredFiles;
  private readonly work: WorkFiles;
  /** The blobs that a filter made from the work's own text. */
  private readonly cleaned: Set<string>;
  private candidate: string;
  private message = '';

  private constructor(
    private readonly repository: PrivateRepository,
    private readonly trees: WorkTrees,
    private readonly history: History,
    private readonly submodules: SubmoduleCheckouts,
    private readonly order: CommissionOrder,
    private readonly base: GitBase,
    private readonly source: string,
  ) {
    this.filtered = new FilteredFiles(repository, base.branch, sandboxModeFor(order));
    this.cleaned = new Set(order.cleaned);
    this.work = new WorkFiles(this.filtered, trees, submodules, base.commit, this.cleaned, sandboxModeFor(order));
    this.candidate = base.commit;
  }

  async open(): Promise<Checkout> {
    const checkout = await this.checkout(this.work.shown, this.base.commit);
    await this.work.shown.lendLfsObjects(join(this.history.folder, 'lfs'));
    return checkout;
  }

  afterSetup(): Promise<void> {
    return this.work.afterSetup();
  }

  async carryOver(): Promise<void> {
    const { carried, terms } = this.order;
    if (carried === null) return;
    await this.work.carryOver(carried);
    // A diagnosis saves nothing, and its reviewer must see the failed work that it saw.
    if (isReadOnly(terms.kind)) this.candidate = carried;
  }

  async saveChanges(message: string): Promise<SavedChanges> {
    const { repository, base, order } = this;
    if (order.recheck) return this.takeAsItIs(order.recheck.commit);
    const stored = await this.work.store();
    const { tree, lfsObjects } = stored;
    const files = stored.differences.map(({ path, how }) => ({ path: this.relativeToWorkspace(path), how }));
    const allIgnored = stored.ignored.map(
      (path) => `${this.relativeToWorkspace(path)}${path.endsWith('/') ? '/' : ''}`,
    );
    const ignored = ignoredWorthTelling(order, allIgnored, files.length > 0);
    const changes = { files, ...(ignored.length > 0 && { ignored }) };
    if (files.length === 0) return { changes: { ...changes, candidate: null }, bundle: null, added: new Map() };

    // The commit may be pushed as it is.
    this.message = withoutLocalPaths(message, this.source, homedir(), existsSync);
    this.candidate = await repository.commit(tree, [base.commit], this.message, order.at, order.commits?.author);
    const [candidate, bundle, added] = await Promise.all([
      this.describe(this.candidate, tree),
      repository.bundle(this.candidate, [base.commit], 'its change'),
      this.filtered.addedLines(base.commit, tree),
    ]);
    return {
      changes: { ...changes, candidate, ...(this.cleaned.size > 0 && { cleaned: [...this.cleaned] }) },
      bundle,
      lfsObjects,
      added,
    };
  }

  /** The commit is already in the author's repository, so there is no bundle. */
  private async takeAsItIs(commit: string): Promise<SavedChanges> {
    const { repository, base, filtered, cleaned } = this;
    const tree = await repository.treeOf(commit);
    const differences = await repository.differences(base.commit, tree);
    await refuseFilterChanges(repository, base.commit, tree, differences);
    this.candidate = commit;
    this.message = await repository.run(['log', '-1', '--format=%B', commit]);
    return {
      changes: {
        files: differences.map(({ path, how }) => ({ path: this.relativeToWorkspace(path), how })),
        candidate: await this.describe(commit, tree),
        ...(cleaned.size > 0 && { cleaned: [...cleaned] }),
      },
      bundle: null,
      added: await filtered.addedLines(base.commit, tree),
      addedInHistory: await addedInHistory(filtered, base.commit, commit),
    };
  }

  async createForCheck({ from, take, write, message }: TreeRecipe): Promise<Checkout> {
    const { repository } = this;
    await this.trees.remove(join(repository.scratch, CHECK_FOLDER));
    const start = this.commitOf(from);
    const shown = new ShownFiles(this.filtered, CHECK_FOLDER);
    const keepsMessage = message === undefined || start === this.base.commit;
    if (take.length + write.size === 0 && keepsMessage) return this.checkout(shown, start);
    const taken = new Set(take);
    const replaced: Difference[] = [];
    const other = this.commitOf(from === 'base' ? 'candidate' : 'base');
    for (const difference of await repository.differences(start, other)) {
      const path = this.relativeToWorkspace(difference.path);
      const input = write.get(path);
      if (taken.has(path)) replaced.push(difference);
      if (input === undefined) continue;
      const object = await repository.writeBlob(Buffer.from(input));
      replaced.push({ ...difference, mode: '100644', object });
    }
    // The commit has the candidate's parent and message, so that `git log` reads the same in every run.
    const tree = await repository.overlay(start, replaced);
    const { at, commits } = this.order;
    const commit = await repository.commit(tree, [this.base.commit], message ?? this.message, at, commits?.author);
    return this.checkout(shown, commit);
  }

  read(side: Side, path: string): Promise<string | null> {
    return this.repository.read(this.commitOf(side), posix.join(this.base.prefix, path));
  }

  patch(path: string, contextLines = 0): Promise<string> {
    const pathspec = `:(literal)${posix.join(this.base.prefix, path)}`;
    return this.repository.run([
      'diff-tree',
      '-r',
      `--unified=${contextLines}`,
      this.base.commit,
      this.candidate,
      '--',
      pathspec,
    ]);
  }

  async changedSinceBranch(checkout: Checkout, isWanted: (path: string) => boolean): Promise<FileVersions[]> {
    const { repository, base } = this;
    const commit = checkout.commit ?? base.commit;
    // What others have changed on the upstream is not the work's.
    const accepted = base.authorsCommit ?? (base.fromUpstream ? base.commit : `refs/heads/${base.branch}`);
    const fork = (await repository.mergeBase(accepted, commit)) ?? base.commit;
    const differences = fork === commit ? [] : await repository.differences(fork, commit);
    const files: FileVersions[] = [];
    for (const { path } of differences) {
      if (!isWanted(path)) continue;
      const before = await repository.read(fork, path);
      files.push({ path: this.relativeToWorkspace(path), before, after: await repository.read(commit, path) });
    }
    return files;
  }

  async unmergedWorkIn({ commit }: Checkout): Promise<UnmergedWork | null> {
    const accepted = this.base.authorsCommit ?? this.base.commit;
    if (commit === null || commit === accepted) return null;
    const paths = (await this.repository.differences(accepted, commit)).map(({ path }) => path);
    const createWithout = () => this.checkout(new ShownFiles(this.filtered, WITHOUT_WORK_FOLDER), accepted);
    return paths.length > 0 ? { paths, createWithout, remove: (top) => this.trees.remove(top) } : null;
  }

  async subjectOf(commit: string): Promise<string | null> {
    const { repository, base } = this;
    if (!(await repository.contains(base.commit, commit))) return null;
    return repository.run(['log', '-1', '--format=%s', commit]);
  }

  async close(): Promise<void> {
    for (const workTree of [CHECK_FOLDER, WORK]) await this.trees.recycle(workTree);
  }

  private commitOf(side: Side): string {
    return side === 'base' ? this.base.commit : this.candidate;
  }

  private async describe(commit: string, tree: string): Promise<Changes['candidate']> {
    const { renamedFrom, ...lines } = await sizeOfChange(this.repository, this.base.commit, tree);
    const oldNames = renamedFrom.map((path) => this.relativeToWorkspace(path));
    return { commit, tree, ...lines, ...(oldNames.length > 0 && { renamedFrom: oldNames }) };
  }

  private async checkout(shown: ShownFiles, commit: string): Promise<Checkout> {
    const { submodules } = this;
    await this.trees.write(shown.workTree, commit);
    const checkout = await createCheckout(this.repository, this.history, this.base, commit, shown, this.cleaned);
    const missingSubmodules = await submodules.fill(checkout.top, commit);
    return { ...checkout, objectFolders: [...checkout.objectFolders, submodules.historyFolder], missingSubmodules };
  }

  private relativeToWorkspace(path: string): string {
    return posix.relative(`/${this.base.prefix}`, `/${path}`);
  }
}
