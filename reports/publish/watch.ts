import { setImmediate } from 'node:timers/promises';
import { codeOf, messageOf } from '../../core/errors.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { type NameFinder, nameFinder } from '../../registry/mentions.js';
import type { SourceFailure } from '../../registry/refresh.js';
import { sourcePath } from '../../registry/sources/files.js';
import { itemNamesAfter } from '../../store/commits.js';
import { record } from '../../store/events.js';
import { reportFor } from '../../store/reports.js';
import { readReportFile } from './report-file.js';
import type { ReportContext } from './stage.js';
import { fileDedupeKey, stageReportFile } from './stage-file.js';
import { watchedFiles } from './watched-files.js';

/**
 * Stages every watched file whose text is new. Every file is read, however old it looks. Files that could not be read
 * are recorded and returned.
 */
export async function stageWatchedFiles(context: ReportContext, entries: readonly string[]): Promise<SourceFailure[]> {
  const { store, workspace, config } = context;
  const unread: SourceFailure[] = [];
  const tally = { examined: 0, staged: 0, blank: 0 };
  let findItems: NameFinder | null = null;

  for (const entry of entries) {
    const redactor = redactorFor(workspace.root);
    const files = watchedFiles(workspace, entry);
    if (!files)
      unread.push({ source: entry, cause: `${entry}: there is no such folder. It is listed in watch.reports.` });
    for (const path of files ?? []) {
      const name = sourcePath(workspace.root, path);
      await setImmediate();
      try {
        const reportFile = readReportFile(path, name, config.timezone, redactor);
        tally[reportFile ? 'examined' : 'blank'] += 1;
        if (!reportFile || reportFor(store, fileDedupeKey(reportFile))) continue;
        findItems ??= nameFinder(itemNamesAfter(store, 0));
        await stageReportFile(context, path, reportFile, findItems);
        tally.staged += 1;
      } catch (error) {
        if (codeOf(error) !== 'bad-file' && codeOf(error) !== 'too-large') throw error;
        unread.push({ source: name, cause: messageOf(error) });
      }
    }
  }
  store.write(() => {
    for (const fault of unread) record(store, { type: 'source.unavailable', ...fault });
    if (entries.length > 0) record(store, { type: 'watch.read', ...tally, unreadable: unread.length });
  });
  return unread;
}
