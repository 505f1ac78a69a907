import { codeOf, messageOf } from '../../core/errors.js';
import { fullPath } from '../../core/paths.js';
import type { Progress } from '../../core/progress.js';
import type { ListedReport } from '../../core/records/report.js';
import { announceReports } from '../../reports/delivery/announce.js';
import { stageBlindAudits } from '../../reports/publish/blind-audits.js';
import { stageDeliverables } from '../../reports/publish/deliverables.js';
import { exportReports } from '../../reports/publish/export.js';
import { addNarrations } from '../../reports/publish/narrate.js';
import { correctSubstitutedReports } from '../../reports/publish/substitutions.js';
import { stageWatchedFiles } from '../../reports/publish/watch.js';
import { getReport } from '../../store/reports.js';
import type { LeaseHolder, Narrator } from '../runtime/context.js';
import { stageTrials } from '../trials/publish.js';
import { reportsToFinish } from './publishing-due.js';

export async function narrateReports(
  holder: LeaseHolder,
  reports: readonly ListedReport[],
  narrator: Narrator,
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  const { voice } = holder.config;
  if (voice.engine === 'off' || reports.length === 0) return;
  await addNarrations(holder, reports, (script) => narrator(script, voice, progress, signal));
}

/** Copies reports to `reports.exportTo`, if that is set. */
export function exportIfConfigured(holder: LeaseHolder, only?: readonly ListedReport[]): void {
  const { exportTo } = holder.config.reports;
  if (exportTo) exportReports(holder, fullPath(holder.workspace.root, exportTo), only);
}

/** Narrates, exports and announces staged reports. They are announced even if a step fails. Returns what failed. */
export async function issueReports(
  holder: LeaseHolder,
  ids: readonly string[],
  narrator: Narrator,
  progress: Progress,
  signal: AbortSignal,
): Promise<string[]> {
  const reports = ids.map((id) => getReport(holder.store, id));
  const faults: string[] = [];
  const steps = {
    'The narration': () => narrateReports(holder, reports, narrator, progress, signal),
    'The copy to reports.exportTo': () => exportIfConfigured(holder, reports),
  };
  for (const [name, step] of reports.length > 0 ? Object.entries(steps) : []) {
    try {
      await step();
    } catch (error) {
      if (codeOf(error) === 'lease-lost' || signal.aborted) throw error;
      faults.push(`${name} did not finish: ${messageOf(error)}`);
    }
  }
  announceReports(holder.store, holder.config, reports);
  return faults;
}

/**
 * One round of publishing. It stages passed deliverables and the `watched` files, corrects reports after integrity
 * offences, and adds the narrations and notices that are missing.
 */
export async function publishReports(
  holder: LeaseHolder,
  narrator: Narrator,
  progress: Progress,
  signal: AbortSignal,
  watched: readonly string[] = holder.config.watch.reports,
): Promise<{ unread: string[]; faults: string[] }> {
  await stageDeliverables(holder);
  stageBlindAudits(holder);
  stageTrials(holder);
  const unread = await stageWatchedFiles(holder, watched);
  correctSubstitutedReports(holder);
  const ids = reportsToFinish(holder.store, holder.config).map(({ id }) => id);
  return {
    unread: unread.map(({ cause }) => cause),
    faults: await issueReports(holder, ids, narrator, progress, signal),
  };
}
