import { builtFile } from '../core/built.js';
import { MINUTE } from '../core/time/duration.js';
import { type SpeechProgram, speakInChild } from './child-voice.js';
import type { Voice } from './voice.js';

const PROGRAM: SpeechProgram = {
  name: 'flite',
  // The path points into dist, so it is also correct when this file runs from source.
  nodeArguments: ['--expose-gc', builtFile('bin/programs/flite.js')],
  sentenceTimeoutMs: 2 * MINUTE,
};

/** Flite's `rms` voice, compiled to WebAssembly. It needs nothing installed, and no network. */
export const flite: Voice = {
  name: PROGRAM.name,
  identity: ['flite', 'rms'],
  sampleRate: 16_000,
  speak: (texts, signal) => speakInChild(PROGRAM, texts, signal),
};
