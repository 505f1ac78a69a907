import type { Narration } from '../../audio/narrate.js';
import { codeOf } from '../../core/errors.js';
import { writeAtomically } from '../../core/paths.js';
import { editionOf, type ListedReport } from '../../core/records/report.js';
import { record } from '../../store/events.js';
import { getReport, markNarrated } from '../../store/reports.js';
import { reportPath } from '../render/files.js';
import { type ReportContext, writeFiles } from './stage.js';

/**
 * About two and a half hours of speech. Further reports wait for the next round, so that the morning is not delayed.
 */
const MAX_CHARACTERS_PER_ROUND = 150_000;
/**
 * One report that cannot be narrated does not block the others. A second fault means that the voice itself is broken.
 */
const MAX_FAULTS = 2;

/** Narrates the reports that have no narration, in order. If any of them fails, throws the first fault at the end. */
export async function addNarrations(
  context: ReportContext,
  reports: readonly ListedReport[],
  narrate: (script: string) => Promise<Narration>,
): Promise<void> {
  const { store, workspace } = context;
  const faults: unknown[] = [];
  let characters = 0;
  for (const { id } of reports) {
    if (characters >= MAX_CHARACTERS_PER_ROUND || faults.length === MAX_FAULTS) break;
    const report = getReport(store, id);
    if (report.seconds !== null) continue;
    characters += report.script.length;
    try {
      const { mp3, vtt, seconds, voice, fallback } = await narrate(report.script);
      store.write(() => {
        if (!markNarrated(store, editionOf(report), seconds)) return;
        writeAtomically(reportPath(workspace, id, 'audio'), mp3);
        writeAtomically(reportPath(workspace, id, 'transcript'), vtt);
        writeFiles(context, getReport(store, id));
        record(store, {
          type: 'report.voiced',
          report: id,
          seconds: Math.round(seconds),
          voice,
          fallback: fallback ?? undefined,
        });
      });
    } catch (error) {
      if (codeOf(error) === 'lease-lost' || codeOf(error) === 'interrupted') throw error;
      faults.push(error);
    }
  }
  if (faults.length > 0) throw faults[0];
}
