import type { Session } from '../../app/session.js';
import { codeOf, messageOf } from '../../core/errors.js';
import { fullPath } from '../../core/paths.js';
import type { Progress } from '../../core/progress.js';
import type { ListedReport } from '../../core/records/report.js';
import { announceReports } from '../../reports/delivery/announce.js';
import { stageDeliverables } from '../../reports/publish/deliverables.js';
import { exportReports } from '../../reports/publish/export.js';
import { correctForIntegrity } from '../../reports/publish/remedy.js';
import { voiceReports } from '../../reports/publish/voice.js';
import { readWatched } from '../../reports/publish/watch.js';
import { getReport } from '../../store/reports.js';
import { stageTrials } from '../trials/publish.js';
import { reportsInHand } from './publishing-due.js';

export async function voice(
  session: Session,
  reports: readonly ListedReport[],
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  const { workspace, config, store } = session;
  if (config.voice.engine === 'off' || reports.length === 0) return;
  const { narrator } = await import('../../app/narration.js');
  await voiceReports(session, reports, narrator(workspace, config.voice, store.clock, progress, signal));
}

/** Copies reports to `reports.exportTo`, if that is set. */
export function copyOut(session: Session, only?: readonly ListedReport[]): void {
  const { exportTo } = session.config.reports;
  if (exportTo) exportReports(session, fullPath(session.workspace.root, exportTo), only);
}

/** Takes staged reports on: narrated, copied out and announced. They are announced whatever fails. Returns what did. */
export async function issue(
  session: Session,
  ids: readonly string[],
  progress: Progress,
  signal: AbortSignal,
): Promise<string[]> {
  const reports = ids.map((id) => getReport(session.store, id));
  const faults: string[] = [];
  const steps = {
    'The narration': () => voice(session, reports, progress, signal),
    'The copy to reports.exportTo': () => copyOut(session, reports),
  };
  for (const [name, step] of reports.length > 0 ? Object.entries(steps) : []) {
    try {
      await step();
    } catch (error) {
      if (codeOf(error) === 'lease-lost' || signal.aborted) throw error;
      faults.push(`${name} did not finish: ${messageOf(error)}`);
    }
  }
  announceReports(session.store, session.config, reports);
  return faults;
}

/**
 * One round of publishing: passed deliverables and the `watched` files are staged, integrity offences are corrected, and
 * whatever lacks a narration or a notice is given it. The session's store must be the holder's.
 */
export async function publish(
  session: Session,
  progress: Progress,
  signal: AbortSignal,
  watched: readonly string[] = session.config.watch.reports,
): Promise<{ unread: string[]; faults: string[] }> {
  await stageDeliverables(session);
  stageTrials(session);
  const unread = await readWatched(session, watched);
  correctForIntegrity(session);
  const ids = reportsInHand(session).map(({ id }) => id);
  return { unread: unread.map(({ cause }) => cause), faults: await issue(session, ids, progress, signal) };
}
