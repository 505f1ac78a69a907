import { statSync } from 'node:fs';
import { StewardError } from '../../../core/errors.js';
import type { Report } from '../../../core/records/report.js';
import { reportState } from '../../../core/records/report.js';
import { clip } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { exportReports } from '../../../reports/publish/export.js';
import { unlinked } from '../../../reports/render/links.js';
import { findReport, listReports } from '../../../store/reports.js';
import type { Store } from '../../../store/store.js';
import { reportJson } from '../../views/records.js';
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
    report.kind,
    [reportState(report), report.file !== null && 'not checked', report.corrections.length > 0 && 'corrected']
      .filter(Boolean)
      .join(', '),
    report.kind === 'night' ? report.headline : clip(report.title, 100),
  ]);
  return { json: reports.map((report) => reportJson(workspace, report)), text: columns(rows) || NONE };
}

export function resolveReport(store: Store, typed: string): Report {
  const report = findReport(store, typed.toLowerCase()) ?? findReport(store, `report-${typed}`);
  if (report) return report;
  throw new StewardError('not-found', `There is no report "${clip(typed, 60)}". See "steward report list".`);
}

export function show(invocation: Invocation, typed: string | undefined): Output {
  const { store, workspace } = invocation.read();
  const id = typed ?? listReports(store, 1)[0]?.id;
  if (id === undefined) throw new StewardError('not-found', NONE);
  const report = resolveReport(store, id);
  return { json: reportJson(workspace, report), text: unlinked(report.markdown).trimEnd() };
}

export function exportTo(invocation: Invocation, typed: string): Output {
  const session = invocation.read();
  const folder = invocation.path(typed);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new StewardError('usage', `${typed} is not a folder.`);
  const { index, written } = exportReports(session, folder);
  return {
    json: { index, written },
    text: `${written.length > 0 ? `Wrote ${count(written.length, 'file')}` : 'Nothing was new'}. The list of reports is ${index}`,
  };
}
