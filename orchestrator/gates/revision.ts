import type { Changes, CommissionOrder } from '../../core/records/order.js';
import { someOf } from '../../core/text/words.js';
import { type Receipt, receiptsOf } from '../../core/records/receipt.js';
import { digestOfReport } from '../../core/records/revision.js';
import type { Reason } from '../../core/records/verdict.js';

/** A revision must differ from the work that it started from, and cannot vouch for who wrote that work. */
export function revisionReasons(
  { revision, terms }: CommissionOrder,
  { files, candidate }: Changes,
  receipts: readonly Receipt[],
): Reason[] {
  if (!revision) return [];
  const reasons: Reason[] = [];
  const hasSameFiles = candidate?.tree === revision.tree;
  const hasSameReport = digestOfReport(receipts) === revision.report;
  const isSame = terms.kind === 'change' ? hasSameFiles : hasSameReport && (hasSameFiles || files.length === 0);
  // A plan's steps can change under the same report, and the author reads them whole on the new card.
  // A conflict that leaves no markers, as over a deleted file, may be right as it stands.
  if (isSame && !revision.wasCutShort && terms.kind !== 'plan' && !revision.unresolved)
    reasons.push({ code: 'no-change', message: `the revision left the work of ${revision.of} as it was` });
  const marked = receiptsOf(receipts, 'conflict-markers').flatMap(({ found }) => found);
  if (marked.length > 0) reasons.push({ code: 'conflict-left', message: `it leaves conflict markers in ${someOf(marked, 5)}` });
  if (revision.isUnproven)
    reasons.push({ code: 'model-unverified', message: `nothing shows which model wrote the work of ${revision.of}` });
  return reasons;
}
