/** The trailers on Steward's commits. */

import { sha256 } from '../text/text.js';
import type { CommissionOrder } from './order.js';
import { replayedModelOf } from './tape.js';

/** Every store has a commission-1 and an item-1. This tells one store's attempt from another's. */
export function stewardIdOf({ attempt, title, at }: CommissionOrder): string {
  return sha256(`${attempt} ${at} ${title}`).slice(0, 12);
}

export function trailersFor(order: CommissionOrder, closesItem: boolean): string {
  const itemLine = `${closesItem ? 'Closes' : 'Item'}: ${order.item}`;
  const replayedModel = replayedModelOf(order);
  const replayLine = replayedModel ? `Replayed: a tape of ${replayedModel}\n` : '';
  return `Steward-Id: ${stewardIdOf(order)}\nCommission: ${order.commission}\n${itemLine}\n${replayLine}`;
}

/** A squash has the trailers of several commits, and may indent them. */
export function readTrailers(message: string): { stewardIds: string[]; commissions: string[] } {
  const valuesOf = (pattern: RegExp): string[] => [...message.matchAll(pattern)].flatMap(([, value]) => value ?? []);
  return {
    stewardIds: valuesOf(/^[ \t]*Steward-Id: *(\w+)/gim),
    commissions: valuesOf(/^[ \t]*Commission: *(commission-\d+)/gim),
  };
}

/** Who Steward commits as if git does not know the author. The first release always did. */
export const STEWARD_IDENTITY = { name: 'Steward', email: 'steward@localhost' };

/** Whether any store's Steward wrote a commit. Its author's name does not say, because that is the user's. */
export function isStewardsCommit({ email, message }: { email: string; message: string }): boolean {
  const hasTrailer = /^[ \t]*Assisted-by: Steward\b/im.test(message) || readTrailers(message).commissions.length > 0;
  return hasTrailer || email === STEWARD_IDENTITY.email;
}
