import { availableParallelism } from 'node:os';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { StewardError } from '../core/errors.js';
import { normalizeLoudness } from './loudness.js';
import { type Voice, voiceFault } from './voice.js';
import { readWav, type Sound } from './wav.js';

/** Each flite process takes over 100 MB, and the single encoder cannot keep up with more batches than this. */
const MAX_BATCHES = 4;

/**
 * Synthesizes all texts in parallel batches, and passes each result to `onSound` when it is ready. One failure stops
 * all batches.
 */
export async function synthesize(
  texts: readonly string[],
  voice: Voice,
  onSound: (text: string, sound: Sound) => void,
  interruption?: AbortSignal,
): Promise<void> {
  const failure = new AbortController();
  const signal = interruption ? AbortSignal.any([interruption, failure.signal]) : failure.signal;
  const run = async (batch: readonly string[]): Promise<void> => {
    const waiting = batch.toReversed();
    for await (const wav of voice.speak(batch, signal)) {
      const text = waiting.pop();
      if (text !== undefined) onSound(text, normalizeLoudness(soundOf(wav, voice)));
      // Encoding blocks, and the lease must still be renewed meanwhile.
      await yieldToEventLoop();
    }
    if (waiting.length > 0) throw voiceFault(voice.name, 'left out a sentence');
  };
  const batches = splitEvenly(texts, Math.min(availableParallelism(), MAX_BATCHES));
  await Promise.all(batches.map((batch) => run(batch).catch((error: unknown) => failure.abort(error))));
  if (interruption?.aborted) throw new StewardError('interrupted', 'The narration was interrupted.');
  failure.signal.throwIfAborted();
}

/**
 * Splits texts into batches of about equal length. An engine starts once per batch, and all batches finish at about the
 * same time.
 */
function splitEvenly(texts: readonly string[], maxBatches: number): string[][] {
  const batches = Array.from(
    { length: Math.min(maxBatches, texts.length) },
    (): { texts: string[]; characters: number } => ({
      texts: [],
      characters: 0,
    }),
  );
  for (const text of texts) {
    const shortest = batches.reduce((a, b) => (b.characters < a.characters ? b : a));
    shortest.texts.push(text);
    shortest.characters += text.length;
  }
  return batches.map((batch) => batch.texts);
}

function soundOf(wav: Uint8Array, { name }: Voice): Sound {
  try {
    return readWav(wav);
  } catch {
    throw voiceFault(name, 'gave something other than an uncompressed WAV file');
  }
}
