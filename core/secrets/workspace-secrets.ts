import { join } from 'node:path';
import { environment } from '../environment.js';
import { CONFIG_FILE, workspaceAt } from '../workspace.js';
import { sharedConfigPath, sharedEnvPath } from '../workspaces/folders.js';
import { MIN_SECRET_LENGTH, type Secrecy, secrecyOf } from './classify.js';
import { findEnvFiles } from './env-files.js';
import { textOf, variablesIn } from './env-variables.js';
import { type KnownSecrets, Redactor } from './redactor.js';
import { secretPartsOf } from './value-parts.js';

export interface SecretVariable {
  name: string;
  value: string;
  secrecy: Exclude<Secrecy, 'setting'>;
  /** Null for a variable of Steward's own environment. */
  file: string | null;
}

/** The secrets in a workspace's env files and in Steward's environment, as they are now. */
export function secretVariablesOf(root: string): SecretVariable[] {
  const ownFiles = [workspaceAt(root).env, sharedEnvPath()];
  const fromFiles = [...ownFiles, ...findEnvFiles(root)].flatMap((file) =>
    // Steward's own files are meant for secrets, so a name there need not say so.
    variablesIn(file).flatMap(([name, value]) => secretsOfVariable(name, value, file, ownFiles.includes(file))),
  );
  // A shell has many long values that are no secret, so there the name must say so.
  const fromEnvironment = Object.entries(environment())
    .flatMap(([name, value = '']) => secretsOfVariable(name, value.trim(), null, false))
    .filter(({ secrecy }) => secrecy === 'secret');
  const named = [join(root, CONFIG_FILE), sharedConfigPath()]
    .flatMap(variablesNamedIn)
    .flatMap((name) =>
      valuesOf([name]).map((value): SecretVariable => ({ name, value, secrecy: 'secret', file: null })),
    );
  return [...fromFiles, ...fromEnvironment, ...named];
}

/**
 * Each `keyEnv`, `urlEnv` and `tokenEnv`. The file is not parsed, because these are secret while it is broken or not in
 * force too.
 */
function variablesNamedIn(config: string): string[] {
  return [...textOf(config).matchAll(/\b(?:key|url|token)Env["']?\s*:\s*["']?(\w+)/g)].flatMap(
    ([, name]) => name ?? [],
  );
}

function secretsOfVariable(name: string, value: string, file: string | null, isPresumed: boolean): SecretVariable[] {
  const secrecy = secrecyOf(name, value, isPresumed);
  const whole = secrecy === 'setting' ? [] : [{ value, secrecy }];
  return [...whole, ...secretPartsOf(name, value)].map((secret) => ({ name, file, ...secret }));
}

/** The values of variables that are known to be secret whatever they are called, such as a seat's `keyEnv`. */
export function valuesOf(names: readonly string[]): string[] {
  return names.map((name) => environment()[name]?.trim() ?? '').filter(({ length }) => length >= MIN_SECRET_LENGTH);
}

/** The secrets in variables that are passed on for any purpose. They are judged as those of an env file are. */
export function secretsPassedIn(names: readonly string[]): KnownSecrets {
  return knownFrom(names.flatMap((name) => secretsOfVariable(name, environment()[name]?.trim() ?? '', null, false)));
}

function knownFrom(variables: readonly SecretVariable[]): KnownSecrets {
  return {
    values: variables.flatMap(({ value, secrecy }) => (secrecy === 'weak' ? [] : value)),
    weak: variables.flatMap(({ name, value, secrecy }) => (secrecy === 'weak' ? [[name, value] as const] : [])),
  };
}

/** The last redactor that was made, since making one costs more than reading the files. */
let latest: { secrets: string; redactor: Redactor } | null = null;

/** Reads the workspace's secrets afresh, so call it once for a piece of work and not once for each text. */
export function redactorFor(root: string): Redactor {
  const known = knownFrom(secretVariablesOf(root));
  const secrets = JSON.stringify(known);
  if (latest?.secrets !== secrets) latest = { secrets, redactor: new Redactor(known) };
  return latest.redactor;
}
