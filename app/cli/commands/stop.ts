import { setTimeout as delay } from 'node:timers/promises';
import { ringDoorbell } from '../../../core/doorbell.js';
import { EXIT } from '../../../core/errors.js';
import { isDead } from '../../../core/process/identity.js';
import type { Attempt } from '../../../core/records/attempt.js';
import { listOf } from '../../../core/text/words.js';
import { SECOND } from '../../../core/time/duration.js';
import { halt, resume as liftHalt } from '../../../decisions/work.js';
import { getAttempt } from '../../../store/attempts.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

const WAIT_AT_MOST = 15 * SECOND;

/** It writes to the store itself, so that it works even when the holder is stuck or steward.yaml is broken. */
export async function stop(invocation: Invocation): Promise<Output> {
  invocation.excuseConfig();
  const { store, workspace } = invocation.write();
  const recalled = halt(store);
  ringDoorbell(workspace.doorbell);

  const isRunning = ({ id }: Attempt): boolean => {
    const { state, claim } = getAttempt(store, id);
    return state === 'started' && !(claim && isDead(claim.process));
  };
  const deadline = store.clock.uptime() + WAIT_AT_MOST;
  while (recalled.some(isRunning) && store.clock.uptime() < deadline) {
    invocation.progress.doing('Waiting for the workers to stop');
    await delay(50);
  }
  const unconfirmed = recalled.filter(isRunning).map(({ id }) => id);
  const rows = recalled.map(({ order }) =>
    order.for === 'job' ? ['job', order.job] : [order.commission, order.title],
  );
  return {
    json: {
      stopped: true,
      cancelled: recalled.map(({ order }) => (order.for === 'job' ? order.slot : order.commission)),
      unconfirmed,
    },
    text: paragraphs(
      rows.length > 0 ? `Cancelled:\n${columns(rows, '  ')}` : 'Nothing was in flight.',
      `Nothing more starts until "steward resume".${recalled.some(({ order }) => order.for === 'commission') ? ' "steward commission retry ID" puts one back in line.' : ''}`,
    ),
    warnings:
      unconfirmed.length > 0
        ? [
            `No worker has confirmed that ${listOf(unconfirmed)} stopped. A worker that is cut off stops by itself within a minute.`,
          ]
        : [],
    exit: unconfirmed.length > 0 ? EXIT.unfinished : EXIT.done,
  };
}

export function resume(invocation: Invocation): Output {
  invocation.excuseConfig();
  const lifted = liftHalt(invocation.amend().store);
  return {
    json: { stopped: false },
    text: lifted
      ? 'Work and jobs can start again. Slots that were skipped meanwhile are not made up.'
      : 'Steward was not stopped.',
  };
}
