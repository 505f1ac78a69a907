import { once } from 'node:events';
import { Redis } from 'ioredis';
import { messageOf, StewardError } from '../../core/errors.js';
import { SECOND } from '../../core/time/duration.js';

const CONNECT_TIMEOUT = 5 * SECOND;

/**
 * Opens a connection that reconnects automatically. While Redis is down, a `wait` connection holds its commands until
 * Redis is back, and a `fail-fast` connection rejects them at once.
 */
export function connect(url: string, whenDown: 'wait' | 'fail-fast'): Redis {
  const waits = whenDown === 'wait';
  const options = {
    maxRetriesPerRequest: waits ? null : 0,
    enableOfflineQueue: waits,
    retryStrategy: (tries: number) => Math.min(tries * 50, SECOND),
    disconnectTimeout: 0,
    ...(!waits && { commandTimeout: 3 * SECOND }),
  };
  const { protocol, pathname, password } = new URL(url);
  const redis =
    protocol === 'unix:'
      ? new Redis({ ...options, path: decodeURIComponent(pathname), password: decodeURIComponent(password) })
      : new Redis(url, options);
  // Each failed reconnection emits an error. It is ignored here, because callers learn of it from their failed
  // commands.
  return redis.on('error', () => {});
}

/** Waits until a new connection is usable. Otherwise closes it and throws with the cause. */
export async function whenReady(redis: Redis): Promise<Redis> {
  try {
    await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_TIMEOUT) });
    return redis;
  } catch (error) {
    redis.disconnect();
    const cause = error instanceof Error && error.name === 'AbortError' ? 'it did not answer' : messageOf(error);
    throw new StewardError('unavailable', `it could not be reached (${cause})`);
  }
}
