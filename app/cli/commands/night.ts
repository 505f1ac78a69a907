import { EXIT, StewardError } from '../../../core/errors.js';
import { nextAt, parseTimeOfDay, TIME_OF_DAY_HELP } from '../../../core/time/time-of-day.js';
import type { Workspace } from '../../../core/workspace.js';
import type { Night } from '../../../orchestrator/night/night.js';
import * as cards from '../../usecases/cards.js';
import { runNightNow } from '../../usecases/night.js';
import { previewNight } from '../../usecases/preview-night.js';
import { reportJson } from '../../views/reports.js';
import type { Invocation } from '../invocation.js';
import { paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { previewOutput } from './dry-run.js';
import { reportSummary } from './report-text.js';

export async function runNight(invocation: Invocation, options: { until?: string; dryRun?: boolean }): Promise<Output> {
  const { session, progress } = invocation;
  const { config, clock } = session;
  const time = options.until === undefined ? null : parseTimeOfDay(options.until);
  if (options.until !== undefined && !time) throw new StewardError('usage', `--until ${TIME_OF_DAY_HELP}.`);
  const until = time && nextAt(time, clock.now(), config.timezone);
  if (options.dryRun) return previewOutput(await previewNight(session, progress), until, config);

  const night = await runNightNow(session, until, progress, invocation.signal);
  const reviewHint = cards.countOpen(session) > 0 ? ', "steward card review" to answer' : '';
  const output = nightOutput(session.workspace, night);
  return {
    ...output,
    text: paragraphs(output.text, `Next: "steward serve" to read and listen${reviewHint}.`),
  };
}

export function nightOutput(
  workspace: Workspace,
  { generation, queue, report, problems, undelivered }: Night,
): Output & { json: object } {
  return {
    json: { generation, queue, report: report && reportJson(workspace, report), problems, undelivered },
    text: report ? reportSummary(workspace, report) : 'No report could be written.',
    warnings: [...problems, ...undelivered],
    exit: problems.length > 0 ? EXIT.unfinished : EXIT.done,
  };
}
