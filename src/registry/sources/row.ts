import { StewardError } from '../../core/errors.js';
import type { ItemContent, ItemState } from '../../core/records/item.js';

/** One piece of work as a tracker has it. */
export interface Row extends ItemContent {
  file: string;
  line: number;
  /** The last line that belongs to it, sub-tasks included. */
  endLine: number;
  state: ItemState;
  /** Changes when the row does, and not when it merely moves. */
  revision: string;
  createdAt: number | null;
  /** Movement that the row itself dates: an update, a comment, a tick. */
  moves: { at: number; text: string }[];
}

export interface Reading {
  rows: Row[];
  /** Rows that are not work. */
  skipped: number;
  /** The ids of rows that the tracker says were deleted on purpose. */
  deleted?: string[];
}

export interface ReadContext {
  file: string;
  zone: string;
  now: number;
}

/** A format's reader. It gives every row, or throws `badLine`: a source is never half read. */
export type Reader = (text: string, context: ReadContext) => Reading;

export function badLine(file: string, line: number, cause: string): StewardError {
  return new StewardError('bad-source', `${file}:${line}: ${cause}.`);
}
