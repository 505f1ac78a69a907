import { EXIT } from '../../../core/errors.js';
import type { ListedReport } from '../../../core/records/report.js';
import { clip } from '../../../core/text/text.js';
import { sayDuration } from '../../../core/time/duration.js';
import type { Workspace } from '../../../core/workspace.js';
import { reportPath } from '../../../reports/render/files.js';
import type { Published } from '../../usecases/publish.js';
import { reportJson } from '../../views/reports.js';
import { fields, paragraphs, wrapParagraph } from '../layout.js';
import type { Output } from '../output.js';

/** A report's summary, and the paths of its page and audio. */
export function reportSummary(
  workspace: Workspace,
  { id, title, summary, seconds, corrections }: ListedReport,
): string {
  const points = [...corrections.map(({ text }) => `Correction: ${clip(text, 600)}`).reverse(), ...summary];
  return paragraphs(
    title.endsWith(`(${id})`) ? title : `${title} (${id})`,
    ...points.map((point) => wrapParagraph(point, '  ')),
    fields([
      ['Page', reportPath(workspace, id, 'html')],
      ['Audio', seconds === null ? null : `${reportPath(workspace, id, 'audio')} (${sayDuration(seconds * 1000)})`],
    ]),
  );
}

export function publishedOutput(workspace: Workspace, { report, problems, warnings }: Published): Output {
  return {
    json: { ...reportJson(workspace, report), problems },
    text: reportSummary(workspace, report),
    warnings,
    exit: problems.length > 0 ? EXIT.unfinished : EXIT.done,
  };
}
