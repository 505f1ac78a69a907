/**
 * After a jump of the clock, a time can come round again. What ran for that time is not repeated, unless it ran early,
 * during a leap ahead that has been taken back.
 */

import type { EventOf } from '../../core/records/event.js';
import { lastEvent } from '../events.js';
import { query } from '../query.js';
import type { Store } from '../store.js';

const SAME_SLOT = "job = @job AND at = @at AND origin = 'schedule' AND state <> 'missed'";

// A slot that a restore carried over has no era.
const earlierSlot = query<[{ job: string; at: number }], { id: string }>(`
  SELECT id FROM clock_jumps jump CROSS JOIN slots
    WHERE ${SAME_SLOT} AND era = jump.n - 1 AND at <= coalesce(early_after, at)
  UNION ALL SELECT id FROM slots WHERE ${SAME_SLOT} AND era IS NULL LIMIT 1`);

const earlierNight = query<[number, number, number], { id: number }>(`
  SELECT id FROM events WHERE type = 'night.finished' AND id < ? AND at >= ? AND at < ? AND NOT EXISTS (
    SELECT 1 FROM corrected_times JOIN clock_jumps ON n = jump
    WHERE source = 'events.at' AND row_key = +events.id AND original > early_after)
  ORDER BY id DESC LIMIT 1`);

/** The id of the slot that has already dealt with this scheduled time, if any. */
export function slotBeforeJump(store: Store, job: string, at: number): string | null {
  return earlierSlot.get(store, { job, at })?.id ?? null;
}

/** The last night to finish before the event `jump`, while the clock of the time showed from `from` until `to`. */
export function nightBeforeJump(
  store: Store,
  jump: number,
  from: number,
  to: number,
): EventOf<'night.finished'> | null {
  const row = earlierNight.get(store, jump, from, to);
  return row && lastEvent(store, 'night.finished', row.id);
}
