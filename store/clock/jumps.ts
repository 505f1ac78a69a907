/**
 * A clock that goes forward looks like a machine that slept, so a wrong clock shows only when it goes back. Either that
 * ends a time in a false future, or it begins a time in a false past, and the clock will later return.
 */

import type { Database } from 'better-sqlite3';
import type { ClockJump } from '../../core/records/clock-jump.js';
import type { EventBody } from '../../core/records/event.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import { closeSchedules, correctFutureTimes, undoCorrections } from './correct-times.js';
import { correctedAt } from './corrected-times.js';

/** As in cron, a smaller step back is waited out, so that no slot is repeated. */
const SMALLEST_JUMP = 3 * HOUR;

/** A jump back that cancels a gap this long has put the clock right, and is never undone. */
const CERTAIN_GAP = 30 * DAY;

export function hasGoneBack(lastSeen: number, now: number): boolean {
  return lastSeen - now > SMALLEST_JUMP;
}

/** Call it in a transaction. If the clock has jumped since `lastSeen`, it records that and corrects the record. */
export function handleJump(db: Database, lastSeen: number, now: number): void {
  if (hasGoneBack(lastSeen, now)) handleJumpBack(db, lastSeen, now);
  else handleReturn(db, lastSeen, now);
}

function handleJumpBack(db: Database, lastSeen: number, now: number): void {
  const times = db
    .prepare<[{ now: number }], Record<'before' | 'after' | 'last', number | null>>(`
      WITH dated AS (SELECT id, ${correctedAt('events')} AS at FROM events),
        future AS (SELECT min(id) AS id, min(at) AS first, max(at) AS last FROM dated WHERE at > @now)
      SELECT (SELECT max(at) FROM dated WHERE future.id IS NULL OR dated.id < future.id) AS before, first AS after, last
      FROM future`)
    .get({ now });
  const from = Math.max(lastSeen, times?.last ?? lastSeen);
  const futureBegan = Math.min(times?.after ?? lastSeen, lastSeen);
  const lastRightTime = times?.before ?? null;
  const gap = lastRightTime === null ? 0 : futureBegan - lastRightTime;
  const isFinal = gap >= Math.max(CERTAIN_GAP, (from - now) / 2);
  // Jobs ran for as long as the false future lasted. Only the slots after that are caught up on.
  const scheduledUntil = Math.min(now, (lastRightTime ?? now) + (from - futureBegan));
  const jump = beginEra(db, { from, to: now }, isFinal);
  correctFutureTimes(db, { jump, now, from: futureBegan, by: now - from, scheduledUntil });
  db.prepare('DELETE FROM clock_gaps WHERE to_at > ?').run(now);
  recordJump(db, { from, to: now });
}

function handleReturn(db: Database, lastSeen: number, now: number): void {
  const back = db
    .prepare<[], ClockJump & { isFinal: number }>(
      'SELECT from_at AS "from", to_at AS "to", is_final AS isFinal FROM clock_jumps ORDER BY n DESC LIMIT 1',
    )
    .get();
  if (!back || back.isFinal || lastSeen >= back.from || now < back.from) return;
  const by = now - lastSeen;
  // Otherwise the clock has only run on, past the time that it once had.
  if (by < (back.from - back.to) / 2) return;
  const scheduledUntil = Math.min(now, back.from + Math.max(0, lastSeen - back.to));
  const jump = beginEra(db, { from: lastSeen, to: now }, true);
  undoCorrections(db, { jump, now, from: back.to, by, scheduledUntil }, back.from);
  recordJump(db, { from: lastSeen, to: now });
}

/** Returns the jump's number. */
function beginEra(db: Database, { from, to }: ClockJump, isFinal: boolean): number {
  closeSchedules(db);
  // What a source's dates mean was decided by the old clock.
  db.exec('UPDATE sources SET last_read = NULL');
  const insert = db.prepare('INSERT INTO clock_jumps (from_at, to_at, is_final, is_reported) VALUES (?, ?, ?, 0)');
  return Number(insert.run(from, to, Number(isFinal)).lastInsertRowid);
}

function recordJump(db: Database, jump: ClockJump): void {
  const type: EventBody['type'] = 'clock.jumped';
  db.prepare('INSERT INTO events (at, type, data) VALUES (?, ?, ?)').run(jump.to, type, JSON.stringify(jump));
}
