import { IANAZone } from 'luxon';
import { z } from 'zod';
import { parseDuration } from '../duration.js';
import { SOURCE_FORMATS } from '../records/item.js';
import { redisUrlFault } from './redis-url.js';

const DURATION_HELP = 'must be a duration, such as 90m, 72h or 3d';

const duration = z.string({ error: DURATION_HELP }).transform((text, context) => {
  const ms = parseDuration(text);
  if (ms === null) context.addIssue({ code: 'custom', message: DURATION_HELP });
  return ms ?? z.NEVER;
});

/** One of a few words, in any letter case. */
function word<const Words extends readonly [string, ...string[]]>(words: Words) {
  return z.string().toLowerCase().pipe(z.enum(words));
}

const text = z.string().trim().min(1);
const globs = z.array(text);

const REDIS_HELP = 'must be auto, off, a redis://, rediss:// or unix:// URL, or { urlEnv: NAME }';

const redis = z
  .union([word(['auto', 'off']), z.string(), z.strictObject({ urlEnv: text })], { error: REDIS_HELP })
  .superRefine((value, context) => {
    if (typeof value !== 'string' || value === 'auto' || value === 'off') return;
    const fault = /^(rediss?|unix):\/\//.test(value) ? redisUrlFault(value) : REDIS_HELP;
    if (fault) context.addIssue({ code: 'custom', message: fault });
  });

/** Files that checks usually rest on. */
const TEST_FILES = [
  '**/{test,tests,spec,__tests__}/**',
  '**/*{.,_}{test,spec}.*',
  '**/{test,check}{.,_,-}*',
  '**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}',
  '**/{jest,vitest}.config.*',
];

/** The one description of steward.yaml: its keys, their checks and their defaults. */
export const ConfigSchema = z.strictObject({
  timezone: text
    .refine((zone) => IANAZone.isValidZone(zone), 'must be a time zone name, such as Europe/Lisbon')
    .default(() => Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC'),
  concurrency: z.int().min(1).max(64).default(2),
  redis: redis.default('auto'),
  sources: z.array(z.strictObject({ path: text, format: word(SOURCE_FORMATS).optional() })).optional(),
  checks: z.record(z.string(), text).default({}),
  checkout: z
    .strictObject({ setup: text.optional(), protect: globs.default([]), tests: globs.default(TEST_FILES) })
    .prefault({}),
  detectors: z
    .strictObject({ silenceAfter: duration.prefault('72h'), maxCards: z.int().min(0).max(100).default(7) })
    .prefault({}),
  voice: z.strictObject({ engine: word(['auto', 'flite', 'off']).default('auto') }).prefault({}),
  web: z.strictObject({ port: z.int().min(0).max(65535).default(7777) }).prefault({}),
});

export type Config = z.output<typeof ConfigSchema>;
