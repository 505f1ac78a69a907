/** Puts the variables of `.steward/env` into Steward's environment. One that Steward was started with always wins. */

import { existsSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { textOf } from './env-variables.js';

const loaded = new Set<string>();

export function isInherited(name: string): boolean {
  return process.env[name] !== undefined && !loaded.has(name);
}

export function loadEnvFile(path: string): void {
  if (!existsSync(path)) return;
  const before = new Set(Object.keys(process.env));
  process.loadEnvFile(path);
  for (const name of Object.keys(process.env)) if (!before.has(name)) loaded.add(name);
}

/** Reads some variables again, for a secret that is renewed while Steward runs. */
export function reloadVariables(path: string, names: readonly string[]): void {
  const text = textOf(path);
  // A named pipe can be read only at the start.
  if (text === '') return;
  const values = new Map(Object.entries(parseEnv(text)));
  for (const name of names.filter((each) => !isInherited(each))) {
    const value = values.get(name);
    if (value === undefined) delete process.env[name];
    else {
      process.env[name] = value;
      loaded.add(name);
    }
  }
}
