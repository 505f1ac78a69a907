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

/** Steward's merges label their markers with a commit's hash, so a file that is about markers does not match. */
const LABELLED_MARKER = /^(<{7,}|>{7,}|\|{7,}) [0-9a-f]{7,64}(:|\r?$)/m;
const DIVIDER = /^={7}\r?$/m;
/** Here a divider may be the line under a heading. */
const PROSE = /\.(md|markdown|rst|adoc|txt)$/i;

/** Every revision is searched, because one may start from another that left its markers in. */
export function findConflictMarkers(
  { revision }: CommissionOrder,
  added: ReadonlyMap<string, string>,
): ReceiptOf<'conflict-markers'>[] {
  if (!revision) return [];
  const hasMarker = ([path, text]: [string, string]): boolean =>
    LABELLED_MARKER.test(text) || (revision.unresolved?.includes(path) === true && !PROSE.test(path) && DIVIDER.test(text));
  return [{ type: 'conflict-markers', found: [...added].filter(hasMarker).map(([path]) => path) }];
}
