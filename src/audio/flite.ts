import { fileURLToPath } from 'node:url';
import { MINUTE } from '../core/duration.js';
import { StewardError } from '../core/errors.js';
import { runProcess } from '../core/process.js';
import { sayEnding, succeeded } from '../core/records/receipt.js';
import type { Voice } from './voice.js';

// By way of dist, so that the path also holds when this file is run from src.
const PROGRAM = fileURLToPath(new URL('../../dist/audio/flite-process.js', import.meta.url));
const WAV_HEADER_BYTES = 44;

/** Flite's `rms` voice, compiled to WebAssembly. It needs nothing installed, and no network. */
export const flite: Voice = {
  sampleRate: 16_000,
  async speak(sentences, signal) {
    const { ending, stdout, stderr, cut } = await runProcess({
      argv: [process.execPath, PROGRAM],
      cwd: '/',
      env: {},
      input: JSON.stringify(sentences),
      timeoutMs: 5 * MINUTE,
      keepBytes: 100 * 1024 * 1024,
      signal,
    });
    if (succeeded(ending) && !cut) return stdout.trimEnd().split('\n').map(samplesOf);
    const said = /^\w*Error\b.*/m.exec(stderr)?.[0];
    const cause = cut ? 'made too much audio' : sayEnding(ending);
    throw new StewardError('unavailable', `the flite voice ${cause}${said ? ` (${said})` : ''}`);
  },
};

function samplesOf(base64: string): Float32Array {
  const pcm = Buffer.from(base64, 'base64').subarray(WAV_HEADER_BYTES);
  return Float32Array.from({ length: pcm.length >> 1 }, (_, index) => pcm.readInt16LE(index * 2) / 0x8000);
}
