import { join } from 'node:path';
import type { Config } from '../../core/config/schema.js';
import type { SeatConfig, SeatSettings } from '../../core/config/seats.js';
import { fullPath } from '../../core/paths.js';
import type { Terms } from '../../core/records/commission.js';
import { PERIODS, type SeatUsage, whyUnavailable } from '../../core/records/seat.js';
import { MINUTE } from '../../core/time/duration.js';
import type { ActivityWatch } from '../../models/agents/activity.js';
import { hasSpareWork } from '../../store/commissions.js';
import { lastEvent, record } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { seatsFor } from './admission.js';
import { seatUsageOf } from './usage.js';

/** A seat that is this many points behind gets spare work however busy its agents look. */
const FAR_BEHIND = 15;
const IDLE_AFTER = 15 * MINUTE;

export const WHY_SPARE_WAITS = `it is spare, and no seat is behind its pace with idle agents, or ${FAR_BEHIND} points behind`;

/**
 * How far a seat is behind its pace, in percentage points: the share of its longest window that has passed, minus the
 * share that is used or reserved. The longest window counts because its unused budget goes to waste. If two windows are
 * equally long, the smaller deficit counts. Null if no window has begun.
 */
export function paceDeficitOf({ windows }: SeatUsage, now: number): number | null {
  const longest = PERIODS.findLast((period) => windows.some(({ per, beganAt }) => per === period && beganAt !== null));
  const deficits = windows.flatMap(({ per, beganAt, resetsAt, percent, reserved, limit }) => {
    if (per !== longest || beganAt === null || resetsAt === null) return [];
    const percentElapsed = (100 * (now - beganAt)) / (resetsAt - beganAt);
    const percentReserved = (100 * reserved) / (limit || 1);
    return percentElapsed - percent - percentReserved;
  });
  return deficits.length > 0 ? Math.round(10 * Math.min(...deficits)) / 10 : null;
}

/** The seat that spare work would go to now: the allowed seat that is furthest behind its pace. */
export function seatForSpare(store: Store, settings: SeatSettings, terms: Terms): string | null {
  const idle = lastEvent(store, 'pace.read')?.idle ?? [];
  const behind = (seatsFor(settings, terms) ?? Object.entries(settings.seats)).flatMap(([name, seat]) => {
    const usage = seatUsageOf(store, settings, name, seat, terms.model ?? seat.model);
    const deficit = whyUnavailable(usage) ? 0 : (paceDeficitOf(usage, store.clock.now()) ?? 0);
    return deficit >= FAR_BEHIND || (deficit > 0 && idle.includes(name)) ? { name, deficit } : [];
  });
  return behind.sort((a, b) => b.deficit - a.deficit)[0]?.name ?? null;
}

/** Where the author's agents on these seats keep their transcripts. */
export function transcriptFolders(
  root: string,
  { watch }: Pick<Config, 'watch'>,
  seats: readonly SeatConfig[],
): string[] {
  const seatFolders = seats.flatMap(({ home, provider }) =>
    home ? join(home, provider === 'codex' ? 'sessions' : 'projects') : [],
  );
  return [...new Set([...watch.transcripts, ...seatFolders].map((folder) => fullPath(root, folder)))];
}

/** Records which seats' agents are idle. It checks once a minute, and only while spare work is waiting. */
export class IdleSeatWatch {
  private watch: ActivityWatch | null = null;
  private lastCheckMinute: number | null = null;

  constructor(private readonly store: Store) {}

  async check(config: Config): Promise<void> {
    const { store } = this;
    const now = store.clock.now();
    if (Math.floor(now / MINUTE) === this.lastCheckMinute || !hasSpareWork(store)) return;
    this.lastCheckMinute = Math.floor(now / MINUTE);
    this.watch ??= new (await import('../../models/agents/activity.js')).ActivityWatch();
    const idle: string[] = [];
    for (const [name, seat] of Object.entries(config.seats)) {
      const activeAt = await this.watch.activeAt(transcriptFolders(store.workspace.root, config, [seat]), now);
      if (now - activeAt >= IDLE_AFTER) idle.push(name);
    }
    if (String(lastEvent(store, 'pace.read')?.idle) !== String(idle)) record(store, { type: 'pace.read', idle });
  }
}
