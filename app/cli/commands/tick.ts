import { EXIT } from '../../../core/errors.js';
import { count, listOf, someOf } from '../../../core/text/words.js';
import { runWithWorkers } from '../../../orchestrator/runtime/request-handler.js';
import { tick } from '../../../orchestrator/runtime/tick.js';
import { attemptAt, attemptsOf } from '../../../store/attempts.js';
import { getCommission } from '../../../store/commissions.js';
import { getSlot } from '../../../store/slots.js';
import { commissionJson, slotJson } from '../../views/records.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

export async function runTick(invocation: Invocation): Promise<Output> {
  const { progress, signal } = invocation;
  const session = invocation.write();
  const { store, workspace } = session;
  const ticked = await runWithWorkers(session, { kind: 'tick' }, progress, signal, ({ shift }) =>
    tick(shift, progress),
  );
  const slots = ticked.slots.map((id) => getSlot(store, id));
  const commissions = ticked.commissions.map((id) => getCommission(store, id));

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
      slots: slots.map((slot) => slotJson(slot, attemptAt(store, slot.id))),
      commissions: commissions.map((commission) =>
        commissionJson(workspace, commission, attemptsOf(store, commission.id)),
      ),
    },
    text: lines.join('\n') || 'Nothing was due.',
    warnings: [...ticked.problems, ...ticked.undelivered],
    exit: ticked.problems.length > 0 ? EXIT.unfinished : EXIT.done,
  };
}
