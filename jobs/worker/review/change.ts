import { z } from 'zod';
import { deliversNothing } from '../../../core/records/account.js';
import { sayServedModel } from '../../../core/records/byline.js';
import { contextLimitsOf } from '../../../core/records/context-limits.js';
import type { Review } from '../../../core/records/objection.js';
import type { Assignment, CommissionOrder, Outcome } from '../../../core/records/order.js';
import { accountIn } from '../../../core/records/receipt.js';
import { clip } from '../../../core/text/text.js';
import type { AttemptContext } from '../attempt-context.js';
import { Diff } from './diff.js';
import { MAX_OBJECTIONS, ObjectionCheck, RaisedObjection } from './objections.js';
import { REVIEWER_ROLE, reviewBriefFor } from './prompts.js';
import { askReviewer } from './reviewer.js';

const MAX_ASKED = 20;

const Reply = z.object({
  asked: z
    .array(
      z.object({
        what: z.string().describe('One thing that was asked for'),
        met: z.boolean(),
        where: z.string().default('').describe('The path:line that meets it, or what is missing'),
      }),
    )
    .min(1),
  objections: z.array(RaisedObjection).describe(`Up to ${MAX_OBJECTIONS}, the gravest first. Empty if you have none`),
});

/** Adds a review to the outcome, unless the gate leaves nothing that the author could merge. */
export async function reviewChange(order: CommissionOrder, outcome: Outcome, context: AttemptContext): Promise<void> {
  const { reviewer, lastReview } = order;
  const { receipts, changes } = outcome;
  const verdict = context.gate(order, outcome);
  if (!changes?.candidate || verdict.result === 'failed' || deliversNothing(accountIn(receipts).outcome)) return;
  const { tree } = changes.candidate;
  // Asking again about the same files would only be a second roll of the dice.
  if (lastReview?.tree === tree) return void receipts.push(lastReview);

  const diff = new Diff(changes.files, context);
  const check = new ObjectionCheck(order, diff, context.checks, receipts);
  const earlier = await check.stillStanding(lastReview?.objections ?? []);
  const result =
    reviewer &&
    (await askReviewer(order, reviewer, context, async (fitted) => ({
      system: REVIEWER_ROLE,
      brief: reviewBriefFor(order, reviewer, {
        verdict,
        receipts,
        diff: await diff.forBrief(diffBytesFor(fitted)),
        earlier: lastReview?.objections ?? [],
      }),
      reply: Reply,
    })));
  if (result) receipts.push(result.receipt);
  if (!reviewer || !result?.reply) {
    if (lastReview && earlier.length > 0)
      receipts.push({ ...lastReview, tree, asked: [], objections: earlier, dropped: [] });
    return;
  }

  // A test that still fails stands by itself. A line that is still there stands only if this reviewer objects too.
  const failingTests = earlier.filter(({ test }) => test !== null);
  const isNew = ({ testPath }: RaisedObjection): boolean => !failingTests.some(({ test }) => test?.path === testPath);
  const { objections, dropped } = await check.sort(result.reply.objections.filter(isNew));
  const shorten = (text: string): string => clip(context.redactor.redact(text).trim(), 300);
  const review: Review = {
    type: 'review',
    tree,
    model: sayServedModel(reviewer, result.receipt.receipts),
    asked: result.reply.asked
      .toSorted((a, b) => Number(a.met) - Number(b.met))
      .slice(0, MAX_ASKED)
      .map(({ what, met, where }) => ({ what: shorten(what), isMet: met, where: shorten(where) })),
    objections: [...failingTests, ...objections],
    dropped,
  };
  receipts.push(review);
}

/** The meter counts each byte of a first request as a token, and the reviewer must have room to go on from there. */
function diffBytesFor({ window, allowance }: Assignment): number {
  return Math.min(contextLimitsOf(window).carried / 2, allowance.tokens / 2.5);
}
