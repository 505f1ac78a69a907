/** The program that `narrateInChild` starts. It reads a request as JSON, and prints one message on each line. */

import { text } from 'node:stream/consumers';
import { withEnvironment } from '../core/environment.js';
import { toStewardError } from '../core/errors.js';
import { systemClock } from '../core/time/clock.js';
import { SentenceCache } from './cache.js';
import { narrateWithFallback } from './fallback.js';
import type { NarrationMessage, NarrationRequest } from './narrate-in-child.js';

/** The MP3 goes in pieces, so that hours of it never make one string. */
const PIECE_BYTES = 48 * 1024;

function send(message: NarrationMessage): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}

async function answer(): Promise<void> {
  // Stopping in good order lets a voice remove its temporary files.
  const stopping = new AbortController();
  process.on('SIGTERM', () => stopping.abort());
  const { markdown, voice, root, cacheFolder, variables }: NarrationRequest = JSON.parse(await text(process.stdin));
  const progress = {
    doing: (text: string) => send({ type: 'doing', text }),
    done: (text: string) => send({ type: 'done', text }),
  };
  const cache = new SentenceCache(cacheFolder, systemClock());
  const { mp3, ...narration } = await withEnvironment(variables, () =>
    narrateWithFallback(markdown, voice, root, progress, stopping.signal, cache),
  );
  for (let start = 0; start < mp3.length; start += PIECE_BYTES)
    send({ type: 'audio', base64: mp3.toString('base64', start, start + PIECE_BYTES) });
  send({ type: 'finished', narration });
}

answer().catch((error: unknown) => {
  const { code, message } = toStewardError(error);
  send({ type: 'failed', code, message });
});
