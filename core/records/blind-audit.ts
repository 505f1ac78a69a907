import { normalizeForSearch } from '../text/text.js';
import type { CommissionAttempt } from './attempt.js';
import { isSoundApartFromClaims, type TestedClaim, type TestedClaims, testedClaimsIn } from './claim-results.js';
import { type Commission, PENDING_STATES } from './commission.js';

/** One seat's part of a blind audit. */
export interface AuditSide {
  commission: Commission;
  /** The attempt that ended it. Null until it has ended with a verdict. */
  attempt: CommissionAttempt | null;
  /** Null unless it handed in claims that can be compared. */
  tested: TestedClaims | null;
}

export type BlindAudit = [AuditSide, AuditSide];

export function auditSideOf(commission: Commission, attempts: readonly CommissionAttempt[]): AuditSide {
  const hasVerdict = !PENDING_STATES.includes(commission.state) && commission.state !== 'cancelled';
  const attempt = hasVerdict ? (attempts.findLast(({ verdict }) => verdict !== null) ?? null) : null;
  const isUsable = attempt?.verdict && isSoundApartFromClaims(attempt.verdict);
  return { commission, attempt, tested: isUsable ? testedClaimsIn(attempt.outcome?.receipts ?? []) : null };
}

/** The claims that each side makes about one place. */
export type SharedPlace = [TestedClaim[], TestedClaim[]];

export interface Comparison {
  agreed: SharedPlace[];
  /** Both sides point to the place, and a reviewer refuted a claim about it. */
  disputed: SharedPlace[];
  /** The claims that match none of the other side's. An unfounded claim has no place, so it is always here. */
  only: [TestedClaim[], TestedClaim[]];
}

/** Matches claims by where Steward found their quotations. What a claim says plays no part. */
export function compareClaims(first: readonly TestedClaim[], second: readonly TestedClaim[]): Comparison {
  let shared: SharedPlace[] = [];
  for (const claim of first) {
    const matching = second.filter((other) => isSamePlace(claim, other));
    if (matching.length === 0) continue;
    const joined = shared.filter(([, others]) => others.some((other) => matching.includes(other)));
    const place: SharedPlace = [
      [...joined.flatMap(([own]) => own), claim],
      [...new Set([...joined.flatMap(([, others]) => others), ...matching])],
    ];
    shared = [...shared.filter((earlier) => !joined.includes(earlier)), place];
  }
  const isDisputed = (place: SharedPlace): boolean => place.flat().some(({ status }) => status === 'refuted');
  const isAlone = (claim: TestedClaim): boolean => !shared.flat(2).includes(claim);
  return {
    agreed: shared.filter((place) => !isDisputed(place)),
    disputed: shared.filter(isDisputed),
    only: [first.filter(isAlone), second.filter(isAlone)],
  };
}

function isSamePlace(one: TestedClaim, other: TestedClaim): boolean {
  const a = one.found;
  const b = other.found;
  if (a?.kind === 'file' && b?.kind === 'file')
    return a.path === b.path && a.line <= b.lastLine && b.line <= a.lastLine;
  // Each side numbers its own commands, so only their output can be compared.
  const areRuns = a?.kind === 'run' && b?.kind === 'run';
  const isSameText = a?.kind === 'text' && b?.kind === 'text' && a.source === b.source;
  if (!areRuns && !isSameText) return false;
  const quote = normalizeForSearch(one.quote);
  const otherQuote = normalizeForSearch(other.quote);
  return quote.includes(otherQuote) || otherQuote.includes(quote);
}
