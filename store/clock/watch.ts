import type { Database, Statement } from 'better-sqlite3';
import type { ClockJump } from '../../core/records/clock-jump.js';
import type { Clock } from '../../core/time/clock.js';
import { MINUTE } from '../../core/time/duration.js';
import { needsMigration } from '../migrate.js';
import { handleJump, hasGoneBack, SHORTEST_GAP } from './jumps.js';

const NOTE_TIME_EVERY = MINUTE;

interface Seen {
  /** The latest time that the store was written at. */
  lastSeen: number | null;
  simulated: number;
}

/** Compares the clock with the latest time that the store has seen. */
export class ClockWatch {
  private select: Statement<[], Seen> | null = null;
  private readonly opened: { now: number; uptime: number };

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {
    this.opened = { now: clock.now(), uptime: clock.uptime() };
  }

  get isSimulated(): boolean {
    return this.seen()?.simulated === 1;
  }

  /** Whether `check` has anything to write. */
  get isDue(): boolean {
    const seen = this.seen();
    if (!seen) return false;
    const now = this.clock.now();
    return seen.lastSeen === null || now - seen.lastSeen >= NOTE_TIME_EVERY || hasGoneBack(seen.lastSeen, now);
  }

  /** A jump back that no write has dealt with yet. */
  get pendingJump(): ClockJump | null {
    const from = this.seen()?.lastSeen ?? null;
    const to = this.clock.now();
    return from !== null && hasGoneBack(from, to) ? { from, to } : null;
  }

  /** The time since the store was last written, if it is long, and this process has not been awake to see it pass. */
  get pendingGap(): ClockJump | null {
    const from = this.seen()?.lastSeen ?? null;
    const to = this.clock.now();
    if (from === null) return null;
    const awakeUntil = this.opened.now + this.clock.uptime() - this.opened.uptime;
    const wasAwake = this.opened.now - from < SHORTEST_GAP && Math.abs(to - awakeUntil) < SHORTEST_GAP;
    return to - from >= SHORTEST_GAP && !wasAwake ? { from, to } : null;
  }

  /** Call it first in a transaction, so that nothing is recorded under a new clock before the record is corrected. */
  check(): void {
    if (!this.isDue) return;
    const { db, pendingGap: gap } = this;
    const lastSeen = this.seen()?.lastSeen ?? null;
    const now = this.clock.now();
    if (lastSeen !== null) handleJump(db, lastSeen, now);
    if (gap) db.prepare('REPLACE INTO clock_gaps VALUES (?, ?)').run(gap.from, Math.min(gap.to, now));
    db.prepare('UPDATE workspace SET last_seen_at = ?').run(now);
  }

  /** Undefined until the store has been migrated. */
  private seen(): Seen | undefined {
    if (!this.select && needsMigration(this.db)) return undefined;
    this.select ??= this.db.prepare('SELECT last_seen_at AS lastSeen, simulated FROM workspace');
    return this.select.get();
  }
}
