import type { ListedReport } from '../../core/records/report.js';
import { hasAudio, reportState } from '../../core/records/report.js';
import { iso } from '../../core/time/calendar.js';
import type { Workspace } from '../../core/workspace.js';
import { reportPath } from '../../reports/render/files.js';

export function reportJson(workspace: Workspace, report: ListedReport): object {
  const { id, kind, title, headline, seconds, file, corrections } = report;
  return {
    id,
    kind,
    title,
    headline,
    state: reportState(report),
    unasked: report.isUnasked,
    checked: file === null,
    file,
    stagedAt: iso(report.stagedAt),
    corrections: corrections.map((correction) => ({ ...correction, at: iso(correction.at) })),
    seconds: seconds === null ? null : Math.round(seconds * 10) / 10,
    markdown: reportPath(workspace, id, 'markdown'),
    html: reportPath(workspace, id, 'html'),
    audio: hasAudio(report) ? reportPath(workspace, id, 'audio') : null,
    transcript: seconds === null ? null : reportPath(workspace, id, 'transcript'),
  };
}
