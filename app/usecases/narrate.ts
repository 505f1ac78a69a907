import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Narration } from '../../audio/narrate.js';
import { StewardError } from '../../core/errors.js';
import { writeAtomically } from '../../core/paths.js';
import type { Progress } from '../../core/progress.js';
import { readProse } from '../../core/text/text.js';
import { narratorFor } from '../narration.js';
import type { Session } from '../session.js';

/**
 * Narrates a file into the MP3 `audio`, and writes a transcript beside it. `displayName` names the file in messages.
 */
export async function narrateFile(
  { workspace, config }: Session,
  { source, displayName, audio }: { source: string; displayName: string; audio: string },
  progress: Progress,
  signal: AbortSignal,
): Promise<Narration & { transcript: string }> {
  const transcript = audio.replace(/mp3$/i, 'vtt');
  const markdown = readProse(source, displayName);
  for (const path of [audio, transcript]) checkWritable(path, source);
  const narration = await narratorFor(workspace)(markdown, config.voice, progress, signal);
  writeAtomically(transcript, narration.vtt, 0o644);
  writeAtomically(audio, narration.mp3, 0o644);
  return { ...narration, transcript };
}

/** Runs before the narration, which may take minutes. */
function checkWritable(path: string, source: string): void {
  const badFile = (why: string): StewardError => new StewardError('bad-file', `${why}. Name another file with -o.`);
  if (path === source) throw badFile(`${path} is the text to narrate, and would be overwritten`);
  try {
    accessSync(`${dirname(path)}/`, constants.W_OK);
  } catch {
    throw badFile(`There is no folder ${dirname(path)} that can be written to`);
  }
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw badFile(`${path} is not a regular file`);
}
