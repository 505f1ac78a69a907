import { StewardError } from '../core/errors.js';
import type { SampleRate } from './mp3.js';

/** A speech engine, set to one voice. */
export interface Voice {
  /** What a message calls it. */
  name: string;
  /** All that decides how it sounds. Cached speech is reused only under the same identity. */
  identity: readonly string[];
  /** What its speech is encoded at, whatever rate its WAV files have. */
  sampleRate: SampleRate;
  /** One WAV file for each text, in order. Several calls may run at once. */
  speak(texts: readonly string[], signal: AbortSignal): AsyncIterable<Uint8Array>;
}

export function voiceFault(name: string, what: string): StewardError {
  return new StewardError('unavailable', `The voice (${name}) ${what.replace(/\.$/, '')}.`);
}
