import type { Cooldown } from '../core/records/seat.js';
import { record } from './events.js';
import { query } from './query.js';
import type { Store } from './store.js';

const current = query<[string, string, number], Cooldown>(
  'SELECT kind, cause, until FROM rests WHERE seat = ? AND settings = ? AND until > ?',
);
const faulty = query<[], { seat: string }>("SELECT seat FROM rests WHERE kind = 'fault'");
const replace = query<[Cooldown & { seat: string; settings: string }]>(
  'REPLACE INTO rests VALUES (@seat, @kind, @cause, @until, @settings)',
);
const remove = query<[string]>('DELETE FROM rests WHERE seat = ?');

/**
 * `settings` is a digest of the seat's configuration. Editing the configuration ends a cooldown, because the edit may
 * fix the problem.
 */
export function cooldownOf(store: Store, seat: string, settings: string): Cooldown | null {
  return current.get(store, seat, settings, store.clock.now());
}

export function putCooldown(store: Store, seat: string, settings: string, rest: Cooldown): void {
  store.write(() => {
    replace.run(store, { seat, settings, ...rest });
    record(store, { type: 'seat.rested', seat, ...rest });
  });
}

export function endCooldown(store: Store, seat: string): void {
  store.write(() => {
    const wasRemoved = remove.run(store, seat) > 0;
    if (wasRemoved) record(store, { type: 'seat.woken', seat });
  });
}

/** Called when the author starts Steward by hand, because they may just have set the key or started the server. */
export function endFaultCooldowns(store: Store): void {
  for (const { seat } of faulty.all(store)) endCooldown(store, seat);
}
