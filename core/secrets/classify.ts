import { existsSync } from 'node:fs';

/** A shorter value is probably a flag or a number, and redacting it everywhere would damage unrelated text. */
export const MIN_SECRET_LENGTH = 8;

/** From this length on, even a value of letters alone is unlikely to be an ordinary word. */
const LONG_VALUE = 12;

const SECRET_NAME =
  /TOKEN(?![A-Z])|SECRET|PASSW|PASSPHRASE|CREDENTIAL|WEBHOOK|KEYS?(?![A-Z])|(?<![A-Z])(PASS|PWD?|PIN|PAT|AUTH|SALT|DSN|PEPPER)(?![A-Z])/i;
const SETTING_NAME =
  /(^|_)(ENV|MODE|LEVEL|NAME|USER|USERNAME|HOST|HOSTS|DOMAIN|PORT|REGION|BUCKET|MODEL|VERSION|IMAGE|TAG|BRANCH|SHA|DIR|PATH|FILE|SOCK|PREFIX|TYPE|DRIVER|PROVIDER|BACKEND|MODULE|ALGORITHM|HEADER|TTL|TIMEOUT|LENGTH|ENABLED|OPTIONS|FLAGS|TZ|TIMEZONE|LOCALE|LANG|DB|DATABASE|PROJECT|APP|PROXY|REGISTRY)$/i;
const NOT_A_SECRET = /^(true|false|yes|no|on|off|null|none|0|1|\$\{?\w+\}?|\$\(.*\)|(\.{1,2}|~)\/.*)$/i;

/**
 * How a variable's value is treated:
 * - `secret`: its name says so. It is redacted everywhere, and work that commits it fails.
 * - `likely`: it is long, and its name says nothing either way. It is redacted everywhere.
 * - `weak`: a secret such as "postgres", which is also an ordinary word. It is redacted only beside its name.
 * - `setting`: it is left alone.
 */
export type Secrecy = 'secret' | 'likely' | 'weak' | 'setting';

/** With `isPresumed`, any name counts as a secret's, unless it is a setting's. */
export function secrecyOf(name: string, value: string, isPresumed = false): Secrecy {
  if (NOT_A_SECRET.test(value) || (value.startsWith('/') && existsSync(value))) return 'setting';
  const hasSecretName = (isPresumed || SECRET_NAME.test(name)) && !SETTING_NAME.test(name);
  if (/^\w[\w+.-]*:\/\//.test(value)) return secrecyOfAddress(value, hasSecretName);
  if (hasSecretName) return isOrdinaryText(value) ? 'weak' : 'secret';
  const isPlain = /\s|^[\d.,:-]+$|^[\w.+-]+@[\w.-]+$|^[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]+(:\d+)?$/.test(value);
  return SETTING_NAME.test(name) || isPlain || value.length < LONG_VALUE ? 'setting' : 'likely';
}

function isOrdinaryText(value: string): boolean {
  return value.length < 6 || (value.length < LONG_VALUE && /^([A-Za-z][a-z]*|[A-Z]+|\d+)$/.test(value));
}

/** A password in an address is a secret of its own, so the rest can still be read. */
function secrecyOfAddress(address: string, hasSecretName: boolean): Secrecy {
  const afterHost = address.replace(/^[^/]*\/\/[^/?]*\/?/, '');
  const hasRandomPart = /(?=[A-Za-z]*\d)[A-Za-z\d]{12}/.test(address.replace(/:[^:/@]*@/, '@'));
  if (hasSecretName && afterHost !== '') return 'secret';
  return hasRandomPart && afterHost !== '' ? 'likely' : 'setting';
}

/** The password in an address such as `postgres://app:hunter2@db/shop`. */
export function passwordIn(address: string): string | null {
  return /^\w[\w+.-]*:\/\/[^:/@\s]*:(\S+)@/.exec(address)?.[1] ?? null;
}
