import { join } from 'node:path';
import { joinNul } from '../../../core/git/git.js';
import type { SandboxMode } from '../../../core/records/order.js';
import { refuseFilterChanges } from './attributes.js';
import type { Difference } from './entry.js';
import type { FilteredFiles } from './filtered-files.js';
import { openSubmodules } from './nested.js';
import type { WorkTrees } from './recycled/work-trees.js';
import { ShownFiles } from './shown-files.js';
import { FilteredChange } from './store-filtered.js';
import type { SubmoduleCheckouts } from './submodule-checkouts.js';
import { checkedOutCommits, type WorkPlace, withSubmodules } from './submodules.js';
import { ignoredPaths, snapshot } from './work-tree.js';

export const WORK = 'work';

/** The work's files, as the author's git would store them. */
export interface StoredWork {
  tree: string;
  /** How the tree differs from the base. */
  differences: readonly Difference[];
  /** The content of the LFS objects that the base does not have. */
  lfsObjects: Buffer[];
  /** What the work wrote and git ignores. */
  ignored: string[];
}

/** Tracks the files in the checkout that the work is done in. */
export class WorkFiles {
  readonly shown: ShownFiles;
  /** The tree that the command started from, set-up included, and what git ignored in it. */
  private startTree: string;
  private ignoredAtStart = new Set<string>();
  private startCommits = new Map<string, string>();
  private carried: string | null = null;

  constructor(
    private readonly files: FilteredFiles,
    private readonly trees: WorkTrees,
    private readonly submodules: SubmoduleCheckouts,
    private readonly base: string,
    /** The blobs that a filter made from the work's own text. `store` adds to them. */
    private readonly cleaned: Set<string>,
    private readonly sandbox: SandboxMode,
  ) {
    this.shown = new ShownFiles(files, WORK);
    this.startTree = base;
  }

  async afterSetup(): Promise<void> {
    this.startTree = await this.snapshot();
    this.ignoredAtStart = new Set(await ignoredPaths(this.files.repository, WORK));
    this.startCommits = await checkedOutCommits(this.files.repository, this.base, this.place);
  }

  async carryOver(commit: string): Promise<void> {
    const { repository } = this.files;
    this.carried = commit;
    const paths = (await repository.differences(this.base, commit)).map(({ path }) => path);
    if (paths.length === 0) return;
    await this.submodules.removeChanged(this.place.top, this.base, commit);
    const fromInput = ['--pathspec-from-file=-', '--pathspec-file-nul'];
    await repository.run(['restore', '--source', commit, '--staged', '--worktree', ...fromInput], WORK, {
      input: joinNul(paths),
      env: { GIT_LITERAL_PATHSPECS: '1' },
    });
    await this.shown.show(this.base, this.cleaned, new Set(paths));
    await this.submodules.fill(this.place.top, commit);
  }

  async store(): Promise<StoredWork> {
    const { base, files, carried, startCommits } = this;
    const { repository } = files;
    const after = await this.snapshot();
    const [allIgnored, written] = await Promise.all([
      ignoredPaths(repository, WORK),
      repository.differences(this.startTree, after),
    ]);
    const ignored = allIgnored.filter((path) => !this.ignoredAtStart.has(path));
    const entries = await withSubmodules(repository, base, { tree: after, written, carried, startCommits }, this.place);
    // Files that only the set-up wrote are left out.
    const isWholeSnapshot = this.startTree === base && entries === written;
    const unfiltered = isWholeSnapshot ? after : await repository.overlay(base, entries);
    const differences = isWholeSnapshot ? written : await repository.differences(base, unfiltered);
    await refuseFilterChanges(repository, base, unfiltered, differences);

    const change = new FilteredChange(files, WORK, this.cleaned);
    const replaced = await change.store(base, carried, differences);
    if (replaced.length === 0) return { tree: unfiltered, differences, lfsObjects: [], ignored };
    const tree = await repository.overlay(unfiltered, replaced);
    const { lfsIds } = this.shown;
    const lfsObjects = [...change.lfsObjects].filter(([oid]) => !lfsIds.has(oid)).map(([, content]) => content);
    return { tree, differences: await repository.differences(base, tree), lfsObjects, ignored };
  }

  private get place(): WorkPlace {
    const { sandbox, submodules } = this;
    return { top: join(this.files.repository.scratch, WORK), history: submodules.historyFolder, sandbox };
  }

  private async snapshot(): Promise<string> {
    const { repository } = this.files;
    await this.trees.revealHiddenEdits(WORK);
    await this.shown.skipUnchanged();
    // Only these commits can have put a submodule in the index.
    const outlines = [await repository.outline(this.base), await repository.outline(this.carried ?? this.base)];
    if (outlines.some(({ submodules }) => submodules.length > 0)) await openSubmodules(repository, WORK);
    return snapshot(repository, WORK);
  }
}
