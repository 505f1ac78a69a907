import { messageOf } from '../../../core/errors.js';
import type { Assignment, CommissionOrder } from '../../../core/records/order.js';
import type { LoopEnding, Receipt, ReceiptOf } from '../../../core/records/receipt.js';
import { Allowance } from '../../../models/allowance.js';
import { fitToServer } from '../../../models/window.js';
import type { AttemptContext } from '../attempt-context.js';
import type { ReviewerRun, ReviewRequest } from './request.js';

export interface ReviewerResult<Reply> {
  /** Null if there was no usable reply. The receipt then says why. */
  reply: Reply | null;
  /** It must be added to the outcome whatever happened, because it settles the reviewer's spend. */
  receipt: ReceiptOf<'reviewer'>;
}

/**
 * Runs the reviewer in a fresh context, in a new copy of the candidate. It can read and run there, and cannot recall, so
 * nothing of the worker's conversation reaches it. Never rejects: work must not be lost because its review broke.
 */
export async function askReviewer<Reply>(
  order: CommissionOrder,
  assigned: Assignment,
  context: AttemptContext,
  makeRequest: (reviewer: Assignment) => Promise<ReviewRequest<Reply>>,
): Promise<ReviewerResult<Reply>> {
  const receipts: Receipt[] = [];
  const resultOf = (reply: Reply | null, failure: string | null, ending?: LoopEnding): ReviewerResult<Reply> => ({
    reply,
    receipt: {
      type: 'reviewer',
      receipts: receipts.filter((each) => each.type === 'call' || each.type === 'agent' || each.type === 'tool'),
      failure,
      fault: ending?.kind === 'fault' ? ending.fault : null,
    },
  });
  try {
    const reviewer = await fitToServer(assigned, context.sandboxes.source, context.signal);
    if ('fault' in reviewer) {
      const ending = { kind: 'fault', fault: reviewer.fault } as const;
      return resultOf(null, sayNoReply(ending, assigned), ending);
    }
    const run: ReviewerRun<Reply> = {
      ...(await makeRequest(reviewer)),
      reviewer,
      sandboxed: await context.checks.openCandidate(),
      allowance: new Allowance(reviewer.allowance, reviewer.price, (call) => receipts.push(call)),
      receipts,
    };
    const { agent } = reviewer.endpoint;
    const { ending, reply } = agent
      ? await (await import('./by-agent.js')).reviewByAgent(order, run, agent, context)
      : await (await import('./by-model.js')).reviewByModel(order, run, context);
    return reply === null ? resultOf(null, sayNoReply(ending, reviewer), ending) : resultOf(reply, null);
  } catch (error) {
    return resultOf(null, context.signal.aborted ? STOPPED : `the review could not be run: ${messageOf(error)}`);
  }
}

const STOPPED = 'the reviewer was stopped before it had finished';

function sayNoReply(ending: LoopEnding, { seat }: Assignment): string {
  if (ending.kind === 'fault') return `the reviewer’s seat, ${seat}, failed: ${ending.fault.message}`;
  if (ending.kind === 'stopped') return STOPPED;
  if (ending.kind === 'declined') return 'the reviewer declined';
  if (ending.kind !== 'limit') return 'the reviewer gave no usable reply';
  if (ending.of === 'tokens' || ending.of === 'time') return `the reviewer ran out of ${ending.of}`;
  if (ending.of === 'context') return 'it is too large for the reviewer’s context window';
  return 'the reviewer was cut off';
}
