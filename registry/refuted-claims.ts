import { doesNotHold, testedClaimsIn } from '../core/records/claim-results.js';
import { attemptOfChapter, type Entry } from '../core/records/entry.js';
import { quoteModel } from '../core/text/quote.js';
import { clip } from '../core/text/text.js';
import { someOf } from '../core/text/words.js';
import { findAttempt } from '../store/attempts.js';
import { findReport } from '../store/reports.js';
import type { Store } from '../store/store.js';

const MAX_NAMED = 3;

/** A chapter or an excerpt can state a claim without its mark, so recall adds this to it. Null if all claims hold. */
export function claimWarningFor(store: Store, { kind, id }: Pick<Entry, 'kind' | 'id'>): string | null {
  const ofReport = kind === 'report' ? findReport(store, id) : null;
  const attempts = kind === 'chapter' ? [attemptOfChapter(id)] : (ofReport?.carries ?? []);
  const claims = attempts
    .flatMap((attempt) => testedClaimsIn(findAttempt(store, attempt)?.outcome?.receipts ?? [])?.claims ?? [])
    .filter(doesNotHold)
    .map(({ status, claim }) => `${status} ${quoteModel(clip(claim, 100))}`);
  return claims.length > 0 ? `[It holds claims that did not stand: ${someOf(claims, MAX_NAMED)}]` : null;
}
