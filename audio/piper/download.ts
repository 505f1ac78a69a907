import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { httpFetch } from '../../core/http.js';
import { sayBytes } from '../../core/limits.js';
import { type Progress, progressBar } from '../../core/progress.js';
import type { VoicePackage } from './packages.js';

/** For a voice whose size is not pinned. The largest Piper voices are about a quarter of this. */
const MAX_BYTES = 512 * 1024 * 1024;

/** Downloads an archive to `path`, and throws unless it is whole and has the right sum. The message is a clause. */
export async function download(
  { name, url, sha256, bytes }: VoicePackage,
  path: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  const response = await httpFetch(url, { signal, headers: { 'accept-encoding': 'identity' } });
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status}`);
  }
  const maxBytes = bytes ?? MAX_BYTES;
  const hash = createHash('sha256');
  let received = 0;
  const file = await open(path, 'wx');
  const write = async (chunk: Uint8Array): Promise<void> => {
    received += chunk.length;
    if (received > maxBytes) throw new Error(`it is larger than the ${sayBytes(maxBytes)} expected`);
    hash.update(chunk);
    await file.appendFile(chunk);
    progress.doing(`Downloading ${name} ${bytes === null ? sayBytes(received) : progressBar(received, bytes)}`);
  };
  try {
    await response.body?.pipeTo(new WritableStream({ write }));
  } catch (error) {
    // This is how fetch reports a lost connection.
    throw error instanceof TypeError ? cutOff(received) : error;
  } finally {
    await file.close();
  }
  if (bytes !== null && received < bytes) throw cutOff(received);
  const actual = hash.digest('hex');
  if (actual !== sha256) throw new Error(`its SHA-256 sum is ${actual}, and should be ${sha256}`);
}

function cutOff(received: number): Error {
  return new Error(`the download was cut off after ${sayBytes(received)}`);
}
