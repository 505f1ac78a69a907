import type { Changes } from '../../core/records/order.js';
import type { CheckTarget } from '../../core/records/receipt.js';

/** A copy of the workspace that commands may run in. */
export interface Checkout {
  top: string;
  /** The object folders that its `.git` reads from. */
  borrows: string[];
  /** Where commands start: the workspace's own folder within the copy. */
  cwd: string;
  /** Its git tree, as it was made. Null without git. */
  tree: string | null;
}

export interface Sealed {
  changes: Changes;
  bundle: Buffer | null;
  /** The lines that the work added to each file that will be kept. */
  added: Map<string, string>;
}

/** One attempt's copies of the workspace. Call the methods in this order. */
export interface Site {
  /** The copy that the command works in. */
  open(): Promise<Checkout>;
  /** Notes what the links and the set-up left there, which is not the command's doing. */
  afterSetup(): Promise<void>;
  /** Lays an earlier attempt's changes over it. */
  carryOver(): Promise<void>;
  /** Saves what the command did. */
  seal(): Promise<Sealed>;
  /** A fresh copy for the checks. `restore` is the paths to take from the base, for `original-tests`. */
  fresh(target: CheckTarget, restore: readonly string[]): Promise<Checkout>;
}
