import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { StewardError } from '../../core/errors.js';
import { type Finished, runProcess } from '../../core/process.js';
import { sayEnding } from '../../core/records/receipt.js';
import { makeScratch } from '../../core/scratch.js';
import { clip, oneLine } from '../../core/text.js';

export interface PrivateRedis {
  url: string;
  stop(): Promise<void>;
}

/** A unix socket's path holds about 100 bytes, which rules out the workspace and a deep temporary folder. */
const LONGEST_PARENT = 60;
const POLL_MS = 10;
const POLLS = 1000;

/** Starts a Redis that only this user can reach, keeps nothing on disk, and ends when this process does. */
export async function startPrivateRedis(program: string, ledger: string): Promise<PrivateRedis> {
  const scratch = makeScratch(ledger, Buffer.byteLength(tmpdir()) > LONGEST_PARENT ? '/tmp' : tmpdir());
  const socket = join(scratch.path, 'redis.sock');
  const stopping = new AbortController();
  const running = runProcess({
    argv: [program, '--port', '0', '--unixsocket', socket, '--unixsocketperm', '700', '--save', ''],
    cwd: scratch.path,
    env: { PATH: process.env.PATH },
    timeoutMs: null,
    signal: stopping.signal,
  });
  const stop = async (): Promise<void> => {
    stopping.abort();
    await running;
    await scratch.remove();
  };

  let ended: Finished | null = null;
  for (let polls = 0; !ended && polls < POLLS; polls += 1) {
    if (existsSync(socket)) return { url: `unix://${pathToFileURL(socket).pathname}`, stop };
    ended = await Promise.race([running, delay(POLL_MS, null)]);
  }
  await stop();
  const said = ended && clip(oneLine(ended.stderr || ended.stdout.slice(-200)), 200);
  const cause = ended ? `${sayEnding(ended.ending)}${said ? ` (${said})` : ''}` : 'did not open its socket';
  throw new StewardError('unavailable', `${program} ${cause}`);
}
