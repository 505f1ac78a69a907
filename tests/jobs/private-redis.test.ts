import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect, whenReady } from '../../jobs/queue/connection.js';
import { PrivateRedis } from '../../jobs/queue/private-redis.js';
import { folder } from '../support/files.js';
import { needs } from '../support/programs.js';

/** A server that runs this script first, with the socket's path in `$4`. */
function serverAfter(script) {
  const bin = folder({ server: `#!/bin/sh\n${script}\nexec redis-server "$@"\n` });
  const server = new PrivateRedis(join(bin, 'server'), folder());
  onTestFinished(() => server.release());
  return server;
}

describe('a private Redis', () => {
  needs('redis-server');

  test('gives its address only once it listens, even if the socket file exists earlier', async () => {
    const redis = await whenReady(connect(await serverAfter(': > "$4"; sleep 0.3').url(), 'fail-fast'));
    onTestFinished(() => redis.disconnect());
    expect(await redis.ping()).toBe('PONG');
  });

  test('reports the cause if it exits after creating the socket file', async () => {
    await expect(serverAfter(': > "$4"; sleep 0.1; echo "no memory" >&2; exit 3').url()).rejects.toThrow(
      /server .*3 \(no memory\)/,
    );
  });
});
