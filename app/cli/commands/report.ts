import { reportState } from '../../../core/records/report.js';
import { clip } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { withoutLinkTargets } from '../../../reports/render/links.js';
import * as reports from '../../usecases/reports.js';
import { reportJson } from '../../views/reports.js';
import type { Invocation } from '../invocation.js';
import { columns } from '../layout.js';
import type { Output } from '../output.js';

export function list({ session }: Invocation): Output {
  const { workspace, config } = session;
  const listed = reports.list(session);
  const rows = listed.map((report) => [
    report.id,
    localStamp(report.stagedAt, config.timezone),
    report.kind,
    [
      report.isUnasked ? 'for the record' : reportState(report),
      report.file !== null && 'not checked',
      report.corrections.length > 0 && 'corrected',
    ]
      .filter(Boolean)
      .join(', '),
    report.kind === 'night' ? report.headline : clip(report.title, 100),
  ]);
  return { json: listed.map((report) => reportJson(workspace, report)), text: columns(rows) || reports.NO_REPORT_YET };
}

export function show({ session }: Invocation, name: string | undefined, { details }: { details?: boolean }): Output {
  const report = reports.show(session, name);
  const markdown = (details && report.details) || report.markdown;
  return { json: reportJson(session.workspace, report), text: withoutLinkTargets(markdown).trimEnd() };
}

export async function exportTo(invocation: Invocation, folderArg: string): Promise<Output> {
  const { index, written } = await reports.exportTo(invocation.session, invocation.resolvePath(folderArg), folderArg);
  return {
    json: { index, written },
    text: `${written.length > 0 ? `Wrote ${count(written.length, 'file')}` : 'Nothing was new'}. The list of reports is ${index}`,
  };
}
