import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { StewardError } from '../../../core/errors.js';
import { writeWhole } from '../../../core/paths.js';
import { readProse } from '../../../core/text/text.js';
import { count, figure } from '../../../core/text/words.js';
import { narrator } from '../../narration.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

export async function runNarrate(invocation: Invocation, file: string, flags: { output: string }): Promise<Output> {
  const { workspace, config, clock } = invocation.here;
  const [source, audio] = [invocation.path(file), invocation.path(flags.output)];
  if (!/\.mp3$/i.test(audio)) throw new StewardError('usage', `-o ${flags.output}: the name must end in .mp3.`);
  const transcript = audio.replace(/mp3$/i, 'vtt');
  const markdown = readProse(source, file);
  for (const path of [audio, transcript]) checkWritable(path, source);

  const narrate = narrator(workspace, config.voice, clock, invocation.progress, invocation.signal);
  const { mp3, vtt, seconds, sentences, cached, chapters } = await narrate(markdown);
  writeWhole(transcript, vtt, 0o644);
  writeWhole(audio, mp3, 0o644);

  const whole = Math.round(seconds);
  const length = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
  const reused = cached > 0 ? `, ${figure(cached)} from the cache` : '';
  return {
    json: { seconds, sentences, cached, chapters, audio, transcript },
    text: `Narrated ${count(sentences, 'sentence')}${reused}. It plays for ${length}.\n${audio}\n${transcript}`,
  };
}

/** Asked first, since the narration may take minutes. */
function checkWritable(path: string, source: string): void {
  const refusal = (why: string): StewardError => new StewardError('bad-file', `${why}. Name another file with -o.`);
  if (path === source) throw refusal(`${path} is the text to narrate, and would be overwritten`);
  try {
    accessSync(`${dirname(path)}/`, constants.W_OK);
  } catch {
    throw refusal(`There is no folder ${dirname(path)} that can be written to`);
  }
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw refusal(`${path} is not a regular file`);
}
