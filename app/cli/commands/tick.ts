import { EXIT } from '../../../core/errors.js';
import { count, listOf, someOf } from '../../../core/text/words.js';
import { runDueWork } from '../../usecases/night.js';
import { commissionJson } from '../../views/commissions.js';
import { slotJson } from '../../views/jobs.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

export async function runTick({ session, progress, signal }: Invocation): Promise<Output> {
  const ticked = await runDueWork(session, progress, signal);
  const { slots, commissions } = ticked;

  const tally = (noun: string, states: string[]): string[] => {
    const each = [...new Set(states)].map((state) => `${states.filter((other) => other === state).length} ${state}`);
    return states.length > 0 ? [`${count(states.length, noun)}: ${listOf(each)}.`] : [];
  };
  const lines = [
    ...tally(
      'slot',
      slots.map(({ state }) => state),
    ),
    ...tally(
      'commission',
      commissions.map(({ state }) => state),
    ),
    ...(ticked.reports.length > 0 ? [`Published ${someOf(ticked.reports, 5)}.`] : []),
  ];
  return {
    json: {
      ...ticked,
      slots: slots.map(slotJson),
      commissions: commissions.map((commission) => commissionJson(session.workspace, commission)),
    },
    text: lines.join('\n') || 'Nothing was due.',
    warnings: [...ticked.problems, ...ticked.undelivered],
    exit: ticked.problems.length > 0 ? EXIT.unfinished : EXIT.done,
  };
}
