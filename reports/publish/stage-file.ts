import { basename, dirname } from 'node:path';
import { tryGit } from '../../core/git/git.js';
import type { Report } from '../../core/records/report.js';
import { clip } from '../../core/text/text.js';
import { localDay } from '../../core/time/calendar.js';
import { DAY } from '../../core/time/duration.js';
import { blame } from '../../registry/blame.js';
import type { NameFinder } from '../../registry/mentions.js';
import { sourcePath } from '../../registry/sources/files.js';
import { findCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { latestReportOf } from '../../store/reports.js';
import { addSignal } from '../../store/signals.js';
import { type Document, workReport } from '../render/document.js';
import { linksOrList, toItem, toReport } from '../render/links.js';
import { code, plain, prose } from '../render/markdown.js';
import type { ReportFile } from './report-file.js';
import { type ReportContext, stageReport } from './stage.js';

export function fileDedupeKey({ digest }: Pick<ReportFile, 'digest'>): string {
  return `file/${digest}`;
}

/** Stages a file as a work report that no gate has checked. Adds a signal to each item that the file names. */
export async function stageReportFile(
  context: ReportContext,
  path: string,
  reportFile: ReportFile,
  findItems: NameFinder,
): Promise<Report> {
  const { store, workspace, config } = context;
  const file = sourcePath(workspace.root, path);
  const { title, body } = reportFile;
  const { at, how } = await writtenAt(path, reportFile, store.clock.now(), config.timezone);
  const text = `${title}\n${body}`;
  // A tracker in a watched folder names all of its items, which says nothing about their progress.
  const items = findItems(text, at + DAY).filter((item) => getItem(store, item).file !== file);
  const earlier = latestReportOf(store, file);
  const document: Document = {
    title,
    body,
    status: '**Not checked.** This report passed no gate.',
    detail: prose(
      `It was taken from ${code(file)}.`,
      how,
      earlier && 'That file has been reported before, and has changed since.',
    ),
    links: [
      ...(earlier ? [toReport(earlier.id)] : []),
      ...linksOrList(items.map(toItem), { label: 'items', path: '/items' }),
    ],
  };
  const carries = [...new Set(text.match(/\bcommission-\d+\b/g))].filter((id) => findCommission(store, id));

  return store.write(() => {
    const report = stageReport(context, workReport(document, { dedupeKey: fileDedupeKey(reportFile), file, carries }));
    for (const item of items)
      addSignal(store, { item, kind: 'report', at, text: `${report.id}: ${clip(title, 200)}`, closes: false });
    return report;
  });
}

/**
 * Uses the date in the text, or else the date from git, or else now. Never uses the file's times or its folder's name.
 */
async function writtenAt(
  path: string,
  { date }: ReportFile,
  now: number,
  zone: string,
): Promise<{ at: number; how: string }> {
  if (date && 'at' in date && date.at <= now)
    return { at: date.at, how: `It dates itself ${localDay(date.at, zone)}.` };
  let why = 'It gives no date.';
  if (date) why = `Its own date was not used: ${'fault' in date ? plain(date.fault) : 'it is in the future'}.`;
  const isCommitted =
    (await tryGit(dirname(path), ['diff', '--quiet', 'HEAD', '--', `:(literal)${basename(path)}`])) !== null;
  const times = isCommitted ? [...new Set((await blame(path)).values())] : [];
  const at = Math.min(times.length > 0 ? Math.max(...times) : now, now);
  return {
    at,
    how: `${why} It is dated ${localDay(at, zone)}, ${times.length > 0 ? 'by git' : 'when Steward first saw it'}.`,
  };
}
