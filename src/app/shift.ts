import { join } from 'node:path';
import type { Progress } from '../core/progress.js';
import type { QueueKind } from '../core/records/event.js';
import { clearDeadScratch } from '../core/scratch.js';
import { openQueue } from '../jobs/queue/open.js';
import { commandExecutor } from '../jobs/worker/execute.js';
import { Spool } from '../jobs/worker/spool.js';
import { Worker } from '../jobs/worker/worker.js';
import type { Tenure } from '../orchestrator/lease.js';
import { Pass } from '../orchestrator/pass.js';
import { workUntilDone } from '../orchestrator/work.js';
import { record } from '../store/events.js';
import { workspaceId } from '../store/open.js';
import type { Session } from './session.js';

/** Opens the queue, puts the holder at one end and a worker at the other, and works until nothing is left. */
export async function workShift(
  { workspace, config }: Session,
  tenure: Tenure,
  progress: Progress,
  signal: AbortSignal,
  opened: (queue: QueueKind) => void,
): Promise<void> {
  const { store } = tenure;
  await clearDeadScratch(workspace.scratch);
  const { queue, fallback, close } = await openQueue(config.redis, workspaceId(store), workspace.scratch);
  const folders = { source: workspace.root, home: workspace.worker, ledger: workspace.scratch };
  const spool = new Spool(join(workspace.worker, 'outcomes'));
  const worker = new Worker(queue, spool, commandExecutor(folders, store.clock), store.clock);
  try {
    record(store, { type: 'queue.opened', queue: queue.kind, fallback });
    opened(queue.kind);
    if (fallback) progress.done(`Using the embedded queue, because ${fallback}`);
    const pass = new Pass(tenure, workspace, config, queue);
    // Before the first pass, which would give up on a dead worker's attempt while its outcome lay in the spool.
    await worker.start(config.concurrency);
    await workUntilDone(store, pass, progress, signal);
  } finally {
    await worker.stop();
    await close();
  }
}
