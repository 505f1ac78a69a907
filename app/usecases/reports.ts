import { statSync } from 'node:fs';
import { StewardError } from '../../core/errors.js';
import type { ListedReport, Report } from '../../core/records/report.js';
import { clip } from '../../core/text/text.js';
import { record } from '../../store/events.js';
import { countUnread, findReport, listReports, markRead, reportFor } from '../../store/reports.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';

export const NO_REPORT_YET = 'There is no report yet. "steward night" writes one.';

export function resolveReport(store: Store, name: string): Report {
  const report = findReport(store, name.toLowerCase()) ?? findReport(store, `report-${name}`);
  if (report) return report;
  throw new StewardError('not-found', `There is no report "${clip(name, 60)}". See "steward report list".`);
}

/** The newest first. */
export function list(session: Session): ListedReport[] {
  return listReports(session.read().store);
}

export function countUnreadReports(session: Session): number {
  return countUnread(session.read().store);
}

/** Without `name`, returns the newest report. */
export function show(session: Session, name: string | undefined): Report {
  const { store } = session.read();
  const id = name ?? listReports(store, 1)[0]?.id;
  if (id === undefined) throw new StewardError('not-found', NO_REPORT_YET);
  return resolveReport(store, id);
}

/** Finds a report by its exact id. */
export function find(session: Session, id: string): Report | null {
  return findReport(session.read().store, id);
}

/** The id of the report that was made of an attempt's deliverable. */
export function idForAttempt(session: Session, attempt: string): string | null {
  return reportFor(session.read().store, attempt);
}

export function markAsRead(session: Session, id: string): void {
  const { store } = session.amend();
  store.write(() => {
    if (markRead(store, id)) record(store, { type: 'report.read', report: id });
  });
}

/** Copies every page and narration to a folder. `displayName` names the folder in messages. */
export async function exportTo(
  session: Session,
  folder: string,
  displayName: string,
): Promise<{ index: string; written: string[] }> {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new StewardError('usage', `${displayName} is not a folder.`);
  const { exportReports } = await import('../../reports/publish/export.js');
  return exportReports(session.read(), folder);
}

/** The podcast's RSS. Its file URLs start with `address`. */
export async function feed(session: Session, address: string): Promise<string> {
  const { podcastFeed } = await import('../../reports/publish/feed.js');
  return podcastFeed(session.read().store, session.workspace, address);
}
