import { rmSync } from 'node:fs';
import type { Report } from '../../core/records/report.js';
import { clip, printable } from '../../core/text/text.js';
import { localTime, sayDay } from '../../core/time/calendar.js';
import { record } from '../../store/events.js';
import { redactInput } from '../../store/redact.js';
import { appendCorrection, getReport } from '../../store/reports.js';
import { reportPath } from '../render/files.js';
import { type Link, markdownLinks } from '../render/links.js';
import { blocks, plain, prose } from '../render/markdown.js';
import { type ReportContext, writeFiles } from './stage.js';

const MAX_NARRATED_CHARACTERS = 3000;

/**
 * Adds a dated correction at the top of a report, and leaves the rest unchanged. The report becomes unread, and waits
 * to be narrated and announced again. `cause` is the event that required the correction. It is absent if the
 * author made the correction.
 */
export function correctReport(
  context: ReportContext,
  id: string,
  written: string,
  cause?: { event: number; links: Link[] },
): Report {
  const { store, workspace, config } = context;
  const now = store.clock.now();
  const text = redactInput(store, printable(written).trim());
  const lead = `**Correction, ${sayDay(now, config.timezone)} at ${localTime(now, config.timezone)}.**`;
  const paragraphs = text.split(/\n\s*\n/).map(plain);
  const pageText = `> ${prose(lead, paragraphs.join('\n>\n> '), cause && markdownLinks(cause.links))}`;
  const aloud = prose(lead, plain(clip(text, MAX_NARRATED_CHARACTERS)));

  return store.write(() => {
    const { markdown, script } = getReport(store, id);
    const corrected = { id, markdown: insertBelowTitle(markdown, pageText), script: insertBelowTitle(script, aloud) };
    appendCorrection(store, corrected, text, cause?.event ?? null);
    record(store, { type: 'report.corrected', report: id, by: cause ? 'integrity' : 'author' });
    writeFiles(context, getReport(store, id));
    // Remove the old narration now, so that nobody hears it without the correction, even if narrating again fails.
    for (const file of ['audio', 'transcript'] as const) rmSync(reportPath(workspace, id, file), { force: true });
    return getReport(store, id);
  });
}

function insertBelowTitle(markdown: string, block: string): string {
  const [title, ...rest] = markdown.split('\n\n');
  return blocks(title, block, rest.join('\n\n'));
}
