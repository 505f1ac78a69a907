import { listOf } from '../text/words.js';
import type { CommissionAttempt } from './attempt.js';
import { requestedModelOf } from './order.js';
import { provenanceOf, servedModels, type WantedModel } from './provenance.js';
import type { Receipt } from './receipt.js';

/** Names the model that did the work, according to the provider's replies. */
export function sayServedModel(wanted: WantedModel, receipts: readonly Receipt[]): string {
  const provenance = provenanceOf(wanted, receipts);
  const served = provenance === 'unverified' ? 'an unproven model' : listOf(servedModels(receipts));
  return provenance === 'verified' ? served : `${served} (${wanted.model} was asked for)`;
}

/**
 * Names the model that did the work and where it ran. Until the attempt ends, this is the requested model. Null for a
 * command.
 */
export function sayByline({ order, outcome }: CommissionAttempt): string | null {
  const wanted = requestedModelOf(order);
  if (!wanted) return null;
  const model = outcome ? sayServedModel(wanted, outcome.receipts) : wanted.model;
  const where = order.assignment ? `on the seat ${order.assignment.seat}` : 'by the transcript that was submitted';
  return `${model}, ${where}`;
}
