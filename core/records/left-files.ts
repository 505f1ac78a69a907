import { sayBytes } from '../limits.js';
import { clip, oneLine } from '../text/text.js';
import { formatNumber, listOf, pluralize } from '../text/words.js';
import type { ReceiptOf } from './receipt.js';

const PATHS_NAMED = 3;

/** That is where tools keep their settings and state. */
export function isHiddenInHome(path: string): boolean {
  return path.startsWith('~/.');
}

/** Finishes the sentence "It left …". */
export function sayLeftFiles({ paths, count, bytes, kept }: ReceiptOf<'left'>): string {
  const named = paths.slice(0, PATHS_NAMED).map((path) => clip(oneLine(path), 120));
  const others = count > named.length ? [`${formatNumber(count - named.length)} more`] : [];
  const them = pluralize(count, 'it', 'them');
  let whereKept = `Steward has kept ${them} in ${kept.folder}`;
  if (kept.count === 0) whereKept = `Steward could not keep ${them}: ${kept.fault}`;
  else if (kept.fault)
    whereKept = `Steward has kept only ${formatNumber(kept.count)} of them, in ${kept.folder}: ${kept.fault}`;
  return `${listOf([...named, ...others])} (${sayBytes(bytes)}) where files are thrown away. ${whereKept}`;
}
