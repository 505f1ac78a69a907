import { scriptFor } from '../../../audio/script.js';
import { sayDuration } from '../../../core/duration.js';
import { EXIT } from '../../../core/errors.js';
import type { Report } from '../../../core/records/report.js';
import type { Workspace } from '../../../core/workspace.js';
import { reportPath } from '../../../reports/files.js';
import { reportJson } from '../../json.js';
import { type Night, night } from '../../night.js';
import type { Invocation } from '../invocation.js';
import { fields, paragraphs, wrapped } from '../layout.js';
import type { Output } from '../output.js';

export async function runNight(invocation: Invocation): Promise<Output> {
  const session = invocation.write();
  const output = nightOutput(session.workspace, await night(session, invocation.progress, invocation.signal));
  return {
    ...output,
    text: paragraphs(output.text, 'Next: "steward serve" to read and listen, "steward card list" to answer.'),
  };
}

export function nightOutput(
  workspace: Workspace,
  { generation, queue, report, problems }: Night,
): Output & { json: object } {
  return {
    json: { generation, queue, report: report && reportJson(workspace, report), problems },
    text: report ? summaryOf(workspace, report) : 'No report could be written.',
    warnings: problems,
    exit: problems.length > 0 ? EXIT.unfinished : EXIT.done,
  };
}

function summaryOf(workspace: Workspace, { id, title, markdown, seconds }: Report): string {
  const points = markdown.split('\n## ')[1]?.split('\n- ').slice(1) ?? [];
  return paragraphs(
    title,
    ...points.map((point) =>
      wrapped(
        scriptFor(point)
          .map(({ text }) => text)
          .join(' '),
        '  ',
      ),
    ),
    fields([
      ['Page', reportPath(workspace, id, 'html')],
      ['Audio', seconds === null ? null : `${reportPath(workspace, id, 'audio')} (${sayDuration(seconds * 1000)})`],
    ]),
  );
}
