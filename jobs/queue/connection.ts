import { once } from 'node:events';
import { Redis } from 'ioredis';
import { messageOf, StewardError } from '../../core/errors.js';
import { SECOND } from '../../core/time/duration.js';

const CONNECT_WITHIN = 5 * SECOND;

/**
 * Opens a connection that mends itself. While Redis is down, a `patient` one holds its commands until it is back,
 * and any other refuses them at once.
 */
export function connect(url: string, patience: 'patient' | 'prompt'): Redis {
  const options = {
    maxRetriesPerRequest: patience === 'patient' ? null : 0,
    enableOfflineQueue: patience === 'patient',
    retryStrategy: (tries: number) => Math.min(tries * 50, SECOND),
    disconnectTimeout: 0,
    ...(patience === 'prompt' && { commandTimeout: 3 * SECOND }),
  };
  const { protocol, pathname, password } = new URL(url);
  const redis =
    protocol === 'unix:'
      ? new Redis({ ...options, path: decodeURIComponent(pathname), password: decodeURIComponent(password) })
      : new Redis(url, options);
  // Every failed reconnection is an event. The commands that it fails are what tell their callers.
  return redis.on('error', () => {});
}

/** Waits until a new connection is usable, or closes it and says why it is not. */
export async function whenReady(redis: Redis): Promise<Redis> {
  try {
    await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_WITHIN) });
    return redis;
  } catch (error) {
    redis.disconnect();
    const cause = error instanceof Error && error.name === 'AbortError' ? 'it did not answer' : messageOf(error);
    throw new StewardError('unavailable', `it could not be reached (${cause})`);
  }
}
