import { EXIT } from '../../../core/errors.js';
import { listOf } from '../../../core/text/words.js';
import { allowWorkAgain, stopAllWork } from '../../usecases/stop.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

export async function stop(invocation: Invocation): Promise<Output> {
  const { cancelled, unconfirmed } = await stopAllWork(invocation.sessionDespiteBadConfig, invocation.progress);
  const rows = cancelled.map(({ order }) =>
    order.for === 'job' ? ['job', order.job] : [order.commission, order.title],
  );
  const hasCommission = cancelled.some(({ order }) => order.for === 'commission');
  const retryHint = hasCommission ? ' "steward commission retry ID" puts one back in line.' : '';
  return {
    json: {
      stopped: true,
      cancelled: cancelled.map(({ order }) => (order.for === 'job' ? order.slot : order.commission)),
      unconfirmed,
    },
    text: paragraphs(
      rows.length > 0 ? `Cancelled:\n${columns(rows, '  ')}` : 'Nothing was in flight.',
      `Nothing more starts until "steward resume".${retryHint}`,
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
  const lifted = allowWorkAgain(invocation.sessionDespiteBadConfig);
  return {
    json: { stopped: false },
    text: lifted
      ? 'Work and jobs can start again. Slots that were skipped meanwhile are not made up.'
      : 'Steward was not stopped.',
  };
}
