import { codeOf, messageOf } from '../core/errors.js';
import { NO_PROGRESS } from '../core/progress.js';
import { narrate } from './narrate.js';
import type { Voice } from './voice.js';

export const SAMPLE_SENTENCE = 'Steward can speak.';

/** Loads a voice and has it say a sentence. Returns what went wrong, or null if it spoke. */
export async function faultOf(load: () => Voice | Promise<Voice>, signal?: AbortSignal): Promise<string | null> {
  try {
    await narrate(SAMPLE_SENTENCE, await load(), NO_PROGRESS, signal);
    return null;
  } catch (error) {
    if (codeOf(error) === 'interrupted') throw error;
    return messageOf(error);
  }
}
