import { z } from 'zod';
import { isSoundApartFromClaims, type TestedClaim, testedClaimsIn } from '../../../core/records/claim-results.js';
import { CLAIM_FIELDS, type RefutationsReceipt } from '../../../core/records/claims.js';
import type { CommissionOrder, Outcome } from '../../../core/records/order.js';
import type { AttemptContext } from '../attempt-context.js';
import { askReviewer } from '../review/reviewer.js';
import { checkClaim } from './check.js';
import type { Quotable } from './look-up.js';
import { REFUTER_ROLE, refuterBriefFor } from './prompts.js';

const Result = z.object({
  claim: z.int().describe('The number of the claim'),
  result: z.enum(['stands', 'refuted', 'cannot-tell']),
  because: z.string().default('').describe('If refuted: why, in a sentence or two'),
  place: z.string().default('').describe(`If refuted. ${CLAIM_FIELDS.place}`),
  quote: z.string().default('').describe(`If refuted. ${CLAIM_FIELDS.quote}`),
});
type Result = z.infer<typeof Result>;

const Reply = z.object({ results: z.array(Result).describe('One for each claim') });

/** Has a fresh context try to refute the claims whose quotations were found, and adds the receipts to the outcome. */
export async function refuteClaims(
  order: CommissionOrder,
  outcome: Outcome,
  context: AttemptContext,
  workers: Quotable,
): Promise<void> {
  const { receipts } = outcome;
  const { reviewer, whyNoReviewer = 'the review is turned off for this work' } = order;
  const claims = testedClaimsIn(receipts)?.claims.filter(({ found }) => found !== null) ?? [];
  const skip = (skipped: string | null): void => {
    receipts.push({ type: 'refutations', tested: [], dropped: 0, skipped });
  };
  if (claims.length === 0) return;
  if (!reviewer) return skip(whyNoReviewer);
  const verdict = context.gate(order, outcome);
  if (verdict.result === 'failed' && !isSoundApartFromClaims(verdict)) return skip('the work had failed before that');

  const sources = workers.sources.forReviewer();
  const { reply, receipt } = await askReviewer(order, reviewer, context, async (fitted) => ({
    system: REFUTER_ROLE,
    brief: await refuterBriefFor(order, fitted, claims, workers.sources),
    reply: Reply,
    sources,
  }));
  receipts.push(receipt);
  if (!reply) return skip(receipt.failure);
  // The reviewer can write to its own checkout, so its quotations too are looked for in the author's files.
  receipts.push(
    await checkResults(reply.results, claims, { reviewers: { files: workers.files, sources }, workers }, context),
  );
}

async function checkResults(
  results: readonly Result[],
  claims: readonly TestedClaim[],
  quotable: Record<'reviewers' | 'workers', Quotable>,
  { redactor }: AttemptContext,
): Promise<RefutationsReceipt> {
  const tested: RefutationsReceipt['tested'] = [];
  const isAboutAClaim = ({ claim }: Result): boolean => claims.some(({ number }) => number === claim);
  let dropped = results.filter((given) => given.result === 'refuted' && !isAboutAClaim(given)).length;
  for (const { number, found, place: claimsPlace } of claims) {
    const given = results.filter(({ claim, result }) => claim === number && result !== 'cannot-tell');
    if (given.length === 0) continue;
    const test: (typeof tested)[number] = { number, refutation: null };
    for (const { result, because, place, quote } of given) {
      if (result !== 'refuted' || test.refutation) continue;
      let checked = await checkClaim({ claim: because, place, quote }, quotable.reviewers, redactor);
      // The reviewer was also shown the output that the claim quotes, and has no number of its own for that.
      if ('fault' in checked.lookup && found?.kind === 'run')
        checked = await checkClaim({ claim: because, place: claimsPlace, quote }, quotable.workers, redactor);
      if ('fault' in checked.lookup) dropped += 1;
      else test.refutation = { because: checked.claim, quote: checked.quote, found: checked.lookup.found };
    }
    tested.push(test);
  }
  return { type: 'refutations', tested, dropped, skipped: null };
}
