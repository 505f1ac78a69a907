import { appendFileSync, copyFileSync, cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isInside } from '../../core/paths.js';
import type { CommissionOrder } from '../../core/records/order.js';
import type { CheckTarget } from '../../core/records/receipt.js';
import { clip } from '../../core/text.js';
import { PrivateRepository, STEWARD_EMAIL, STEWARD_NAME } from './private-repository.js';
import type { Checkout, Sealed, Site } from './site.js';

/** Gets a bundle of the order's base from the holder. `have` is the tips that need not be in it. */
export type FetchBase = (have: string[]) => Promise<Buffer>;

type GitBase = Extract<CommissionOrder['base'], { kind: 'git' }>;

/**
 * Checkouts of a git workspace. They borrow its objects and write nothing to it. Steward's commit is made from a
 * git folder of its own, so nothing that a command does to its checkout's `.git` has any effect.
 */
export class GitSite implements Site {
  private readonly repository: PrivateRepository;
  /** The tree that the command started from, set-up included. */
  private start: string;
  private candidate: string;

  constructor(
    private readonly source: string,
    private readonly scratch: string,
    private readonly order: CommissionOrder,
    private readonly base: GitBase,
    private readonly fetchBase: FetchBase,
  ) {
    this.repository = new PrivateRepository(scratch);
    this.start = base.commit;
    this.candidate = base.commit;
  }

  async open(): Promise<Checkout> {
    const { repository } = this;
    await repository.borrowFrom(this.source);
    if (!(await repository.holds(this.order.carried ?? this.base.commit)))
      await repository.unbundle(await this.fetchBase(await repository.tips()));
    if (this.order.blind) await repository.dropBranches();
    return this.checkout('work', this.base.commit);
  }

  async afterSetup(): Promise<void> {
    this.start = await this.repository.snapshot('work');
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

  async seal(): Promise<Sealed> {
    const { repository, base, order } = this;
    const [after, isSetUp] = [await repository.snapshot('work'), this.start !== base.commit];
    const written = await repository.differences(this.start, after);
    // What only the set-up wrote is left out.
    const tree = isSetUp ? await repository.overlay(base.commit, written) : after;
    const differences = isSetUp ? await repository.differences(base.commit, tree) : written;
    const files = differences.map(({ path, how }) => ({ path: this.fromWorkspace(path), how }));
    if (files.length === 0)
      return { changes: { files, substantive: false, candidate: null }, bundle: null, added: new Map() };

    const message = `${clip(order.title, 200)}\n\nCommission: ${order.commission}\n${trailerFor(order)}\n`;
    this.candidate = await repository.commit(tree, [base.commit], message, order.at);
    const bundle = await repository.bundle(this.candidate, [base.commit], 'its change');

    const { insertions, deletions } = await repository.lineCounts(base.commit, tree);
    const beyondSpace = await repository.lineCounts(base.commit, tree, '-w', '--ignore-blank-lines');
    const substantive =
      differences.some(({ modeChanged }) => modeChanged) ||
      beyondSpace.insertions + beyondSpace.deletions + beyondSpace.binary > 0;
    return {
      changes: { files, substantive, candidate: { commit: this.candidate, tree, insertions, deletions } },
      bundle,
      added: await repository.addedLines(base.commit, tree),
    };
  }

  async fresh(target: CheckTarget, restore: readonly string[]): Promise<Checkout> {
    if (target !== 'original-tests')
      return this.checkout(target, target === 'base' ? this.base.commit : this.candidate);
    const { repository, candidate } = this;
    const undone = await repository.differences(candidate, this.base.commit);
    const restored = undone.filter(({ path }) => restore.includes(this.fromWorkspace(path)));
    const tree = await repository.overlay(candidate, restored);
    return this.checkout(target, await repository.commit(tree, [candidate], 'The original tests', this.order.at));
  }

  private async checkout(name: string, commit: string): Promise<Checkout> {
    const top = join(this.scratch, name);
    mkdirSync(top);
    await this.repository.run(['read-tree', '--reset', '-u', commit], name);
    this.giveGitFolder(name, commit);
    const cwd = join(top, this.base.prefix);
    if (!isInside(top, cwd)) throw new Error('the workspace’s folder has become a link out of the checkout');
    mkdirSync(cwd, { recursive: true });
    return {
      top,
      borrows: this.repository.objectFolders(),
      cwd,
      tree: await this.repository.treeOf(commit),
    };
  }

  /** Commands expect `git log` and `git diff` to work. They get a repository with no remote, which is thrown away. */
  private giveGitFolder(name: string, commit: string): void {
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

  private fromWorkspace(path: string): string {
    return posix.relative(`/${this.base.prefix}`, `/${path}`);
  }
}

/** Once the author merges a change, this line is the signal that its item is finished. */
function trailerFor({ item, terms }: CommissionOrder): string {
  return `${terms.kind === 'change' ? 'Closes' : 'Item'}: ${item}`;
}
