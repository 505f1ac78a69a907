import type { Config } from './schema.js';
import { voiceKeyVariables } from './voice.js';

/** The variables that hold the keys of the seats and the voice. */
export function keyVariablesOf({ seats, voice }: Pick<Config, 'seats' | 'voice'>): string[] {
  return [...Object.values(seats).flatMap(({ keyEnv }) => keyEnv ?? []), ...voiceKeyVariables(voice)];
}

/** The variables that steward.yaml names for its keys and addresses. */
export function secretVariablesNamedBy(config: Config): string[] {
  const { redis, heartbeat, notify } = config;
  const addresses = [typeof redis === 'string' ? undefined : redis, heartbeat, ...notify];
  return [...addresses.flatMap((address) => address?.urlEnv ?? []), ...keyVariablesOf(config)];
}
