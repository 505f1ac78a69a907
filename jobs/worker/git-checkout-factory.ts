import { appendFileSync, copyFileSync, cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isInside } from '../../core/paths.js';
import type { CommissionOrder } from '../../core/records/order.js';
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
import { type Difference, PrivateRepository, STEWARD_EMAIL, STEWARD_NAME } from './private-repository.js';

/** Gets a bundle of the order's base from the holder. The commits in `have` and their history can be left out. */
export type FetchBase = (have: string[]) => Promise<Buffer>;

type GitBase = Extract<CommissionOrder['base'], { kind: 'git' }>;

/**
 * Makes checkouts of a git workspace. They read its objects and write nothing to it. Steward commits from a separate
 * git folder, so a command cannot affect the commit by changing its checkout's `.git`.
 */
export class GitCheckoutFactory implements CheckoutFactory {
  private readonly repository: PrivateRepository;
  /** The tree that the command started from, set-up included. */
  private startTree: string;
  private candidate: string;
  private message = '';

  constructor(
    private readonly source: string,
    private readonly scratch: string,
    private readonly order: CommissionOrder,
    private readonly base: GitBase,
    private readonly fetchBase: FetchBase,
  ) {
    this.repository = new PrivateRepository(scratch);
    this.startTree = base.commit;
    this.candidate = base.commit;
  }

  /** Must be called before any other method. */
  async fetch(): Promise<void> {
    const { repository } = this;
    await repository.cloneShared(this.source);
    if (!(await repository.hasCommit(this.order.carried ?? this.base.commit)))
      await repository.unbundle(await this.fetchBase(await repository.tips()));
    if (this.order.blind) await repository.dropBranches();
  }

  open(): Promise<Checkout> {
    return this.checkout('work', this.base.commit);
  }

  async afterSetup(): Promise<void> {
    this.startTree = await this.repository.snapshot('work');
  }

  async carryOver(): Promise<void> {
    const { repository, order, base } = this;
    if (order.carried === null) return;
    const input = (await repository.differences(base.commit, order.carried)).map(({ path }) => `${path}\0`).join('');
    if (input === '') return;
    const paths = ['--pathspec-from-file=-', '--pathspec-file-nul'];
    await repository.run(['restore', '--source', order.carried, '--staged', '--worktree', ...paths], 'work', {
      input,
      env: { GIT_LITERAL_PATHSPECS: '1' },
    });
  }

  async saveChanges(message: string): Promise<SavedChanges> {
    const { repository, base, order } = this;
    const after = await repository.snapshot('work');
    const hadSetup = this.startTree !== base.commit;
    const written = await repository.differences(this.startTree, after);
    // Files that only the set-up wrote are left out.
    const tree = hadSetup ? await repository.overlay(base.commit, written) : after;
    const differences = hadSetup ? await repository.differences(base.commit, tree) : written;
    const files = differences.map(({ path, how }) => ({ path: this.relativeToWorkspace(path), how }));
    if (files.length === 0) return { changes: { files, candidate: null }, bundle: null, added: new Map() };

    this.message = message;
    this.candidate = await repository.commit(tree, [base.commit], message, order.at);
    const bundle = await repository.bundle(this.candidate, [base.commit], 'its change');
    const lines = await repository.lineCounts(base.commit, tree);
    return {
      changes: { files, candidate: { commit: this.candidate, tree, ...lines } },
      bundle,
      added: await repository.addedLines(base.commit, tree),
    };
  }

  async createForCheck({ from, take, write }: TreeRecipe): Promise<Checkout> {
    const { repository } = this;
    const start = this.commitOf(from);
    if (take.length + write.size === 0) return this.checkout(CHECK_FOLDER, start);
    const taken = new Set(take);
    const replaced: Difference[] = [];
    const other = this.commitOf(from === 'base' ? 'candidate' : 'base');
    for (const difference of await repository.differences(start, other)) {
      const path = this.relativeToWorkspace(difference.path);
      const input = write.get(path);
      if (taken.has(path)) replaced.push(difference);
      if (input === undefined) continue;
      const object = await repository.run(['hash-object', '-w', '--stdin'], undefined, { input });
      replaced.push({ ...difference, mode: '100644', object });
    }
    // The commit has the candidate's parent and message, so that `git log` reads the same in every run.
    const tree = await repository.overlay(start, replaced);
    return this.checkout(CHECK_FOLDER, await repository.commit(tree, [this.base.commit], this.message, this.order.at));
  }

  read(side: Side, path: string): Promise<string | null> {
    return this.repository.read(this.commitOf(side), posix.join(this.base.prefix, path));
  }

  patch(path: string): Promise<string> {
    const pathspec = `:(literal)${posix.join(this.base.prefix, path)}`;
    return this.repository.run(['diff-tree', '-r', '--unified=0', this.base.commit, this.candidate, '--', pathspec]);
  }

  async changedSinceBranch(checkout: Checkout, isWanted: (path: string) => boolean): Promise<FileVersions[]> {
    const { repository, base } = this;
    const commit = checkout.commit ?? base.commit;
    const fork = (await repository.mergeBase(`refs/heads/${base.branch}`, commit)) ?? base.commit;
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
    return paths.length > 0 ? { paths, createWithout: () => this.checkout(WITHOUT_WORK_FOLDER, accepted) } : null;
  }

  async subjectOf(commit: string): Promise<string | null> {
    const { repository, base } = this;
    if (!(await repository.contains(base.commit, commit))) return null;
    return repository.run(['log', '-1', '--format=%s', commit]);
  }

  private commitOf(side: Side): string {
    return side === 'base' ? this.base.commit : this.candidate;
  }

  private async checkout(name: string, commit: string): Promise<Checkout> {
    const top = join(this.scratch, name);
    mkdirSync(top);
    await this.repository.run(['read-tree', '--reset', '-u', commit], name);
    this.addGitFolder(name, commit);
    const cwd = join(top, this.base.prefix);
    if (!isInside(top, cwd)) throw new Error('the workspace’s folder has become a link out of the checkout');
    mkdirSync(cwd, { recursive: true });
    return {
      top,
      objectFolders: this.repository.objectFolders(),
      cwd,
      commit,
      tree: await this.repository.treeOf(commit),
    };
  }

  /** Commands expect `git log` and `git diff` to work. They get a repository with no remote, which is thrown away. */
  private addGitFolder(name: string, commit: string): void {
    const folder = join(this.scratch, name, '.git');
    const objects = join(this.repository.folder, 'objects');
    cpSync(this.repository.folder, folder, { recursive: true, filter: (path) => path !== objects });
    mkdirSync(join(folder, 'objects', 'info'), { recursive: true });
    writeFileSync(join(folder, 'objects', 'info', 'alternates'), `${objects}\n`);
    writeFileSync(join(folder, 'HEAD'), `${commit}\n`);
    copyFileSync(this.repository.indexOf(name), join(folder, 'index'));
    appendFileSync(
      join(folder, 'config'),
      `[core]\nbare = false\n[user]\nname = ${STEWARD_NAME}\nemail = ${STEWARD_EMAIL}\n`,
    );
  }

  private relativeToWorkspace(path: string): string {
    return posix.relative(`/${this.base.prefix}`, `/${path}`);
  }
}
