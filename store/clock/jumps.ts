/**
 * A clock that goes forward looks like a machine that slept, so a wrong clock shows only when it goes back. Either that
 * ends a time in a false future, or it begins a time in a false past, and the clock will later return.
 */

import type { Database } from 'better-sqlite3';
import type { ClockJump } from '../../core/records/clock-jump.js';
import type { EventBody } from '../../core/records/event.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import { closeSchedules, correctFutureTimes, undoCorrections } from './correct-times.js';
import { correctedAt, ERA } from './corrected-times.js';

/** As in cron, a smaller step back is waited out, so that no slot is repeated. */
const SMALLEST_JUMP = 3 * HOUR;

/** Steward runs at least once a night, so a longer gap is a machine that was off, or a wrong clock. */
export const SHORTEST_GAP: number = 2 * DAY;

/** A jump back that cancels a gap this long has put the clock right, and is never undone. */
const CERTAIN_GAP = 30 * DAY;

/** A clock has returned even if it falls short by this share of the way that it went back. */
const RETURN_MARGIN = 0.1;

type NumberedJump = ClockJump & { n: number };

export function hasGoneBack(lastSeen: number, now: number): boolean {
  return lastSeen - now > SMALLEST_JUMP;
}

/** Call it in a transaction. If the clock has jumped since `lastSeen`, it records that and corrects the record. */
export function handleJump(db: Database, lastSeen: number, now: number): void {
  const before = db.prepare<[], number>(`SELECT ${ERA}`).pluck().get() ?? 0;
  const returnedTo = handleReturns(db, lastSeen, now);
  if (hasGoneBack(returnedTo, now)) handleJumpBack(db, returnedTo, now);
  // One move of the clock can take several steps to correct, and is told once.
  db.prepare('UPDATE clock_jumps SET is_reported = 1 WHERE n > ?').run(before + 1);
  const jump = db
    .prepare<[number], ClockJump>('SELECT from_at AS "from", to_at AS "to" FROM clock_jumps WHERE n = ?')
    .get(before + 1);
  if (jump) recordJump(db, jump);
}

/** The times of the events on each side of the point at which the record first passed `time`, and of the latest after it. */
function eventsAround(db: Database, time: number): Record<'before' | 'after' | 'last', number | null> {
  const times = db
    .prepare<[number], ReturnType<typeof eventsAround>>(`
      WITH dated AS (SELECT id, ${correctedAt('events')} AS at FROM events),
        future AS (SELECT min(id) AS id, min(at) AS first, max(at) AS last FROM dated WHERE at > ?)
      SELECT (SELECT max(at) FROM dated WHERE future.id IS NULL OR dated.id < future.id) AS before, first AS after, last
      FROM future`)
    .get(time);
  return times ?? { before: null, after: null, last: null };
}

function handleJumpBack(db: Database, lastSeen: number, now: number): void {
  const atNow = eventsAround(db, now);
  const from = Math.max(lastSeen, atNow.last ?? lastSeen);
  const gapOf = ({ before, after }: typeof atNow): number =>
    before === null ? 0 : Math.min(after ?? lastSeen, lastSeen) - before;
  // A clock that is put right may land a little before where it leapt from.
  const justAfter = eventsAround(db, now + SMALLEST_JUMP);
  const halfWay = (from - now) / 2;
  const times = [atNow, justAfter].find((each) => gapOf(each) >= Math.min(halfWay, SHORTEST_GAP)) ?? atNow;
  // Only a gap that makes up most of the way back is taken for a leap ahead.
  const leapLength = gapOf(times) >= halfWay ? gapOf(times) : 0;
  const { before, after } = times;
  const lastRightTime = before ?? now;
  const futureBegan = Math.min(after ?? lastSeen, lastSeen);
  // Jobs ran for as long as the false future lasted. Only the slots after that are caught up on.
  const scheduledUntil = Math.max(lastRightTime, Math.min(now, lastRightTime + (from - futureBegan)));
  const earlyAfter = leapLength >= SHORTEST_GAP ? Math.max(lastRightTime, now) : null;
  const jump = beginEra(db, { from, to: now }, leapLength >= CERTAIN_GAP, earlyAfter);
  correctFutureTimes(db, { jump, now, from: futureBegan, by: now - from, scheduledUntil });
  db.prepare('DELETE FROM clock_gaps WHERE to_at > ?').run(now);
}

/** The latest jump back that still stands, if a move from `lastSeen` to `now` takes it back. */
function jumpUndoneBy(db: Database, lastSeen: number, now: number): NumberedJump | null {
  const back = db
    .prepare<[number], NumberedJump>(
      'SELECT n, from_at AS "from", to_at AS "to" FROM clock_jumps WHERE NOT is_final AND from_at > ? ORDER BY n DESC LIMIT 1',
    )
    .get(lastSeen);
  if (!back) return null;
  const distance = back.from - back.to;
  // With a shorter move, the clock has only run on to the time that it once had.
  return now >= back.from - distance * RETURN_MARGIN && now - lastSeen >= distance / 2 ? back : null;
}

/** Undoes each jump back that the clock has returned from, the latest first. Returns the time that the record has reached. */
function handleReturns(db: Database, lastSeen: number, now: number): number {
  let reached = lastSeen;
  for (let back = jumpUndoneBy(db, reached, now); back; back = jumpUndoneBy(db, reached, now)) {
    // What the clock would show if it had not made this jump.
    const resumed = back.from + Math.max(0, reached - back.to);
    const to = hasGoneBack(back.from, now) || jumpUndoneBy(db, resumed, now) ? resumed : now;
    const scheduledUntil = Math.max(back.from, Math.min(to, resumed));
    const jump = beginEra(db, { from: lastSeen, to: now }, true, null);
    undoCorrections(
      db,
      { jump, now: to, from: earliestTimeSince(db, back), by: to - reached, scheduledUntil },
      back.n,
      back.from,
    );
    db.prepare('UPDATE clock_jumps SET is_final = 1, early_after = NULL WHERE n = ?').run(back.n);
    reached = to;
  }
  return reached;
}

/** After a jump back, the clock may have stepped back a little further, which is no jump of its own. */
function earliestTimeSince(db: Database, { to }: ClockJump): number {
  const earliest = db
    .prepare<[{ to: number }], number | null>(`
      SELECT min(at) FROM events WHERE at >= @to - ${SMALLEST_JUMP}
        AND id > (SELECT max(id) FROM events WHERE type = 'clock.jumped' AND at = @to)`)
    .pluck()
    .get({ to });
  return Math.min(to, earliest ?? to);
}

/** Returns the jump's number. */
function beginEra(db: Database, { from, to }: ClockJump, isFinal: boolean, earlyAfter: number | null): number {
  closeSchedules(db);
  // What a source's dates mean was decided by the old clock.
  db.exec('UPDATE sources SET last_read = NULL');
  const insert = db.prepare(
    'INSERT INTO clock_jumps (from_at, to_at, is_final, early_after, is_reported) VALUES (?, ?, ?, ?, 0)',
  );
  return Number(insert.run(from, to, Number(isFinal), earlyAfter).lastInsertRowid);
}

function recordJump(db: Database, jump: ClockJump): void {
  const type: EventBody['type'] = 'clock.jumped';
  db.prepare('INSERT INTO events (at, type, data) VALUES (?, ?, ?)').run(jump.to, type, JSON.stringify(jump));
}
