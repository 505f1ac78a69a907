import which from 'which';
import { redisUrlFault } from '../../core/config/redis-url.js';
import type { Config } from '../../core/config/schema.js';
import { StewardError } from '../../core/errors.js';
import { PrivateRedis } from './private-redis.js';

/** Where a Redis is to be had. */
export interface RedisSource {
  /** Its address. A private server is started first, or started again if it has died. */
  url(): Promise<string>;
  release(): Promise<void>;
}

/** Null when the setting turns Redis off, or leaves it to Steward and none is installed. */
export function redisSource(setting: Config['redis'], ledger: string): RedisSource | null {
  if (setting === 'off') return null;
  if (setting !== 'auto') return { url: async () => redisUrl(setting), release: async () => {} };
  const program = which.sync('redis-server', { nothrow: true }) ?? which.sync('valkey-server', { nothrow: true });
  return program ? new PrivateRedis(program, ledger) : null;
}

export function redisUrl(setting: string | { urlEnv: string }): string {
  const url = typeof setting === 'string' ? setting : process.env[setting.urlEnv];
  const fault = url ? redisUrlFault(url) : 'is not set';
  if (url && !fault) return url;
  throw new StewardError(
    'usage',
    `${typeof setting === 'string' ? 'The Redis URL' : `The variable ${setting.urlEnv}`} ${fault}.`,
  );
}
