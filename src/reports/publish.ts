import type { Narration } from '../audio/narrate.js';
import { writeWhole } from '../core/paths.js';
import type { Report } from '../core/records/report.js';
import type { Workspace } from '../core/workspace.js';
import { record } from '../store/events.js';
import { getReport, insertReport, listReports, markVoiced, type NewReport } from '../store/reports.js';
import type { Store } from '../store/store.js';
import { FILE_NAMES, reportPath } from './files.js';
import { reportPage } from './page.js';

/** How far back a voice that has been mended catches up. */
const VOICED_AT_ONCE = 3;

/** Lists a report and writes its files. It is there to be read from this moment, voiced or not. */
export function stageReport(store: Store, workspace: Workspace, draft: NewReport): Report {
  return store.write(() => {
    const report = getReport(store, insertReport(store, draft));
    writeWhole(reportPath(workspace, report.id, 'markdown'), report.markdown);
    writePage(workspace, report);
    record(store, { type: 'report.staged', report: report.id, title: report.title });
    return report;
  });
}

/** Narrates whichever of the newest reports have no narration, the newest first. */
export async function voiceReports(
  store: Store,
  workspace: Workspace,
  narrate: (script: string) => Promise<Narration>,
): Promise<void> {
  for (const { id, script, seconds: voiced } of listReports(store).slice(0, VOICED_AT_ONCE)) {
    if (voiced !== null) continue;
    const { mp3, vtt, seconds } = await narrate(script);
    store.write(() => {
      writeWhole(reportPath(workspace, id, 'audio'), mp3);
      writeWhole(reportPath(workspace, id, 'transcript'), vtt);
      markVoiced(store, id, seconds);
      writePage(workspace, getReport(store, id));
      record(store, { type: 'report.voiced', report: id, seconds: Math.round(seconds) });
    });
  }
}

export function writePage(workspace: Workspace, report: Report): void {
  writeWhole(reportPath(workspace, report.id, 'html'), reportPage(report, FILE_NAMES));
}
