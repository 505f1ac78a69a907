import type { Changes } from '../../core/records/order.js';

/** A copy of the workspace that commands may run in. */
export interface Checkout {
  top: string;
  /** The folders with the history that its `.git` reads. */
  objectFolders: string[];
  /** Where commands start: the workspace's own folder within the copy. */
  cwd: string;
  /** Its git commit and tree when it was created. Null without git. */
  commit: string | null;
  tree: string | null;
  /** The submodules that were left empty. */
  missingSubmodules: MissingSubmodule[];
}

export interface MissingSubmodule {
  /** Relative to the checkout's top. */
  path: string;
  commit: string;
  reason: 'not-initialised' | 'no-commit' | 'new';
}

export interface SavedChanges {
  changes: Changes;
  bundle: Buffer | null;
  /** The content of the new LFS objects that the candidate points to. */
  lfsObjects?: Buffer[];
  /** The lines that the work added to each file that will be kept. */
  added: Map<string, string>;
  /** For commits that are kept as they are: what each one says and adds, by place. */
  addedInHistory?: Map<string, string>;
}

export type Side = 'base' | 'candidate';

/**
 * Describes a tree: the files of the side `from`, with the paths in `take` copied from the other side, and the paths in
 * `write` given new text.
 */
export interface TreeRecipe {
  from: Side;
  take: string[];
  write: Map<string, string>;
  /** The message of the change's commit, in place of the worker's. */
  message?: string;
}

export function recipeForSide(from: Side): TreeRecipe {
  return { from, take: [], write: new Map() };
}

/** A changed file's text. Null on a side where the file does not exist. */
export interface FileVersions {
  path: string;
  before: string | null;
  after: string | null;
}

/** What sets a checkout apart from the files that the author has accepted. */
export interface UnmergedWork {
  /** The changed files, relative to the checkout's top. */
  paths: string[];
  /** Makes a copy without the work, in a new folder. */
  createWithout(): Promise<Checkout>;
  /** Removes either copy, wherever it is now. */
  remove(top: string): Promise<void>;
}

export const WITHOUT_WORK_FOLDER = 'without-work';

/** The folder name for checks. Every run uses the same name, so that a test cannot detect which run it is in. */
export const CHECK_FOLDER = 'check';

/**
 * Makes one attempt's copies of the workspace. Paths are relative to the workspace. The candidate exists after
 * `saveChanges`.
 */
export interface CheckoutFactory {
  /** The copy that the command works in. */
  open(): Promise<Checkout>;
  /** Records the files that the submodules, the links and the set-up brought, so that they do not count as the command's changes. */
  afterSetup(): Promise<void>;
  /** Applies an earlier attempt's changes to the working copy. */
  carryOver(): Promise<void>;
  /** Saves what the command did. */
  saveChanges(commitMessage: string): Promise<SavedChanges>;
  /** A new copy for one run of a check. It replaces the previous one. */
  createForCheck(recipe: TreeRecipe): Promise<Checkout>;
  /** A file's text. Null if that side has no file at `path`. */
  read(side: Side, path: string): Promise<string | null>;
  /** The candidate's changes to a file, as a patch. By default it has no lines of context. */
  patch(path: string, contextLines?: number): Promise<string>;
  /** The files that match `isWanted` and that a checkout has changed since it diverged from the author's branch. */
  changedSinceBranch(checkout: Checkout, isWanted: (path: string) => boolean): Promise<FileVersions[]>;
  /** Null if the checkout holds only the author's files. */
  unmergedWorkIn(checkout: Checkout): Promise<UnmergedWork | null>;
  /** The subject of a commit in the base's history. Null if there is no such commit. */
  subjectOf(commit: string): Promise<string | null>;
  /** Gives up the copies, so that a later attempt can recycle them. No command may still be running. It never rejects. */
  close(): Promise<void>;
}
