import { join } from 'node:path';
import type { Config } from '../../core/config/schema.js';
import type { SeatConfig, SeatSettings } from '../../core/config/seats.js';
import { fullPath } from '../../core/paths.js';
import type { Terms } from '../../core/records/commission.js';
import { PERIODS, type Standing, whyUnfit } from '../../core/records/seat.js';
import { MINUTE } from '../../core/time/duration.js';
import type { ActivityWatch } from '../../models/agents/activity.js';
import { hasSpareWork } from '../../store/commissions.js';
import { lastEvent, record } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { seatsFor } from './admission.js';
import { standingOf } from './standing.js';

/** A seat that is this many points behind gets spare work however busy its agents look. */
const FAR_BEHIND = 15;
const IDLE_AFTER = 15 * MINUTE;

export const SPARE_WAITS = `it is spare, and no seat is behind its pace with idle agents, or ${FAR_BEHIND} points behind`;

/**
 * The share of a seat's longest window that has passed, less the share that is used or reserved, in points. What is left
 * of that window is what goes to waste. Of two as long, the one that is less behind counts. Null if none has begun.
 */
export function deficitOf({ windows }: Standing, now: number): number | null {
  const longest = PERIODS.findLast((period) => windows.some(({ per, beganAt }) => per === period && beganAt !== null));
  const deficits = windows.flatMap(({ per, beganAt, resetsAt, percent, reserved, limit }) =>
    per === longest && beganAt !== null && resetsAt !== null
      ? (100 * (now - beganAt)) / (resetsAt - beganAt) - percent - (100 * reserved) / (limit || 1)
      : [],
  );
  return deficits.length > 0 ? Math.round(10 * Math.min(...deficits)) / 10 : null;
}

/** The seat that spare work would go to now: of those that it may use, the one that is furthest behind. */
export function seatForSpare(store: Store, settings: SeatSettings, terms: Terms): string | null {
  const idle = lastEvent(store, 'pace.read')?.idle ?? [];
  const behind = (seatsFor(settings, terms) ?? Object.entries(settings.seats)).flatMap(([name, seat]) => {
    const standing = standingOf(store, settings, name, seat, terms.model ?? seat.model);
    const deficit = whyUnfit(standing) ? 0 : (deficitOf(standing, store.clock.now()) ?? 0);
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
  const own = seats.flatMap(({ home, provider }) =>
    home ? join(home, provider === 'codex' ? 'sessions' : 'projects') : [],
  );
  return [...new Set([...watch.transcripts, ...own].map((folder) => fullPath(root, folder)))];
}

/** Keeps on record which seats' agents are idle. It looks once a minute, and only while spare work waits. */
export class PaceGuard {
  private watch: ActivityWatch | null = null;
  private lookedIn: number | null = null;

  constructor(private readonly store: Store) {}

  async look(config: Config): Promise<void> {
    const { store } = this;
    const now = store.clock.now();
    if (Math.floor(now / MINUTE) === this.lookedIn || !hasSpareWork(store)) return;
    this.lookedIn = Math.floor(now / MINUTE);
    this.watch ??= new (await import('../../models/agents/activity.js')).ActivityWatch();
    const idle: string[] = [];
    for (const [name, seat] of Object.entries(config.seats)) {
      const activeAt = await this.watch.activeAt(transcriptFolders(store.workspace.root, config, [seat]), now);
      if (now - activeAt >= IDLE_AFTER) idle.push(name);
    }
    if (String(lastEvent(store, 'pace.read')?.idle) !== String(idle)) record(store, { type: 'pace.read', idle });
  }
}
