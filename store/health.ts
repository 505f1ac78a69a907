import type { BaseHealth, SeenBase } from '../core/records/health.js';
import { lastCheckEvent, lastEvent } from './events.js';
import type { Store } from './store.js';

/** The base as it was last recorded. */
export function lastSeenBase(store: Store, throughId?: number): SeenBase {
  const event = lastEvent(store, 'base.seen', throughId);
  if (!event) return { kind: 'off' };
  const { id, at, type, ...seen } = event;
  return seen;
}

/** A check whose settings have changed since it was run has no result. */
export function healthOf(store: Store, seen: SeenBase, throughId?: number): BaseHealth {
  const checks = (seen.kind === 'base' ? seen.checks : []).flatMap(({ name, definition }) => {
    const checked = lastCheckEvent(store, 'base.checked', name, throughId);
    if (checked?.definition !== definition) return [];
    const bisected = lastCheckEvent(store, 'base.bisected', name, throughId);
    const { id, at, type, ...health } = bisected && bisected.id > checked.id ? bisected : checked;
    return { ...health, checkedAt: checked.at };
  });
  return { seen, checks };
}

export function lastHealth(store: Store, throughId?: number): BaseHealth {
  return healthOf(store, lastSeenBase(store, throughId), throughId);
}
