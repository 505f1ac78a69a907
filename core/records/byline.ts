import { listOf } from '../text/words.js';
import type { CommissionAttempt } from './attempt.js';
import { type CommissionOrder, requestedModelOf } from './order.js';
import { provenanceOf, servedModels, type WantedModel } from './provenance.js';
import { type Receipt, receiptsOf } from './receipt.js';
import { isReplayed, labelIfReplayed, REPLAYED_LABEL } from './tape.js';

function hasReplayedCall(receipts: readonly Receipt[]): boolean {
  return receiptsOf(receipts, 'call').some(({ replayed }) => replayed);
}

/** The model names in the replies, as the author is shown them. */
export function labelledModels(receipts: readonly Receipt[]): string[] {
  return servedModels(receipts).map((model) => labelIfReplayed(model, hasReplayedCall(receipts)));
}

/** Names the model that did the work, according to the provider's replies. */
export function sayServedModel(wanted: WantedModel, receipts: readonly Receipt[]): string {
  const provenance = provenanceOf(wanted, receipts);
  const served = provenance === 'unverified' ? 'an unproven model' : listOf(servedModels(receipts));
  const said = provenance === 'verified' ? served : `${served} (${wanted.model} was asked for)`;
  return labelIfReplayed(said, hasReplayedCall(receipts));
}

/** The models whose work an order goes on from. Replayed work is named, whether it came by a revision or by a retry. */
function earlierBylines(order: CommissionOrder): string[] {
  const { revision, replayedModel } = order;
  const bylines = revision?.bylines ?? [];
  const isLabelled = isReplayed(order) || bylines.some((byline) => byline.includes(REPLAYED_LABEL));
  return replayedModel && !isLabelled ? [...bylines, labelIfReplayed(replayedModel, true)] : bylines;
}

/**
 * Names the model that did the work and where it ran. Until the attempt ends, this is the requested model. Null for a
 * command's own work.
 */
export function sayByline({ order, outcome }: CommissionAttempt): string | null {
  const wanted = requestedModelOf(order);
  const earlier = earlierBylines(order);
  if (order.recheck && earlier.length > 0) {
    const { isExtended, hasStrangersWork } = order.recheck;
    return [...earlier, ...(isExtended && !hasStrangersWork ? ['commits of yours'] : [])].join('; then ');
  }
  if (!wanted) return earlier.length > 0 ? `${earlier.join('; then ')}; then a command of yours` : null;
  const model = outcome ? sayServedModel(wanted, outcome.receipts) : labelIfReplayed(wanted.model, isReplayed(order));
  const where = order.assignment ? `on the seat ${order.assignment.seat}` : 'by the transcript that was submitted';
  return [...new Set([...earlier, `${model}, ${where}`])].join('; then ');
}
