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
  const lines = [...sayStateCounts('slot', slots), ...sayStateCounts('commission', commissions)];
  if (ticked.reports.length > 0) lines.push(`Published ${someOf(ticked.reports, 5)}.`);
  return {
    json: {
      ...ticked,
      slots: slots.map(slotJson),
      commissions: commissions.map((commission) => commissionJson(session, commission)),
    },
    text: lines.join('\n') || 'Nothing was due.',
    warnings: [...ticked.problems, ...ticked.undelivered],
    exit: ticked.problems.length > 0 ? EXIT.unfinished : EXIT.done,
  };
}

/** One line such as "3 slots: 2 passed and 1 failed.", or no line if there are no records. */
function sayStateCounts(noun: string, records: readonly { state: string }[]): string[] {
  if (records.length === 0) return [];
  const states = records.map(({ state }) => state);
  const counts = [...new Set(states)].map((state) => `${states.filter((other) => other === state).length} ${state}`);
  return [`${count(states.length, noun)}: ${listOf(counts)}.`];
}
