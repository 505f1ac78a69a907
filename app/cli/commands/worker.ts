import { StewardError } from '../../../core/errors.js';
import { connectWorker } from '../../usecases/remote-worker.js';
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
  const { clone, run } = await connectWorker(invocation.flags.C, setting, { concurrency, workspace }, progress);
  return {
    json: { clone, concurrency },
    text: `Connected. Up to ${concurrency} at once, in checkouts of ${clone}, until you press Ctrl-C.`,
    keepRunning: () => run(signal),
  };
}
