import { EXIT, StewardError } from '../../../core/errors.js';
import { nextAt, parseTimeOfDay, TIME_OF_DAY_HELP } from '../../../core/time/time-of-day.js';
import type { Workspace } from '../../../core/workspace.js';
import type { Night } from '../../../orchestrator/night/night.js';
import { runWithWorkers } from '../../../orchestrator/runtime/request-handler.js';
import { openCards } from '../../../store/cards.js';
import { wakeFaultySeats } from '../../../store/rests.js';
import { reportJson } from '../../views/records.js';
import type { Invocation } from '../invocation.js';
import { paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { dryRun } from './dry-run.js';
import { reportSummary } from './report-text.js';

export async function runNight(invocation: Invocation, options: { until?: string; dryRun?: boolean }): Promise<Output> {
  const { config, clock } = invocation.here;
  const time = options.until === undefined ? null : parseTimeOfDay(options.until);
  if (options.until !== undefined && !time) throw new StewardError('usage', `--until ${TIME_OF_DAY_HELP}.`);
  const until = time && nextAt(time, clock.now(), config.timezone);
  if (options.dryRun) return dryRun(invocation.read(), until, invocation.progress);

  const session = invocation.write();
  wakeFaultySeats(session.store);
  const night = await runWithWorkers(
    session,
    { kind: 'night', until },
    invocation.progress,
    invocation.signal,
    (desk) => desk.night({ until }),
  );
  const toAnswer = openCards(session.store).length > 0 ? ', "steward card review" to answer' : '';
  const output = nightOutput(session.workspace, night);
  return {
    ...output,
    text: paragraphs(output.text, `Next: "steward serve" to read and listen${toAnswer}.`),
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
