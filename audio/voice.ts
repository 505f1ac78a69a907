import { StewardError } from '../core/errors.js';
import type { SampleRate } from './mp3.js';

/** A speech engine, set to one voice. */
export interface Voice {
  /** The name used in messages. */
  name: string;
  /** Every setting that affects the sound. Cached speech is reused only if the identity is the same. */
  identity: readonly string[];
  /** The sample rate of the MP3 output. The engine's WAV files may have a different rate. */
  sampleRate: SampleRate;
  /** One WAV file for each text, in order. Several calls may run at once. */
  speak(texts: readonly string[], signal: AbortSignal): AsyncIterable<Uint8Array>;
}

export function voiceFault(name: string, problem: string): StewardError {
  return new StewardError('unavailable', `The voice (${name}) ${problem.replace(/\.$/, '')}.`);
}
