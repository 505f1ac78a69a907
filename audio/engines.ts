import which from 'which';
import { type VoiceConfig, WAV_PLACE } from '../core/config/voice.js';
import { SECOND } from '../core/time/duration.js';
import { commandVoice } from './command.js';
import { flite } from './flite.js';
import { evenedOut } from './loudness.js';
import type { Voice } from './voice.js';
import { readWav } from './wav.js';

/** Elsewhere than on macOS, `say` is another program, which speaks aloud. */
const SAY = ['say', '--file-format=WAVE', '--data-format=LEI16@24000', '-o', WAV_PLACE, '-f', '-'];
const RHVOICE = ['RHVoice-test', '-p', 'bdl', '-o', WAV_PLACE];

/** The voice that the configuration names. `off` is for the caller to heed: asked for a voice, it gives `auto`'s. */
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

async function bestInstalled(root: string): Promise<Voice> {
  for (const run of process.platform === 'darwin' ? [SAY, RHVOICE] : [RHVOICE]) {
    const voice = commandVoice(run, root);
    if ((await which(voice.name, { nothrow: true })) && (await isAudible(voice))) return voice;
  }
  return flite;
}

/** A program can be installed without the voice that it needs. */
async function isAudible(voice: Voice): Promise<boolean> {
  let samples = 0;
  try {
    for await (const wav of voice.speak(['Ready.'], AbortSignal.timeout(20 * SECOND))) {
      samples += evenedOut(readWav(wav)).samples.length;
    }
  } catch {
    return false;
  }
  return samples > 0;
}
