import { rmSync } from 'node:fs';
import type { Report } from '../../core/records/report.js';
import { clip, printable } from '../../core/text/text.js';
import { localTime, sayDay } from '../../core/time/calendar.js';
import { record } from '../../store/events.js';
import { appendCorrection, getReport } from '../../store/reports.js';
import { reportPath } from '../render/files.js';
import { type Link, linked } from '../render/links.js';
import { blocks, plain, prose } from '../render/markdown.js';
import { type ReportContext, writeFiles } from './stage.js';

const CHARACTERS_ALOUD = 3000;

/**
 * Puts a dated correction at the head of a report, and leaves the rest as it was. The report is then unread, and waits
 * to be narrated and announced again. `cause` is the event that called for it, unless the author did.
 */
export function correctReport(
  shelf: ReportContext,
  id: string,
  written: string,
  cause?: { event: number; links: Link[] },
): Report {
  const { store, workspace, config } = shelf;
  const [now, text] = [store.clock.now(), printable(written).trim()];
  const lead = `**Correction, ${sayDay(now, config.timezone)} at ${localTime(now, config.timezone)}.**`;
  const paragraphs = text.split(/\n\s*\n/).map(plain);
  const onThePage = `> ${prose(lead, paragraphs.join('\n>\n> '), cause && linked(cause.links))}`;
  const aloud = prose(lead, plain(clip(text, CHARACTERS_ALOUD)));

  return store.write(() => {
    const { markdown, script } = getReport(store, id);
    const corrected = { id, markdown: belowTitle(markdown, onThePage), script: belowTitle(script, aloud) };
    appendCorrection(store, corrected, text, cause?.event ?? null);
    record(store, { type: 'report.corrected', report: id, by: cause ? 'integrity' : 'author' });
    writeFiles(shelf, getReport(store, id));
    // The old narration must not be heard without the correction, even if the new one cannot be made.
    for (const file of ['audio', 'transcript'] as const) rmSync(reportPath(workspace, id, file), { force: true });
    return getReport(store, id);
  });
}

function belowTitle(markdown: string, block: string): string {
  const [title, ...rest] = markdown.split('\n\n');
  return blocks(title, block, rest.join('\n\n'));
}
