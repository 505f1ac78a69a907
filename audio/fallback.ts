import { existsSync } from 'node:fs';
import type { VoiceConfig } from '../core/config/voice.js';
import { codeOf, messageOf } from '../core/errors.js';
import type { Progress } from '../core/progress.js';
import type { SentenceCache } from './cache.js';
import { voiceFor } from './engines.js';
import { type Narration, narrate } from './narrate.js';
import { voiceFolder } from './piper/installed.js';
import { piperVoice } from './piper/voice.js';

/**
 * Narrates with the configured voice. `auto` prefers the neural voice where it is installed. If that breaks, the next
 * voice starts again from the first sentence, so that a narration never has two voices.
 */
export async function narrateWithFallback(
  markdown: string,
  config: VoiceConfig,
  root: string,
  progress: Progress,
  signal?: AbortSignal,
  cache?: SentenceCache,
): Promise<Narration> {
  const folder = voiceFolder();
  let fallback: string | null = null;
  if ((config.engine === 'auto' || config.engine === 'off') && existsSync(folder)) {
    try {
      return await narrate(markdown, piperVoice(folder), progress, signal, cache);
    } catch (error) {
      if (codeOf(error) !== 'unavailable') throw error;
      fallback = messageOf(error);
    }
  }
  return { ...(await narrate(markdown, await voiceFor(config, root), progress, signal, cache)), fallback };
}
