import { StewardError } from '../../../core/errors.js';
import { systemClock } from '../../../core/time/clock.js';
import { findWorkspace } from '../../../core/workspace.js';
import { redisUrl } from '../../../jobs/queue/redis-source.js';
import { RemoteWorker } from '../../../jobs/worker/remote-worker.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

interface Options {
  redis?: string;
  redisEnv?: string;
  concurrency?: number;
  workspace?: string;
}

export async function worker(
  invocation: Invocation,
  { redis, redisEnv, concurrency = 2, workspace }: Options,
): Promise<Output> {
  const setting = redis ?? (redisEnv && { urlEnv: redisEnv });
  if (!setting)
    throw new StewardError(
      'usage',
      'Give the address of Redis with --redis URL, or name its variable with --redis-env.',
    );
  const { signal, progress } = invocation;
  const clone = findWorkspace(process.cwd(), invocation.flags.C);
  const remote = await RemoteWorker.connect(
    clone,
    { url: redisUrl(setting), concurrency, workspace },
    systemClock(),
    progress,
  );
  return {
    json: { clone: clone.root, concurrency },
    text: `Connected. Up to ${concurrency} at once, in checkouts of ${clone.root}, until you press Ctrl-C.`,
    linger: () => remote.run(signal),
  };
}
