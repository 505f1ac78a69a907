import { StewardError } from '../../../core/errors.js';
import { count, formatNumber } from '../../../core/text/words.js';
import { narrateFile } from '../../usecases/narrate.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

export async function runNarrate(invocation: Invocation, file: string, flags: { output: string }): Promise<Output> {
  const { session, progress, signal } = invocation;
  const audio = invocation.resolvePath(flags.output);
  if (!/\.mp3$/i.test(audio)) throw new StewardError('usage', `-o ${flags.output}: the name must end in .mp3.`);
  const files = { source: invocation.resolvePath(file), displayName: file, audio };
  const narration = await narrateFile(session, files, progress, signal);
  const { seconds, sentences, cached, chapters, transcript, voice, fallback } = narration;

  const wholeSeconds = Math.round(seconds);
  const length = `${Math.floor(wholeSeconds / 60)}:${String(wholeSeconds % 60).padStart(2, '0')}`;
  const reused = cached > 0 ? `, ${formatNumber(cached)} from the cache` : '';
  return {
    json: { seconds, sentences, cached, chapters, audio, transcript, voice, fallback },
    warnings: fallback ? [`${fallback} So ${voice} spoke. To repair it, run "steward voice install".`] : [],
    text: `Narrated ${count(sentences, 'sentence')}${reused}. It plays for ${length}.\n${audio}\n${transcript}`,
  };
}
