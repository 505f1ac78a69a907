import { DETECTOR_NAMES } from '../../core/records/finding.js';
import { knownPercent } from '../../core/records/seat.js';
import { allSeatUsage } from '../../orchestrator/budget/usage.js';
import { liveLease } from '../../orchestrator/runtime/lease.js';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { openCards } from '../../store/cards.js';
import { countCommissions } from '../../store/commissions.js';
import { lastEvent } from '../../store/events.js';
import { countOpenFindings } from '../../store/findings.js';
import { countItems } from '../../store/items.js';
import { getLease } from '../../store/lease.js';
import { pendingNotices } from '../../store/notices.js';
import { countUnread } from '../../store/reports.js';
import { countSlots } from '../../store/slots.js';
import type { Session } from '../session.js';

/** The numbers that a monitor scrapes. A value that has never been measured is null. */
export interface Metrics {
  problems: number;
  isLeaseHeld: boolean;
  generation: number | null;
  lastNightAt: number | null;
  openCards: number;
  unreadReports: number;
  pendingNotices: number;
  seatPercents: Record<string, number>;
  items: Record<string, number>;
  commissions: Record<string, number>;
  openFindings: Record<string, number>;
  endedSlots: { job: string; state: string; n: number }[];
}

/** Every value is read from the store, so all processes report the same values and a restart does not reset them. */
export function getMetrics(session: Session): Metrics {
  const { store, config } = session.read();
  return {
    problems: problemsIn(store, config).length,
    isLeaseHeld: liveLease(store) !== null,
    generation: getLease(store)?.generation ?? null,
    lastNightAt: lastEvent(store, 'night.finished')?.at ?? null,
    openCards: openCards(store).length,
    unreadReports: countUnread(store),
    pendingNotices: pendingNotices(store).length,
    seatPercents: Object.fromEntries(
      allSeatUsage(store, config).flatMap((usage) =>
        knownPercent(usage) === null ? [] : [[usage.name, usage.percent]],
      ),
    ),
    items: countItems(store),
    commissions: countCommissions(store),
    openFindings: Object.fromEntries(DETECTOR_NAMES.map((name) => [name, countOpenFindings(store, name)])),
    endedSlots: countSlots(store).filter(({ state }) => state !== 'waiting' && state !== 'running'),
  };
}
