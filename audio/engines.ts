import which from 'which';
import { type VoiceConfig, WAV_PLACEHOLDER } from '../core/config/voice.js';
import { SECOND } from '../core/time/duration.js';
import { commandVoice } from './command.js';
import { flite } from './flite.js';
import { normalizeLoudness } from './loudness.js';
import type { Voice } from './voice.js';
import { readWav } from './wav.js';

/** For macOS only. On other systems, `say` is a different program that speaks aloud. */
const SAY_COMMAND = ['say', '--file-format=WAVE', '--data-format=LEI16@24000', '-o', WAV_PLACEHOLDER, '-f', '-'];
const RHVOICE_COMMAND = ['RHVoice-test', '-p', 'bdl', '-o', WAV_PLACEHOLDER];

/**
 * The voice that the configuration names. For `auto`, it is the best one after the neural voice. The caller must check
 * for `off`, which is treated here like `auto`.
 */
export async function voiceFor(config: VoiceConfig, root: string): Promise<Voice> {
  switch (config.engine) {
    case 'flite':
      return flite;
    case 'command':
      return commandVoice(config.run, root);
    case 'openai':
      return (await import('./openai.js')).openaiVoice(config);
    case 'auto':
    case 'off':
      return bestInstalled(root);
  }
}

/** The system's voices that `auto` tries, the best first. */
export function systemVoices(root: string): Voice[] {
  const commands = process.platform === 'darwin' ? [SAY_COMMAND, RHVOICE_COMMAND] : [RHVOICE_COMMAND];
  return commands.map((run) => commandVoice(run, root));
}

export async function isOnPath({ name }: Voice): Promise<boolean> {
  return (await which(name, { nothrow: true })) !== null;
}

async function bestInstalled(root: string): Promise<Voice> {
  for (const voice of systemVoices(root)) {
    if ((await isOnPath(voice)) && (await isAudible(voice))) return voice;
  }
  return flite;
}

/** A program can be installed without the voice that it needs. */
async function isAudible(voice: Voice): Promise<boolean> {
  let samples = 0;
  try {
    for await (const wav of voice.speak(['Ready.'], AbortSignal.timeout(20 * SECOND))) {
      samples += normalizeLoudness(readWav(wav)).samples.length;
    }
  } catch {
    return false;
  }
  return samples > 0;
}
