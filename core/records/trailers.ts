/** The trailers on Steward's commits. */

import { inertText } from '../text/forge-text.js';
import { clip, oneLine, sha256 } from '../text/text.js';
import { STEWARD_IDENTITY } from './identity.js';
import { type CommissionOrder, requestedModelOf } from './order.js';
import { provenanceOf, servedModels } from './provenance.js';
import { type Receipt, receiptsOf } from './receipt.js';
import { replayedModelOf } from './tape.js';

/** Every store has a commission-1 and an item-1. This tells one store's attempt from another's. */
export function stewardIdOf({ attempt, title, at }: CommissionOrder): string {
  return sha256(`${attempt} ${at} ${title}`).slice(0, 12);
}

/** The models whose work an attempt holds, oldest first, as their providers named them. */
export function modelsOf(order: CommissionOrder, receipts: readonly Receipt[]): string[] {
  const wanted = requestedModelOf(order);
  const hasReplied = order.submission !== null || receiptsOf(receipts, 'call').some(({ served }) => served !== null);
  const isUnproven = wanted && hasReplied && provenanceOf(wanted, receipts) === 'unverified';
  const own = [...servedModels(receipts), ...(isUnproven ? ['an unproven model'] : [])];
  return [...new Set([...(order.commits?.earlierModels ?? []), ...own])];
}

export function assistedBy(models: readonly string[]): string {
  const names = models.map((model) => inertText(clip(oneLine(model), 100)));
  return `Assisted-by: Steward${names.length > 0 ? ` (${names.join(', ')})` : ''}\n`;
}

/** Enough to say whose commit it is. It names no item, so it is no signal. */
export function originTrailersFor(order: CommissionOrder, models: readonly string[]): string {
  return `${assistedBy(models)}Steward-Id: ${stewardIdOf(order)}\nCommission: ${order.commission}\n`;
}

export function trailersFor(order: CommissionOrder, models: readonly string[], closesItem: boolean): string {
  const itemLine = `${closesItem ? 'Closes' : 'Item'}: ${order.item}`;
  const replayedModel = replayedModelOf(order);
  const replayLine = replayedModel ? `Replayed: a tape of ${replayedModel}\n` : '';
  return `${originTrailersFor(order, models)}${itemLine}\n${replayLine}`;
}

/** A squash has the trailers of several commits, and may indent them. */
export function readTrailers(message: string): { stewardIds: string[]; commissions: string[] } {
  const valuesOf = (pattern: RegExp): string[] => [...message.matchAll(pattern)].flatMap(([, value]) => value ?? []);
  return {
    stewardIds: valuesOf(/^[ \t]*Steward-Id: *(\w+)/gim),
    commissions: valuesOf(/^[ \t]*Commission: *(commission-\d+)/gim),
  };
}

/** Whether any store's Steward wrote a commit. Its author's name does not say, because that is the user's. */
export function isStewardsCommit({ email, message }: { email: string; message: string }): boolean {
  const hasTrailer = /^[ \t]*Assisted-by: Steward\b/im.test(message) || readTrailers(message).commissions.length > 0;
  return hasTrailer || email === STEWARD_IDENTITY.email;
}
