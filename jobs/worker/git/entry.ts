import type { Changes } from '../../../core/records/order.js';

/** A path in a tree or an index. */
export interface Entry {
  path: string;
  mode: string;
  object: string;
}

/** A path that differs between two trees, with its mode and object in the second tree. */
export interface Difference extends Entry {
  how: Changes['files'][number]['how'];
}

/** False for a link, a submodule and a deleted file. */
export function isRegularFile({ mode }: Entry): boolean {
  return mode.startsWith('100');
}

/** The mode of a submodule's entry, and the mode that takes an entry out of an index. */
export const SUBMODULE = '160000';
export const REMOVED = '000000';
