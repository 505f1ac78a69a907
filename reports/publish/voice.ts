import type { Narration } from '../../audio/narrate.js';
import { codeOf } from '../../core/errors.js';
import { writeWhole } from '../../core/paths.js';
import { editionOf, type ListedReport } from '../../core/records/report.js';
import { record } from '../../store/events.js';
import { getReport, markVoiced } from '../../store/reports.js';
import { reportPath } from '../render/files.js';
import { type ReportContext, writeFiles } from './stage.js';

/** Some two and a half hours of speech. The reports beyond it wait for the next round, so that the morning does not. */
const CHARACTERS_AT_ONCE = 150_000;
/** One report that the voice cannot read does not hold up the rest. After a second, it is the voice that is broken. */
const MOST_FAULTS = 2;

/** Narrates those of these reports that have no narration, in order. If any could not be, it throws the first fault. */
export async function voiceReports(
  shelf: ReportContext,
  reports: readonly ListedReport[],
  narrate: (script: string) => Promise<Narration>,
): Promise<void> {
  const { store, workspace } = shelf;
  const faults: unknown[] = [];
  let characters = 0;
  for (const { id } of reports) {
    if (characters >= CHARACTERS_AT_ONCE || faults.length === MOST_FAULTS) break;
    const report = getReport(store, id);
    if (report.seconds !== null) continue;
    characters += report.script.length;
    try {
      const { mp3, vtt, seconds } = await narrate(report.script);
      store.write(() => {
        if (!markVoiced(store, editionOf(report), seconds)) return;
        writeWhole(reportPath(workspace, id, 'audio'), mp3);
        writeWhole(reportPath(workspace, id, 'transcript'), vtt);
        writeFiles(shelf, getReport(store, id));
        record(store, { type: 'report.voiced', report: id, seconds: Math.round(seconds) });
      });
    } catch (error) {
      if (codeOf(error) === 'lease-lost' || codeOf(error) === 'interrupted') throw error;
      faults.push(error);
    }
  }
  if (faults.length > 0) throw faults[0];
}
