import { EXIT } from '../../../core/errors.js';
import type { ClassificationSummary, DetectorName, DetectorRun } from '../../../core/records/finding.js';
import { count, formatNumber } from '../../../core/text/words.js';
import { getBase } from '../../usecases/base.js';
import { sweepNow } from '../../usecases/sweep.js';
import { detectorJson } from '../../views/findings.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

const NOTHING_EXAMINED =
  'Nothing was examined for silence, so this is not an all-clear. Add open "- [ ]" lines to a TODO.md, or run "steward import PATH".';

const NO_GIT = 'No checks were run, as there is no git history to check.';

export async function runSweep(invocation: Invocation, options: { only?: DetectorName }): Promise<Output> {
  const { session, progress, signal } = invocation;
  const swept = await sweepNow(session, options.only ?? null, progress, signal);
  const { runs, drained, unread, warnings, openCards: cards } = swept;
  const base = options.only === 'health' && ((await getBase(session))?.lines.join('\n') ?? NO_GIT);
  const queued = drained.queued > 0 ? `, with ${count(drained.queued, 'finding')} queued behind` : '';
  const complete = unread.length === 0 && runs.every(({ result }) => result === 'ok');
  const examinedNothing = runs.some((run) => run.name === 'silence' && run.result === 'ok' && run.examined === 0);
  return {
    json: { detectors: runs.map(detectorJson), findings: drained, cards, unavailable: unread },
    text: paragraphs(
      columns([['DETECTOR', 'EXAMINED', 'SKIPPED', 'FOUND', ''], ...runs.map(rowOf)]),
      base,
      unread.length === 0 && examinedNothing && NOTHING_EXAMINED,
      cards > 0 && `${count(cards, 'card is', 'cards are')} open${queued}. See "steward card list".`,
    ),
    warnings: [...unread.map(({ cause }) => cause), ...warnings],
    exit: complete ? EXIT.done : EXIT.unfinished,
  };
}

function rowOf(run: DetectorRun): string[] {
  if (run.result === 'unavailable') return [run.name, '?', '?', '?', `could not run: ${run.cause}`];
  return [run.name, ...[run.examined, run.skipped, run.found].map(formatNumber), sayClassifying(run.classifying)];
}

function sayClassifying(classifying: ClassificationSummary | undefined): string {
  const { byModel = 0, withheld = 0, cause } = classifying ?? {};
  if (byModel + withheld === 0) return '';
  return `${formatNumber(byModel)} read by a model, ${formatNumber(withheld)} left to the rules${cause ? `: ${cause}` : ''}`;
}
