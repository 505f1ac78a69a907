import { statSync } from 'node:fs';
import { localStamp } from '../../../core/calendar.js';
import { StewardError } from '../../../core/errors.js';
import { reportState } from '../../../core/records/report.js';
import { clip } from '../../../core/text.js';
import { count } from '../../../core/words.js';
import { exportReports } from '../../../reports/export.js';
import { findReport, latestReport, listReports } from '../../../store/reports.js';
import { reportJson } from '../../json.js';
import type { Invocation } from '../invocation.js';
import { columns } from '../layout.js';
import type { Output } from '../output.js';

const NONE = 'There is no report yet. "steward night" writes one.';

export function list(invocation: Invocation): Output {
  const { store, workspace, config } = invocation.read();
  const reports = listReports(store);
  const rows = reports.map((report) => [
    report.id,
    localStamp(report.stagedAt, config.timezone),
    reportState(report),
    report.headline,
  ]);
  return { json: reports.map((report) => reportJson(workspace, report)), text: columns(rows) || NONE };
}

export function show(invocation: Invocation, id: string | undefined): Output {
  const { store, workspace } = invocation.read();
  const report =
    id === undefined ? latestReport(store) : (findReport(store, id.toLowerCase()) ?? findReport(store, `report-${id}`));
  if (!report) {
    throw new StewardError(
      'not-found',
      id === undefined ? NONE : `There is no report "${clip(id, 60)}". See "steward report list".`,
    );
  }
  return { json: reportJson(workspace, report), text: report.markdown.trimEnd() };
}

export function exportTo(invocation: Invocation, typed: string): Output {
  const { store, workspace } = invocation.read();
  const folder = invocation.path(typed);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new StewardError('usage', `${typed} is not a folder.`);
  const { index, written } = exportReports(store, workspace, folder);
  return {
    json: { index, written },
    text: `${written.length > 0 ? `Wrote ${count(written.length, 'file')}` : 'Nothing was new'}. The list of reports is ${index}`,
  };
}
