import { DateTime } from 'luxon';
import type { Report } from '../../core/records/report.js';
import { dayBounds } from '../../core/time/calendar.js';
import { eventsBetween } from '../../store/events.js';
import { dayOfReport, findReport, listReports } from '../../store/reports.js';
import type { Session } from '../session.js';

/** The events that a report covers, as a range of their ids. */
export interface ReportPeriod {
  report: Report;
  from: number;
  to: number;
}

/** Null unless it is the report of a night or of a day. */
export function reportPeriod(session: Session, id: string): ReportPeriod | null {
  const { store, config } = session.read();
  const report = findReport(store, id);
  if (!report) return null;
  if (report.throughEvent !== null) {
    const to = report.throughEvent;
    const previous = listReports(store).find(({ throughEvent }) => throughEvent !== null && throughEvent < to);
    return { report, from: (previous?.throughEvent ?? 0) + 1, to };
  }
  const day = dayOfReport(store, id);
  if (day === null) return null;
  const { from, to } = dayBounds(DateTime.fromISO(day, { zone: config.timezone }).toMillis(), config.timezone);
  const events = eventsBetween(store, from, Math.min(to, report.stagedAt + 1));
  return { report, from: events[0]?.id ?? 0, to: events.at(-1)?.id ?? 0 };
}
