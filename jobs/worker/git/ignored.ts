import { posix } from 'node:path';
import type { CommissionOrder } from '../../../core/records/order.js';

const MOST_LISTED = 20;

/**
 * The ignored paths that the author should hear of: those that the order names, or all of them if the work changed
 * nothing else. Other ignored files are caches and by-products. Evidence is kept whether or not git ignores it.
 */
export function ignoredWorthTelling(
  { title, terms }: CommissionOrder,
  ignored: readonly string[],
  hasChange: boolean,
): string[] {
  const words = new Set([title, terms.brief, terms.run].join(' ').split(/\.*(?:[\s/"'`<>=:;,&|()]+|$)/));
  return ignored
    .filter(
      (path) => !terms.evidence.some((evidence) => `${posix.normalize(evidence)}/`.startsWith(posix.join(path, '/'))),
    )
    .filter((path) => !hasChange || words.has(posix.basename(path)))
    .slice(0, MOST_LISTED);
}
