import { once } from 'node:events';
import { createConnection } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { StewardError } from '../../core/errors.js';
import { type Finished, runProcess } from '../../core/process/run.js';
import { sayEnding } from '../../core/records/receipt.js';
import { makeScratch, type Scratch } from '../../core/scratch.js';
import { clip, oneLine } from '../../core/text/text.js';

/** A unix socket's path holds about 100 bytes, which rules out the workspace and a deep temporary folder. */
const LONGEST_PARENT = 60;
const POLL_MS = 10;
const POLLS = 1000;

/** A Redis that only this user can reach, that keeps nothing on disk, and that ends when this process does. */
export class PrivateRedis {
  private readonly stopping = new AbortController();
  private scratch: Scratch | null = null;
  private running: Promise<Finished> | null = null;

  constructor(
    private readonly program: string,
    private readonly ledger: string,
  ) {}

  /** The address stays the same when the server is started again, so connections find it by themselves. */
  async url(): Promise<string> {
    this.scratch ??= makeScratch(this.ledger, Buffer.byteLength(tmpdir()) > LONGEST_PARENT ? '/tmp' : tmpdir());
    const socket = join(this.scratch.path, 'redis.sock');
    const running = this.running ?? this.start(socket);

    let ended: Finished | null = null;
    for (let polls = 0; !ended && polls < POLLS; polls += 1) {
      if (await isListening(socket)) return `unix://${pathToFileURL(socket).pathname}`;
      ended = await Promise.race([running, delay(POLL_MS, null)]);
    }
    const said = ended && clip(oneLine(ended.stderr || ended.stdout.slice(-200)), 200);
    const cause = ended ? `${sayEnding(ended.ending)}${said ? ` (${said})` : ''}` : 'did not open its socket';
    throw new StewardError('unavailable', `${this.program} ${cause}`);
  }

  async release(): Promise<void> {
    this.stopping.abort();
    await this.running;
    await this.scratch?.remove();
  }

  private start(socket: string): Promise<Finished> {
    this.running = runProcess({
      argv: [this.program, '--port', '0', '--unixsocket', socket, '--unixsocketperm', '700', '--save', '', '--hz', '1'],
      // At that rate of housekeeping it is cheap to leave running, and slow to notice SIGTERM. It has nothing to save.
      graceMs: 0,
      cwd: dirname(socket),
      env: { PATH: process.env.PATH },
      timeoutMs: null,
      signal: this.stopping.signal,
    }).finally(() => {
      this.running = null;
    });
    return this.running;
  }
}

/** The socket's file is no sign of this: it is made a moment before the server listens. */
async function isListening(socket: string): Promise<boolean> {
  const connection = createConnection(socket);
  return once(connection, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => connection.destroy());
}
