import { builtFile } from '../../core/built.js';
import { messageOf } from '../../core/errors.js';
import { MINUTE } from '../../core/time/duration.js';
import { speakInChild } from '../child-voice.js';
import { type Voice, voiceFault } from '../voice.js';
import { type InstalledVoice, readInstalled } from './installed.js';

export const PIPER = 'piper';

/** The neural voice in `folder`. Throws if its files are not all there. */
export function piperVoice(folder: string, sentenceTimeoutMs: number = 2 * MINUTE): Voice {
  const { sums, engine, vits } = installedIn(folder);
  const nodeArguments = [builtFile('bin/programs/piper.js'), engine, vits.model, vits.tokens, vits.dataDir];
  return {
    name: PIPER,
    identity: [PIPER, ...sums],
    sampleRate: 24_000,
    speak: (texts, signal) => speakInChild({ name: PIPER, nodeArguments, sentenceTimeoutMs }, texts, signal),
  };
}

function installedIn(folder: string): InstalledVoice {
  try {
    return readInstalled(folder);
  } catch (error) {
    throw voiceFault(PIPER, `cannot be loaded: ${messageOf(error)}`);
  }
}
