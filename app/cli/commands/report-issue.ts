import { EXIT, StewardError } from '../../../core/errors.js';
import { checkSize, LIMITS } from '../../../core/limits.js';
import { printable } from '../../../core/text/text.js';
import { dayAround, localDay } from '../../../core/time/calendar.js';
import { issue } from '../../../orchestrator/night/publishing.js';
import { type Issued, reportDay } from '../../../orchestrator/night/report.js';
import { runErrand } from '../../../orchestrator/runtime/holder-request.js';
import { sayUndelivered } from '../../../orchestrator/runtime/notices.js';
import { nameFinder } from '../../../registry/mentions.js';
import { correctReport } from '../../../reports/publish/corrections.js';
import { fileDedupeKey, handIn } from '../../../reports/publish/hand-in.js';
import { correctForIntegrity } from '../../../reports/publish/remedy.js';
import { readReportFile } from '../../../reports/publish/report-file.js';
import { itemNamesAfter } from '../../../store/commits.js';
import { pendingNotices } from '../../../store/notices.js';
import { getReport, reportFor } from '../../../store/reports.js';
import { deliverIfAlone } from '../../deliver.js';
import type { Session } from '../../session.js';
import { reportJson } from '../../views/records.js';
import { type Invocation, timeFrom } from '../invocation.js';
import type { Output } from '../output.js';
import { resolveReport } from './report.js';
import { reportSummary } from './report-text.js';

export async function build(invocation: Invocation, { day = 'today' }: { day?: string }): Promise<Output> {
  const { config, clock } = invocation.here;
  const [now, zone, word] = [clock.now(), config.timezone, day.trim().toLowerCase()];
  const at =
    word === 'today' ? now : word === 'yesterday' ? dayAround(now, zone).from - 1 : timeFrom('--day', day, zone);
  if (dayAround(at, zone).from > now) throw new StewardError('usage', `--day: ${localDay(at, zone)} has not begun.`);

  const session = invocation.write();
  const { progress, signal } = invocation;
  const issued = await runErrand(session, { kind: 'report build', at }, progress, signal, ({ store }) =>
    reportDay({ ...session, store }, at, progress, signal),
  );
  return outputOf(invocation, session, issued);
}

export async function publish(invocation: Invocation, file: string): Promise<Output> {
  const path = invocation.path(file);
  const read = readReportFile(path, file, invocation.here.config.timezone);
  if (!read) throw new StewardError('bad-file', `${file}: it has no text.`);
  const session = invocation.write();
  const earlier = reportFor(session.store, fileDedupeKey(read));
  const id = earlier ?? (await handIn(session, path, read, nameFinder(itemNamesAfter(session.store, 0)))).id;
  correctForIntegrity(session);
  const notes = [
    ...(earlier ? [`This text has been published already, as ${earlier}.`] : []),
    ...(read.date && 'fault' in read.date ? [`${file}: its date was not used: ${read.date.fault}.`] : []),
  ];
  return issued(invocation, session, id, notes);
}

export function correct(invocation: Invocation, typed: string, text: string): Promise<Output> {
  checkSize('The correction', Buffer.byteLength(text), LIMITS.noteBytes);
  if (printable(text).trim() === '')
    throw new StewardError('usage', 'The correction is empty. Say what was wrong, and what is right.');
  const session = invocation.amend();
  return issued(invocation, session, correctReport(session, resolveReport(session.store, typed).id, text).id);
}

export async function issued(
  invocation: Invocation,
  session: Session,
  report: string,
  notes: string[] = [],
): Promise<Output> {
  const { progress, signal } = invocation;
  const problems = await runErrand(session, { kind: 'report issue', report }, progress, signal, ({ store }) =>
    issue({ ...session, store }, [report], progress, signal),
  );
  return outputOf(invocation, session, { report, problems }, notes);
}

async function outputOf(
  invocation: Invocation,
  session: Session,
  { report: id, problems }: Issued,
  notes: string[] = [],
): Promise<Output> {
  const { store, workspace } = session;
  await deliverIfAlone(session, invocation.signal);
  const report = getReport(store, id);
  return {
    json: { ...reportJson(workspace, report), problems },
    text: reportSummary(workspace, report),
    warnings: [...notes, ...problems, ...sayUndelivered(pendingNotices(store))],
    exit: problems.length > 0 ? EXIT.unfinished : EXIT.done,
  };
}
