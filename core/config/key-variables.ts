import type { Config } from './schema.js';
import { voiceKeyVariables } from './voice.js';

/** The variables that hold the keys of the seats and the voice. */
export function keyVariablesOf({ seats, voice }: Pick<Config, 'seats' | 'voice'>): string[] {
  return [...Object.values(seats).flatMap(({ keyEnv }) => keyEnv ?? []), ...voiceKeyVariables(voice)];
}
