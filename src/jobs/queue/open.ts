import which from 'which';
import { redisUrlFault } from '../../core/config/redis-url.js';
import type { Config } from '../../core/config/schema.js';
import { messageOf } from '../../core/errors.js';
import { EmbeddedQueue } from './embedded.js';
import { type PrivateRedis, startPrivateRedis } from './private-redis.js';
import type { Queue } from './queue.js';

export interface OpenQueue {
  queue: Queue;
  /** Why Redis is not in use, although it was asked for or found. */
  fallback: string | null;
  close(): Promise<void>;
}

/**
 * Opens the queue that `redis` asks for. If Redis cannot be had, the work is still done, on the embedded queue, and
 * `fallback` says why. `ledger` lists temporary folders.
 */
export async function openQueue(setting: Config['redis'], workspaceId: string, ledger: string): Promise<OpenQueue> {
  let server: PrivateRedis | null = null;
  const opened = (queue: Queue, fallback: string | null = null): OpenQueue => ({
    queue,
    fallback,
    async close() {
      await queue.close();
      await server?.stop();
    },
  });

  if (setting === 'off') return opened(new EmbeddedQueue());
  try {
    if (setting === 'auto') {
      const program = which.sync('redis-server', { nothrow: true }) ?? which.sync('valkey-server', { nothrow: true });
      if (!program) return opened(new EmbeddedQueue());
      server = await startPrivateRedis(program, ledger);
    }
    const { RedisQueue } = await import('./redis.js');
    return opened(await RedisQueue.open(server?.url ?? urlOf(setting), `steward:${workspaceId}`));
  } catch (error) {
    return opened(new EmbeddedQueue(), messageOf(error));
  }
}

function urlOf(setting: Config['redis']): string {
  if (typeof setting === 'string') return setting;
  const url = process.env[setting.urlEnv];
  const fault = url ? redisUrlFault(url) : 'is not set';
  if (url && !fault) return url;
  throw new Error(`the variable ${setting.urlEnv} ${fault}`);
}
