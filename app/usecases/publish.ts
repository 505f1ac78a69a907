import { StewardError } from '../../core/errors.js';
import { checkNoteSize } from '../../core/limits.js';
import type { Progress } from '../../core/progress.js';
import type { Report } from '../../core/records/report.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { printable } from '../../core/text/text.js';
import { dayBounds, localDay } from '../../core/time/calendar.js';
import { publishIfDue } from '../../orchestrator/night/publish-if-due.js';
import { issueReports } from '../../orchestrator/night/publishing.js';
import type { IssuedReport } from '../../orchestrator/night/report.js';
import { reportDay } from '../../orchestrator/night/report.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { runAsHolder } from '../../orchestrator/runtime/holder-request.js';
import { sayUndelivered, sendNoticesIfNoHolder } from '../../orchestrator/runtime/send-notices.js';
import { nameFinder } from '../../registry/mentions.js';
import { correctReport } from '../../reports/publish/corrections.js';
import { readReportFile } from '../../reports/publish/report-file.js';
import { fileDedupeKey, stageReportFile } from '../../reports/publish/stage-file.js';
import { correctSubstitutedReports } from '../../reports/publish/substitutions.js';
import { itemNamesAfter } from '../../store/commits.js';
import { pendingNotices } from '../../store/notices.js';
import { getReport, reportFor } from '../../store/reports.js';
import { servicesFor } from '../services.js';
import type { Session } from '../session.js';
import { resolveReport } from './reports.js';

/** The result of narrating and announcing a report. */
export interface Published {
  report: Report;
  /** The steps that could not be finished, such as the narration. */
  problems: string[];
  /** The problems, plus anything else that the author should know. */
  warnings: string[];
}

/** Writes the report of the calendar day that holds `at`. */
export async function buildDayReport(
  session: Session,
  at: number,
  progress: Progress,
  signal: AbortSignal,
): Promise<Published> {
  const zone = session.config.timezone;
  if (dayBounds(at, zone).from > session.clock.now())
    throw new StewardError('usage', `--day: ${localDay(at, zone)} has not begun.`);
  const opened = session.write();
  const { narrator } = servicesFor(session);
  const issued = await runAsHolder(opened, { kind: 'report build', at }, progress, signal, (holder) =>
    reportDay(holder, at, narrator, progress, signal),
  );
  return finish(opened, issued, signal);
}

/** Publishes a report that the author or another agent wrote. `displayName` names the file in messages. */
export async function publishFile(
  session: Session,
  path: string,
  displayName: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<Published> {
  const file = readReportFile(path, displayName, session.config.timezone, redactorFor(session.workspace.root));
  if (!file) throw new StewardError('bad-file', `${displayName}: it has no text.`);
  const opened = session.write();
  const { store } = opened;
  const existingId = reportFor(store, fileDedupeKey(file));
  const id = existingId ?? (await stageReportFile(opened, path, file, nameFinder(itemNamesAfter(store, 0)))).id;
  correctSubstitutedReports(opened);
  const notes = [
    ...(existingId ? [`This text has been published already, as ${existingId}.`] : []),
    ...(file.date && 'fault' in file.date ? [`${displayName}: its date was not used: ${file.date.fault}.`] : []),
  ];
  const published = await issueReport(session, id, progress, signal);
  return { ...published, warnings: [...notes, ...published.warnings] };
}

/** Puts a dated correction on a report, and narrates and announces it again. */
export function publishCorrection(
  session: Session,
  name: string,
  text: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<Published> {
  checkCorrection(text);
  const opened = session.amend();
  const { id } = correctReport(opened, resolveReport(opened.store, name).id, text);
  return issueReport(session, id, progress, signal);
}

export function checkCorrection(text: string): void {
  checkNoteSize('The correction', text);
  if (printable(text).trim() === '')
    throw new StewardError('usage', 'The correction is empty. Say what was wrong, and what is right.');
}

/** Narrates, exports and announces a stored report. */
export async function issueReport(
  session: Session,
  report: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<Published> {
  const opened = session.write();
  const { narrator } = servicesFor(session);
  const problems = await runAsHolder(opened, { kind: 'report issue', report }, progress, signal, (holder) =>
    issueReports(holder, [report], narrator, progress, signal),
  );
  return finish(opened, { report, problems }, signal);
}

/** Publishes everything that is waiting, such as a submission's deliverable. Returns the problems. */
export async function publishWaiting(session: Session, progress: Progress, signal: AbortSignal): Promise<string[]> {
  const opened = session.write();
  const { narrator } = servicesFor(session);
  const problems = await runAsHolder(opened, { kind: 'publish' }, progress, signal, (holder) =>
    publishIfDue(holder, narrator, progress, signal),
  );
  await sendNoticesIfNoHolder(opened.store, opened.config, signal);
  return problems;
}

async function finish({ store, config }: OpenWorkspace, issued: IssuedReport, signal: AbortSignal): Promise<Published> {
  const { report, problems } = issued;
  await sendNoticesIfNoHolder(store, config, signal);
  const warnings = [...problems, ...sayUndelivered(pendingNotices(store))];
  return { report: getReport(store, report), problems, warnings };
}
