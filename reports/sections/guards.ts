import { GUARDS } from '../../core/records/guard.js';
import { localDay } from '../../core/time/calendar.js';
import type { Facts } from '../facts/facts.js';
import { toEvents, toPage } from '../render/links.js';
import { table } from '../render/markdown.js';
import type { Entry } from './section.js';
import { pageOnlyEntry } from './section.js';

const DRILL_FAULTS = { fail: 'did not fire', unavailable: 'could not be tried' } as const;

/** A guard that has never fired may not work, so each night report says when each guard last fired. */
export function guardsTable({ guards, span, zone }: Facts): Entry[] {
  if (span.kind !== 'night') return [];
  const day = (at: number | null): string => (at === null ? 'not yet' : localDay(at, zone));
  const rows = guards.map(({ name, firedAt, drill, drilledAt }) => [
    GUARDS[name],
    day(firedAt),
    drill && drill.result !== 'pass'
      ? `${day(drilledAt)}; ${DRILL_FAULTS[drill.result]} on ${day(drill.at)}`
      : day(drilledAt),
  ]);
  const drills = toEvents(guards.flatMap(({ drill }) => drill ?? []));
  return pageOnlyEntry(
    table(['Guard against', 'Last fired for real', 'In a drill'], rows),
    drills.length > 0 ? drills : toPage('log'),
  );
}
