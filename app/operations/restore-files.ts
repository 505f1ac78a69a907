import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StewardError } from '../../core/errors.js';
import { isInside, writeAtomically } from '../../core/paths.js';
import { hasAudio } from '../../core/records/report.js';
import type { Workspace } from '../../core/workspace.js';
import { type ReportContext, writeFiles } from '../../reports/publish/stage.js';
import { reportPath } from '../../reports/render/files.js';
import { forEachBackupFile } from '../../store/backup.js';
import { getReport, listReports, markAudioRemoved } from '../../store/reports.js';

/** Writes the backup's files that the state folder lacks. That does the present record no harm. */
export function restoreMissingFiles({ state }: Workspace, backup: string): void {
  forEachBackupFile(backup, ({ path, content }) => {
    if (!isInside(state, path) || !/^(reports|attempts)\//.test(path) || path.split('/').includes('..'))
      throw new StewardError('bad-file', `${backup} holds a file that is neither a report nor evidence.`);
    if (!existsSync(join(state, path))) writeAtomically(join(state, path), content);
  });
}

/** Writes the backup's files that have changed since, and keeps each present one under `replaced`. */
export function restoreChangedFiles({ state }: Workspace, backup: string, replaced: () => string): void {
  forEachBackupFile(backup, ({ path, content }) => {
    const present = readFileSync(join(state, path));
    if (present.equals(content)) return;
    writeAtomically(join(replaced(), path), present);
    writeAtomically(join(state, path), content);
  });
}

/** A rescued store comes without its files. A report's text is in the store, so only its audio is lost. */
export function rewriteLostReports(context: ReportContext): void {
  const { store, workspace } = context;
  for (const report of listReports(store)) {
    if (existsSync(reportPath(workspace, report.id, 'markdown'))) continue;
    if (hasAudio(report)) markAudioRemoved(store, report.id);
    writeFiles(context, getReport(store, report.id));
  }
}
