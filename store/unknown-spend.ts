import { record } from './events.js';
import { query } from './query.js';
import type { Store } from './store.js';

export interface StatedSpend {
  percent: number;
  at: number;
}

const select = query<[], { at: number | null }>('SELECT spend_known_since AS at FROM workspace');
const raise = query<[{ at: number }]>(
  'UPDATE workspace SET spend_known_since = max(coalesce(spend_known_since, @at), @at)',
);
const stated = query<[string], StatedSpend>(
  'SELECT percent, at FROM stated_spend WHERE seat = ? AND at >= (SELECT spend_known_since FROM workspace)',
);
const replace = query<[string, number, number]>('REPLACE INTO stated_spend VALUES (?, ?, ?)');

/** Charges before this time may have been lost with a store. Null if none were. */
export function spendKnownSince(store: Store): number | null {
  return select.one(store).at;
}

export function markSpendUnknownBefore(store: Store, at: number): void {
  raise.run(store, { at });
}

/** What the author has said that a seat had used, since charges were last lost. */
export function statedSpendOf(store: Store, seat: string): StatedSpend | null {
  return stated.get(store, seat);
}

export function stateSpend(store: Store, seat: string, percent: number): void {
  store.write(() => {
    replace.run(store, seat, percent, Math.max(store.clock.now(), spendKnownSince(store) ?? 0));
    record(store, { type: 'spend.stated', seat, percent });
  });
}
