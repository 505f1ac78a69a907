/** Schemas for values that several configuration keys share. */

import { IANAZone } from 'luxon';
import { z } from 'zod';
import { parseIdentity } from '../records/identity.js';
import { parseCount } from '../text/words.js';
import { parseDuration } from '../time/duration.js';
import { parseTimeOfDay, TIME_OF_DAY_HELP } from '../time/time-of-day.js';

function parsedWith<Value>(parse: (text: string) => Value | null, help: string): z.ZodType<Value, string> {
  return z.string({ error: help }).transform((written, context) => {
    const value = parse(written);
    if (value === null) context.addIssue({ code: 'custom', message: help });
    return value ?? z.NEVER;
  });
}

/** One of a few words, in any letter case. */
export function keyword<const Words extends readonly [string, ...string[]]>(words: Words) {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(words))
    .meta({ enum: [...words] });
}

/** A list. A single string without brackets is accepted as a list of one. */
export function list<Entry extends z.ZodType>(entry: Entry) {
  return z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(entry));
}

export const text = z.string().trim().min(1);
export const duration = parsedWith(parseDuration, 'must be a duration, such as 90m, 72h or 3d');
export const identity = parsedWith(parseIdentity, 'must be a name and an address, such as Ada Byron <ada@example.com>');
export const timeOfDay = parsedWith(parseTimeOfDay, TIME_OF_DAY_HELP);
export const timeZone = text.refine(
  // Luxon keeps what `create` returns, and `isValidZone` would build an Intl formatter each time.
  (name) => IANAZone.create(name).isValid,
  'must be a time zone name, such as Europe/Lisbon',
);
export const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable, and not its value');

export function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url) && URL.canParse(url);
}

export const webAddress = text.refine(isWebAddress, 'must be an http:// or https:// address');
export const serverAddress = webAddress.refine(
  (url) => !/^[^/]*\/\/[^/]*@|\?/.test(url),
  'must hold no password or query. Name the key’s variable with keyEnv',
);

export const NAME = /^[\p{L}\d][\p{L}\d_.-]{0,63}$/u;
export const NAME_HELP = 'must be up to 64 letters, digits, dots, dashes and underscores';

/** People write a number of tokens as 300000, 300,000, 300_000, 300k or 1.5M. */
export const tokenCount = z.preprocess(
  (value) => (typeof value === 'string' ? (parseCount(value) ?? value) : value),
  z.int({ error: 'must be a whole number of tokens, such as 300000 or 300k' }).min(0),
);
