import type { Changes } from '../../core/records/order.js';

/** A copy of the workspace that commands may run in. */
export interface Checkout {
  top: string;
  /** The object folders that its `.git` reads from. */
  borrows: string[];
  /** Where commands start: the workspace's own folder within the copy. */
  cwd: string;
  /** Its git commit and tree, as it was made. Null without git. */
  commit: string | null;
  tree: string | null;
}

export interface Sealed {
  changes: Changes;
  bundle: Buffer | null;
  /** The lines that the work added to each file that will be kept. */
  added: Map<string, string>;
}

export type Side = 'base' | 'candidate';

/** The files of one side, except for the paths to `take` as the other side has them, and those to `write`. */
export interface TreeRecipe {
  from: Side;
  take: string[];
  write: Map<string, string>;
}

export function wholeSide(from: Side): TreeRecipe {
  return { from, take: [], write: new Map() };
}

/** A changed file's text. Null where it does not exist. */
export interface FileVersions {
  path: string;
  before: string | null;
  after: string | null;
}

/** The name of the folder for checks. Every run has the same, so that a test cannot tell from it which run it is in. */
export const CHECK_FOLDER = 'check';

/** One attempt's copies of the workspace. Paths are relative to the workspace. The candidate exists from `seal` on. */
export interface CheckoutFactory {
  /** The copy that the command works in. */
  open(): Promise<Checkout>;
  /** Notes what the links and the set-up left there, which is not the command's doing. */
  afterSetup(): Promise<void>;
  /** Lays an earlier attempt's changes over it. */
  carryOver(): Promise<void>;
  /** Saves what the command did. */
  seal(commitMessage: string): Promise<Sealed>;
  /** A new copy for one run of a check. The one before it must have been removed. */
  fresh(recipe: TreeRecipe): Promise<Checkout>;
  /** Null unless it is a file there. */
  read(side: Side, path: string): Promise<string | null>;
  /** The candidate's changes to a file, as a patch with no context. */
  patch(path: string): Promise<string>;
  /** The `wanted` files that a checkout has changed since it left the author's branch. */
  changedSinceBranch(checkout: Checkout, wanted: (path: string) => boolean): Promise<FileVersions[]>;
  /** The subject of a commit in the base's history. Null if there is no such commit. */
  subjectOf(commit: string): Promise<string | null>;
}
