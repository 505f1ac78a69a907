import { listOf } from '../text/words.js';
import type { CommissionAttempt } from './attempt.js';
import { requestedModelOf } from './order.js';
import { provenanceOf, servedModels } from './provenance.js';
import type { Receipt } from './receipt.js';

/** Names the model that did the work, according to the provider's replies. */
export function sayServedModel(wanted: string, receipts: readonly Receipt[]): string {
  const provenance = provenanceOf(wanted, receipts);
  const served = provenance === 'unverified' ? 'an unproven model' : listOf(servedModels(receipts));
  return provenance === 'verified' ? served : `${served} (${wanted} was asked for)`;
}

/**
 * Names the model that did the work and where it ran. Until the attempt ends, this is the requested model. Null for a
 * command's own work.
 */
export function sayByline({ order, outcome }: CommissionAttempt): string | null {
  const wanted = requestedModelOf(order);
  const earlier = order.revision?.bylines ?? [];
  if (!wanted) return earlier.length > 0 ? `${earlier.join('; then ')}; then a command of yours` : null;
  const model = outcome ? sayServedModel(wanted.model, outcome.receipts) : wanted.model;
  const where = order.assignment ? `on the seat ${order.assignment.seat}` : 'by the transcript that was submitted';
  return [...new Set([...earlier, `${model}, ${where}`])].join('; then ');
}
