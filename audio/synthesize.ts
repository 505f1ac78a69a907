import { availableParallelism } from 'node:os';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { StewardError } from '../core/errors.js';
import { evenedOut } from './loudness.js';
import { type Voice, voiceFault } from './voice.js';
import { readWav, type Sound } from './wav.js';

/** Each lane of flite takes over 100 MB, and the one encoder keeps up with no more than this. */
const MOST_LANES = 4;

/** Has the voice say every text, on several cores, and hands each to `heard` as it comes. One failure stops all. */
export async function synthesize(
  texts: readonly string[],
  voice: Voice,
  heard: (text: string, sound: Sound) => void,
  interruption?: AbortSignal,
): Promise<void> {
  const failure = new AbortController();
  const signal = interruption ? AbortSignal.any([interruption, failure.signal]) : failure.signal;
  const run = async (lane: readonly string[]): Promise<void> => {
    const waiting = lane.toReversed();
    for await (const wav of voice.speak(lane, signal)) {
      const text = waiting.pop();
      if (text !== undefined) heard(text, evenedOut(soundOf(wav, voice)));
      // Encoding blocks, and the lease must still be renewed meanwhile.
      await yieldTurn();
    }
    if (waiting.length > 0) throw voiceFault(voice.name, 'left out a sentence');
  };
  const lanes = shareOut(texts, Math.min(availableParallelism(), MOST_LANES));
  await Promise.all(lanes.map((lane) => run(lane).catch((error: unknown) => failure.abort(error))));
  if (interruption?.aborted) throw new StewardError('interrupted', 'The narration was interrupted.');
  failure.signal.throwIfAborted();
}

/** Lanes of about equal length, so that an engine is started once for each and they all end together. */
function shareOut(texts: readonly string[], most: number): string[][] {
  const lanes = Array.from({ length: Math.min(most, texts.length) }, (): { texts: string[]; characters: number } => ({
    texts: [],
    characters: 0,
  }));
  for (const text of texts) {
    const shortest = lanes.reduce((a, b) => (b.characters < a.characters ? b : a));
    shortest.texts.push(text);
    shortest.characters += text.length;
  }
  return lanes.map((lane) => lane.texts);
}

function soundOf(wav: Uint8Array, { name }: Voice): Sound {
  try {
    return readWav(wav);
  } catch {
    throw voiceFault(name, 'gave something other than an uncompressed WAV file');
  }
}
