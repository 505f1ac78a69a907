import { type Event, eventsOf } from '../../core/records/event.js';
import type { ListedReport } from '../../core/records/report.js';
import { dayAround } from '../../core/time/calendar.js';
import { DAY } from '../../core/time/duration.js';
import { eventsAfter, eventsBetween, eventsSince } from '../../store/events.js';
import { latestNightReport, listReports } from '../../store/reports.js';
import type { Store } from '../../store/store.js';

/** A night that has some of its hours in a day. It has no end while it goes on, or if it was cut short. */
export interface NightWithin {
  from: number;
  to: number | null;
  report: string | null;
}

/** The stretch of the record that a report tells of. */
export type Span = {
  from: number;
  to: number;
  /** All that is told. For a night, that is everything since the last night's report. */
  events: Event[];
  /** The part of it that lies between `from` and `to`. */
  own: Event[];
  /** It reaches up to now, so how things stand now belongs in it. */
  isCurrent: boolean;
} & ({ kind: 'night'; previous: ListedReport | null } | { kind: 'day'; nights: NightWithin[] });

export function nightSpan(store: Store): Span {
  const previous = latestNightReport(store);
  const events = eventsAfter(store, previous?.throughEvent ?? 0);
  const began = eventsOf(events, 'night.started').at(-1);
  if (!began) throw new Error('there is no night to report on');
  const own = events.filter(({ id }) => id >= began.id);
  return { kind: 'night', from: began.at, to: store.clock.now(), events, own, isCurrent: true, previous };
}

/** The calendar day that holds `at`, or as much of it as has passed. */
export function daySpan(store: Store, at: number, zone: string): Span {
  const [{ from, to }, now] = [dayAround(at, zone), store.clock.now()];
  const events = eventsBetween(store, from, to);
  const nights = nightsSince(store, from - DAY).filter((night) => night.from < to && (night.to ?? night.from) >= from);
  return { kind: 'day', from, to: Math.min(to, now), events, own: events, isCurrent: now < to, nights };
}

function nightsSince(store: Store, since: number): NightWithin[] {
  const starts = eventsSince(store, 'night.started', since);
  const ends = eventsSince(store, 'night.finished', since);
  const reports = listReports(store);
  return starts.map((start, index) => {
    const isOwn = (id: number): boolean => id >= start.id && id < (starts[index + 1]?.id ?? Number.POSITIVE_INFINITY);
    return {
      from: start.at,
      to: ends.find(({ id }) => isOwn(id))?.at ?? null,
      report: reports.find(({ throughEvent }) => isOwn(throughEvent ?? 0))?.id ?? null,
    };
  });
}
