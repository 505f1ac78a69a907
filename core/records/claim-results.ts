import { clip, oneLine } from '../text/text.js';
import { count, listOf, pluralize } from '../text/words.js';
import { type Location, type Refutation, sayLocation } from './claims.js';
import type { CommissionKind } from './commission.js';
import { type Receipt, receiptsOf } from './receipt.js';
import type { Verdict } from './verdict.js';

export function makesClaims(kind: CommissionKind): boolean {
  return kind === 'audit' || kind === 'research' || kind === 'diagnosis';
}

/** In the order that they are shown, so that no cut can hide the claims that do not hold. */
export const CLAIM_STATUSES = ['refuted', 'unfounded', 'unchecked', 'standing'] as const;
export type ClaimStatus = (typeof CLAIM_STATUSES)[number];

export interface TestedClaim {
  /** Its place in the model's list, from 1. */
  number: number;
  claim: string;
  quote: string;
  /** Where Steward found the quotation or, if it did not, where the model said that it is. */
  place: string;
  found: Location | null;
  status: ClaimStatus;
  /** Why it is unfounded. */
  fault: string | null;
  refutation: Refutation | null;
}

export interface TestedClaims {
  claims: TestedClaim[];
  /** The refutations that were dropped, because Steward did not find their quotations. */
  dropped: number;
  /** Why some claims are unchecked, as a clause. Null if none is. */
  whyUnchecked: string | null;
}

/** Null for work that handed in no claims. */
export function testedClaimsIn(receipts: readonly Receipt[]): TestedClaims | null {
  const [checked] = receiptsOf(receipts, 'claims');
  const [refutations] = receiptsOf(receipts, 'refutations');
  if (!checked || checked.claims.length === 0) return null;
  const claims = checked.claims.map(({ lookup, ...stated }, index): TestedClaim => {
    const common = { ...stated, number: index + 1, found: null, fault: null, refutation: null };
    if ('fault' in lookup) return { ...common, status: 'unfounded', fault: lookup.fault };
    const founded = { ...common, found: lookup.found, place: sayLocation(lookup.found) };
    const test = refutations?.tested.find(({ number }) => number === common.number);
    if (!test) return { ...founded, status: 'unchecked' };
    return { ...founded, status: test.refutation ? 'refuted' : 'standing', refutation: test.refutation };
  });
  const cause = refutations ? (refutations.skipped ?? 'the reviewer gave no result') : 'no reviewer was asked';
  return {
    claims,
    dropped: refutations?.dropped ?? 0,
    whyUnchecked: claims.some(({ status }) => status === 'unchecked') ? cause : null,
  };
}

export function worstFirst(claims: readonly TestedClaim[]): TestedClaim[] {
  return CLAIM_STATUSES.flatMap((wanted) => claims.filter(({ status }) => status === wanted));
}

export function doesNotHold({ status }: TestedClaim): boolean {
  return status === 'refuted' || status === 'unfounded';
}

/** True if nothing stands against the work, except perhaps some of its claims. Such work is still shown, with its marks. */
export function isSoundApartFromClaims({ reasons }: Verdict): boolean {
  return reasons.every(({ code }) => code === 'claim-refuted' || code === 'claim-unfounded');
}

/** Sentences that count the claims by status, and say what was not tested. */
export function sayClaimCounts({ claims, dropped, whyUnchecked }: TestedClaims): string {
  const counts = CLAIM_STATUSES.flatMap((wanted) => {
    const total = claims.filter(({ status }) => status === wanted).length;
    return total > 0 ? `${total} ${wanted}` : [];
  });
  return [
    `It makes ${count(claims.length, 'claim')}: ${listOf(counts)}.`,
    whyUnchecked && `Unchecked means that the quotation is there, and no more: ${whyUnchecked}.`,
    dropped > 0 &&
      `${count(dropped, 'refutation was', 'refutations were')} dropped, because Steward did not find ${pluralize(dropped, 'its quotation', 'their quotations')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A command is named with its run, because its output shows only as much as the command does. */
export function sayPlace({ found, place }: { found: Location | null; place?: string }): string {
  if (!found) return place || 'no place';
  return found.kind === 'run' ? `${sayLocation(found)} (${clip(oneLine(found.command), 120)})` : sayLocation(found);
}

/** The lines that go under a claim: its quotation, and what stands against it. */
export function claimDetails(claim: TestedClaim): string[] {
  const { quote, fault, refutation } = claim;
  return [
    `${sayPlace(claim)}: ${oneLine(quote)}`,
    ...(fault ? [`But ${fault}.`] : []),
    ...(refutation
      ? [`The reviewer: ${refutation.because}`, `${sayPlace(refutation)}: ${oneLine(refutation.quote)}`]
      : []),
  ];
}

/** The reviewer's reasons and evidence, for a card. Empty if it refuted nothing. */
export function sayRefutations(receipts: readonly Receipt[]): string {
  const refutations = testedClaimsIn(receipts)?.claims.flatMap(({ refutation }) => refutation ?? []) ?? [];
  return refutations.map((each) => `${each.because} (${sayPlace(each)}: ${clip(oneLine(each.quote), 200)})`).join('\n');
}

/** All the claims, as plain text. */
export function sayClaims(tested: TestedClaims): string {
  const lines = worstFirst(tested.claims).flatMap((claim) => [
    `  ${claim.number}. [${claim.status}] ${claim.claim}`,
    ...claimDetails(claim).map((line) => `     ${line}`),
  ]);
  return [sayClaimCounts(tested), ...lines].join('\n');
}
