import { posix } from 'node:path';
import type { CommissionOrder } from '../../core/records/order.js';
import type { ReceiptOf } from '../../core/records/receipt.js';
import { anyDepthMatcher } from '../../core/text/globs.js';
import { matchingLines } from '../../core/text/pattern.js';

/**
 * Searches the lines that the work added for the pattern that each ruling forbids. Existing lines are not the work's
 * fault.
 */
export function probeAdditions(
  { forbids, base }: CommissionOrder,
  added: ReadonlyMap<string, string>,
): ReceiptOf<'probe'>[] {
  const prefix = base.kind === 'git' ? base.prefix : '';
  const files = [...added].map(([path, text]) => ({ path: posix.relative(`/${prefix}`, `/${path}`), text }));
  return forbids.map(({ ruling, pattern, globs }) => {
    const isCovered = anyDepthMatcher(globs);
    const covered = files.filter(({ path }) => isCovered(path));
    const lines = matchingLines(
      pattern,
      covered.map(({ text }) => text),
    );
    return {
      type: 'probe',
      ruling,
      found: lines && covered.flatMap(({ path }, index) => (lines[index]?.length ? path : [])),
    };
  });
}
