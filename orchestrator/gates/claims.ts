import { type TestedClaim, testedClaimsIn } from '../../core/records/claim-results.js';
import { MAX_CLAIMS } from '../../core/records/claims.js';
import { type Receipt, receiptsOf } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';
import { quoteModel } from '../../core/text/quote.js';
import { clip } from '../../core/text/text.js';
import { count, pluralize, someOf } from '../../core/text/words.js';

const MAX_NAMED = 3;

/**
 * A missing quotation or line is Steward's own finding, and fails the work. A refutation is a model's opinion, and only
 * holds it back.
 */
export function claimReasons(receipts: readonly Receipt[]): Reason[] {
  const { missingLines = [], overLimit = 0 } = receiptsOf(receipts, 'claims')[0] ?? {};
  const { claims = [] } = testedClaimsIn(receipts) ?? {};
  const unfounded = claims.filter(({ status }) => status === 'unfounded');
  const refuted = claims.filter(({ status }) => status === 'refuted');
  const reasons: Reason[] = [];
  if (claims.length === 0) reasons.push({ code: 'no-citation', message: 'it hands in no claim with a quotation' });
  if (overLimit > 0)
    reasons.push({
      code: 'citation-unfounded',
      message: `it makes ${count(overLimit, 'claim')} beyond the ${MAX_CLAIMS} that can be checked`,
    });
  if (missingLines.length > 0)
    reasons.push({
      code: 'citation-unfounded',
      message: `it cites ${someOf(missingLines, 5)}, which ${pluralize(missingLines.length, 'does', 'do')} not exist`,
    });
  if (unfounded.length > 0)
    reasons.push({
      code: 'claim-unfounded',
      message: `${count(unfounded.length, 'claim is', 'claims are')} unfounded: ${named(unfounded)}`,
    });
  if (refuted.length > 0)
    reasons.push({
      code: 'claim-refuted',
      message: `a reviewer refuted ${count(refuted.length, 'claim')}: ${named(refuted)}`,
    });
  return reasons;
}

function named(claims: readonly TestedClaim[]): string {
  const names = claims.map(({ claim, place, fault }) => {
    const words = quoteModel(clip(claim.replace(/\.$/, ''), 120));
    return fault ? `${words} (at ${quoteModel(clip(place, 80))}, ${fault})` : words;
  });
  return someOf(names, MAX_NAMED);
}
