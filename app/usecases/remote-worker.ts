import type { Progress } from '../../core/progress.js';
import { systemClock } from '../../core/time/clock.js';
import { findWorkspace } from '../../core/workspace.js';
import { redisUrl } from '../../jobs/queue/redis-source.js';
import type { RemoteWorkerOptions } from '../../jobs/worker/remote-worker.js';
import { RemoteWorker } from '../../jobs/worker/remote-worker.js';
import { gate } from '../../orchestrator/gates/gate.js';

/** Connects this clone to a workspace's Redis, to take its commissions. It opens no store, and reads no steward.yaml. */
export async function connectWorker(
  dir: string | undefined,
  redis: string | { urlEnv: string },
  { concurrency, workspace }: Omit<RemoteWorkerOptions, 'url' | 'gate'>,
  progress: Progress,
): Promise<{ clone: string; run(signal: AbortSignal): Promise<void> }> {
  const clone = findWorkspace(process.cwd(), dir);
  const settings = { url: redisUrl(redis), concurrency, workspace, gate };
  const worker = await RemoteWorker.connect(clone, settings, systemClock(), progress);
  return { clone: clone.root, run: (signal) => worker.run(signal) };
}
