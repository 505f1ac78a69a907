import { availableParallelism } from 'node:os';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { createMp3Encoder } from 'wasm-media-encoders';
import { checkSize, LIMITS } from '../core/limits.js';
import type { Progress } from '../core/progress.js';
import { scriptFor } from './script.js';
import { type Cue, webVtt } from './transcript.js';
import type { Voice } from './voice.js';

export interface Narration {
  mp3: Buffer;
  vtt: string;
  seconds: number;
}

/** Enough to be worth starting a process for, and few enough to share a report between cores. */
const SENTENCES_AT_ONCE = 8;

/** Reads Markdown aloud. Each sentence is made on its own, which is what gives the transcript exact times. */
export async function narrate(
  markdown: string,
  voice: Voice,
  progress: Progress,
  signal?: AbortSignal,
): Promise<Narration> {
  checkSize('The text to narrate', Buffer.byteLength(markdown), LIMITS.narrationBytes);
  const script = scriptFor(markdown);
  const limit = pLimit(Math.min(availableParallelism(), 4));
  const batches: Promise<Float32Array[]>[] = [];
  for (let from = 0; from < script.length; from += SENTENCES_AT_ONCE) {
    const sentences = script.slice(from, from + SENTENCES_AT_ONCE).map(({ spoken }) => spoken);
    batches.push(limit(() => voice.speak(sentences, signal)));
  }
  // Batches are awaited in turn below. This keeps one that fails ahead of its turn from going unhandled.
  void Promise.allSettled(batches);

  const encoder = await createMp3Encoder();
  encoder.configure({ sampleRate: voice.sampleRate, channels: 1, bitrate: 48 });
  const frames: Buffer[] = [];
  const cues: Cue[] = [];
  let seconds = 0;
  const append = (samples: Float32Array): void => {
    // The encoder reuses its buffer, so each piece is copied.
    frames.push(Buffer.from(encoder.encode([samples])));
    seconds += samples.length / voice.sampleRate;
  };

  try {
    for (const [index, { text, pause }] of script.entries()) {
      progress.doing(`Narrating sentence ${index + 1} of ${script.length}`);
      const samples = (await batches[Math.floor(index / SENTENCES_AT_ONCE)])?.[index % SENTENCES_AT_ONCE];
      if (!samples) throw new Error('the voice left out a sentence');
      const start = seconds;
      append(samples);
      cues.push({ text, start, end: seconds });
      if (index < script.length - 1) append(new Float32Array(Math.round(pause * voice.sampleRate)));
      await yieldTurn();
    }
  } finally {
    limit.clearQueue();
  }
  return { mp3: Buffer.concat([...frames, encoder.finalize()]), vtt: webVtt(cues), seconds };
}
