import { StewardError } from '../core/errors.js';
import { checkSize, LIMITS } from '../core/limits.js';
import { type Progress, progressBar } from '../core/progress.js';
import type { SentenceCache } from './cache.js';
import { type Chapter, id3Tag } from './chapters.js';
import { type ClipMaker, clipMaker, durationOf } from './mp3.js';
import { type ScriptLine, scriptFor } from './script.js';
import { synthesize } from './synthesize.js';
import { type Cue, webVtt } from './transcript.js';
import { type Voice, voiceFault } from './voice.js';
import type { Sound } from './wav.js';

export interface Narration {
  mp3: Buffer;
  vtt: string;
  seconds: number;
  chapters: Chapter[];
  sentences: number;
  /** How many of the sentences were taken from the cache. */
  cached: number;
  /** The name of the voice that spoke. */
  voice: string;
  /** Why the installed neural voice did not speak. Null if it did, or was not to be used. */
  fallback: string | null;
}

/**
 * Reads Markdown aloud. Each sentence is synthesized and encoded separately. This gives the transcript exact times, and
 * lets an unchanged sentence come from the cache.
 */
export async function narrate(
  markdown: string,
  voice: Voice,
  progress: Progress,
  signal?: AbortSignal,
  cache?: SentenceCache,
): Promise<Narration> {
  checkSize('The text to narrate', Buffer.byteLength(markdown), LIMITS.narrationBytes);
  const script = scriptFor(markdown);
  if (script.length === 0) {
    throw new StewardError('bad-file', 'The text has nothing to say aloud. Fenced code and symbols are not read.');
  }
  const maker = await clipMaker(voice.sampleRate);
  const texts = new Set(script.flatMap(({ spoken }) => spoken));
  const clips = new Map<string, Buffer>();
  for (const text of texts) {
    const clip = cache?.get(voice, text);
    if (clip && maker.isClip(clip)) clips.set(text, clip);
  }
  const cached = script.filter(({ spoken }) => spoken.every((text) => clips.has(text))).length;

  let audible = clips.size > 0;
  const showProgress = (): void => progress.doing(`Narrating ${progressBar(clips.size, texts.size)}`);
  const onSound = (text: string, sound: Sound): void => {
    const clip = maker.clipOf(sound);
    clips.set(text, clip);
    // Silence is not cached. It may come from a broken engine, and would still be played after the engine is fixed.
    if (sound.samples.length > 0) {
      audible = true;
      cache?.put(voice, text, clip);
    }
    showProgress();
  };
  showProgress();
  const missing = [...texts].filter((text) => !clips.has(text));
  await synthesize(missing, voice, onSound, signal).finally(() => cache?.trim());
  if (!audible) throw voiceFault(voice.name, 'made only silence');
  return { ...assemble(script, clips, maker), sentences: script.length, cached, voice: voice.name, fallback: null };
}

function assemble(
  script: readonly ScriptLine[],
  clips: ReadonlyMap<string, Buffer>,
  { silence }: ClipMaker,
): Pick<Narration, 'mp3' | 'vtt' | 'seconds' | 'chapters'> {
  const parts: Buffer[] = [];
  let bytes = 0;
  const append = (clip: Buffer): void => {
    parts.push(clip);
    bytes += clip.length;
  };
  const cues = script.map(({ text, spoken, pause, chapter }, index): Cue => {
    const start = durationOf(bytes);
    for (const clip of spoken.flatMap((piece) => clips.get(piece) ?? [])) append(clip);
    const end = durationOf(bytes);
    if (index < script.length - 1) append(silence(pause));
    return { text, start, end, chapter };
  });
  const seconds = durationOf(bytes);
  const chapters = cues.flatMap(({ chapter, start }) => (chapter === undefined ? [] : { title: chapter, start }));
  return { mp3: Buffer.concat([id3Tag(chapters, seconds), ...parts]), vtt: webVtt(cues), seconds, chapters };
}
