import { EXIT } from '../../../core/errors.js';
import type { Progress } from '../../../core/progress.js';
import { listOf } from '../../../core/text/words.js';
import type { Session } from '../../session.js';
import { allowWorkAgain, stopAllWork } from '../../usecases/stop.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { forEachWorkspace, type RowOutput } from './for-each-workspace.js';

interface Options {
  allWorkspaces?: boolean;
}

export async function stop(invocation: Invocation, options: Options): Promise<Output> {
  const { progress } = invocation;
  if (!options.allWorkspaces) {
    const session = invocation.sessionDespiteBadConfig;
    const others = session.config.sharing
      ? ' Other workspaces go on: "steward stop --all-workspaces" stops them too.'
      : '';
    return stopOne(session, progress, `Nothing more starts until "steward resume".${others}`);
  }
  const output = await forEachWorkspace(invocation.allWorkspaces, 'It was not stopped.', (session) =>
    stopOne(session, progress, ''),
  );
  const until = output.text !== '' && 'Nothing more starts in these until "steward resume --all-workspaces".';
  return { ...output, text: paragraphs(output.text, until) };
}

export async function resume(invocation: Invocation, options: Options): Promise<Output> {
  return options.allWorkspaces
    ? forEachWorkspace(invocation.allWorkspaces, 'It was not resumed.', resumeOne)
    : resumeOne(invocation.sessionDespiteBadConfig);
}

async function stopOne(session: Session, progress: Progress, until: string): Promise<RowOutput> {
  const { cancelled, unconfirmed } = await stopAllWork(session, progress);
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
      `${until}${retryHint}`.trim(),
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

function resumeOne(session: Session): RowOutput {
  const lifted = allowWorkAgain(session);
  return {
    json: { stopped: false },
    text: lifted
      ? 'Work and jobs can start again. Slots that were skipped meanwhile are not made up.'
      : 'Steward was not stopped.',
  };
}
