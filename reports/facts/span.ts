import { type Event, eventsOf } from '../../core/records/event.js';
import type { ListedReport } from '../../core/records/report.js';
import { dayBounds } from '../../core/time/calendar.js';
import { DAY } from '../../core/time/duration.js';
import { eventsAfter, eventsBetween, eventsSince } from '../../store/events.js';
import { latestNightReport, listReports } from '../../store/reports.js';
import type { Store } from '../../store/store.js';

/** A night that overlaps a day. `to` is null if the night is still running or was interrupted. */
export interface OverlappingNight {
  from: number;
  to: number | null;
  report: string | null;
}

/** The period that a report covers, with its events. */
export type Span = {
  from: number;
  to: number;
  /** Every event that the report covers. For a night, that is every event since the last night report. */
  events: Event[];
  /** The events between `from` and `to`. */
  periodEvents: Event[];
  /** True if the span ends now, so the report includes the current state. */
  isCurrent: boolean;
} & ({ kind: 'night'; previous: ListedReport | null } | { kind: 'day'; nights: OverlappingNight[] });

export function nightSpan(store: Store): Span {
  const previous = latestNightReport(store);
  const events = eventsAfter(store, previous?.throughEvent ?? 0);
  const began = eventsOf(events, 'night.started').at(-1);
  if (!began) throw new Error('there is no night to report on');
  const periodEvents = events.filter(({ id }) => id >= began.id);
  return { kind: 'night', from: began.at, to: store.clock.now(), events, periodEvents, isCurrent: true, previous };
}

/** The calendar day that contains `at`. For today, the span ends now. */
export function daySpan(store: Store, at: number, zone: string): Span {
  const { from, to } = dayBounds(at, zone);
  const now = store.clock.now();
  const events = eventsBetween(store, from, to);
  const nights = nightsSince(store, from - DAY).filter((night) => night.from < to && (night.to ?? night.from) >= from);
  return { kind: 'day', from, to: Math.min(to, now), events, periodEvents: events, isCurrent: now < to, nights };
}

function nightsSince(store: Store, since: number): OverlappingNight[] {
  const starts = eventsSince(store, 'night.started', since);
  const ends = eventsSince(store, 'night.finished', since);
  const reports = listReports(store);
  return starts.map((start, index) => {
    const isInNight = (id: number): boolean =>
      id >= start.id && id < (starts[index + 1]?.id ?? Number.POSITIVE_INFINITY);
    return {
      from: start.at,
      to: ends.find(({ id }) => isInNight(id))?.at ?? null,
      report: reports.find(({ throughEvent }) => isInNight(throughEvent ?? 0))?.id ?? null,
    };
  });
}
