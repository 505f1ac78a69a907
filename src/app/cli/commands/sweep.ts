import { EXIT } from '../../../core/errors.js';
import type { DetectorName, DetectorRun } from '../../../core/records/finding.js';
import { count, figure } from '../../../core/words.js';
import { carryOutMerges } from '../../../orchestrator/merge/merge.js';
import { openCards } from '../../../store/cards.js';
import { deliverIfAlone } from '../../deliver.js';
import { runErrand } from '../../errand.js';
import { detectorJson } from '../../json.js';
import { sweep } from '../../sweep.js';
import type { Invocation } from '../invocation.js';
import { paragraphs } from '../layout.js';
import type { Output } from '../output.js';

export async function runSweep(invocation: Invocation, options: { only?: DetectorName }): Promise<Output> {
  const session = invocation.write();
  const { progress, signal } = invocation;
  const only = options.only ?? null;
  const { runs, drained, unread } = await runErrand(
    session,
    { kind: 'sweep', only },
    progress,
    signal,
    async ({ store }) => {
      await carryOutMerges(store, session.workspace, session.config, signal);
      return sweep({ ...session, store }, only, progress);
    },
  );
  await deliverIfAlone(session, signal);
  const cards = openCards(session.store).length;
  const queued = drained.queued > 0 ? `, with ${count(drained.queued, 'finding')} queued behind` : '';
  const complete = unread.length === 0 && runs.every(({ result }) => result === 'ok');
  return {
    json: { detectors: runs.map(detectorJson), findings: drained, cards, unavailable: unread },
    text: paragraphs(
      runs.map(sayRun).join('\n'),
      cards > 0 && `${count(cards, 'card is', 'cards are')} open${queued}. See "steward card list".`,
    ),
    warnings: unread.map(({ cause }) => cause),
    exit: complete ? EXIT.done : EXIT.unfinished,
  };
}

function sayRun(run: DetectorRun): string {
  if (run.result === 'unavailable') return `${run.name}: could not run: ${run.cause}`;
  const counts = `${run.name}: examined ${figure(run.examined)}, skipped ${figure(run.skipped)}, found ${figure(run.found)}`;
  if (run.examined > 0 || run.name !== 'silence') return counts;
  return `${counts}\nNothing was examined, so this is not an all-clear. Add open "- [ ]" lines to a TODO.md, or run "steward import PATH".`;
}
