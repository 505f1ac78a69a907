import { listOf } from '../text/words.js';
import type { CommissionAttempt } from './attempt.js';
import { bylineWanted } from './order.js';
import { provenanceOf, servedModels } from './provenance.js';
import type { Receipt } from './receipt.js';

/** Which model did the work, going by the provider's replies. */
export function sayServedModel(wanted: string, receipts: readonly Receipt[]): string {
  const provenance = provenanceOf(wanted, receipts);
  const served = provenance === 'unverified' ? 'an unproven model' : listOf(servedModels(receipts));
  return provenance === 'verified' ? served : `${served} (${wanted} was asked for)`;
}

/** The same, with where it ran. Until the attempt has ended, it is the model that was asked for. Null for a command. */
export function sayByline({ order, outcome }: CommissionAttempt): string | null {
  const wanted = bylineWanted(order);
  if (!wanted) return null;
  const model = outcome ? sayServedModel(wanted.model, outcome.receipts) : wanted.model;
  return `${model}, ${order.assignment ? `on the seat ${order.assignment.seat}` : 'by the transcript that was submitted'}`;
}
