import { html } from 'hono/html';
import {
  type ClaimStatus,
  claimDetails,
  sayClaimCounts,
  testedClaimsIn,
  worstFirst,
} from '../../../core/records/claim-results.js';
import type { Receipt } from '../../../core/records/receipt.js';
import { badge } from './components.js';
import type { Markup } from './layout.js';

/** The verdict whose colour each status has. */
const COLORED_AS: Record<ClaimStatus, string> = {
  refuted: 'failed',
  unfounded: 'failed',
  unchecked: 'unverified',
  standing: 'passed',
};

export function claimsView(receipts: readonly Receipt[]): Markup | null {
  const tested = testedClaimsIn(receipts);
  if (!tested) return null;
  const rows = worstFirst(tested.claims).map(
    (claim) =>
      html`<p>${badge(COLORED_AS[claim.status], claim.status)} ${claim.claim}</p><pre>${claimDetails(claim).join('\n')}</pre>`,
  );
  return html`<p class="aside">${sayClaimCounts(tested)}</p>${rows}`;
}
