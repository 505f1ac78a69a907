import { posix } from 'node:path';
import { z } from 'zod';
import { SANDBOX_MODES } from '../records/order.js';
import { parseCount } from '../words.js';
import { STATE_FOLDER } from '../workspace.js';
import { Actions, actionNamed } from './actions.js';
import { duration, list, text, timeOfDay, variable, webAddress, word, zone } from './fields.js';
import { Jobs } from './jobs.js';
import { Channel, Heartbeat } from './notify.js';
import { redisUrlFault } from './redis-url.js';
import { Autopilot, Orchestrator, Prices, Seats, seatNamed, whyUnbounded } from './seats.js';
import { SourceEntry } from './sources.js';
import { VoiceSettings } from './voice.js';

const REDIS_HELP = 'must be auto, off, a redis://, rediss:// or unix:// URL, or { urlEnv: NAME }';

const redis = z
  .union([word(['auto', 'off']), z.string(), z.strictObject({ urlEnv: variable })], { error: REDIS_HELP })
  .superRefine((value, context) => {
    if (typeof value !== 'string' || value === 'auto' || value === 'off') return;
    const fault = /^(rediss?|unix):\/\//.test(value) ? redisUrlFault(value) : REDIS_HELP;
    if (fault) context.addIssue({ code: 'custom', message: fault });
  });

const night = z
  .strictObject({
    from: timeOfDay.prefault('21:00'),
    to: timeOfDay.prefault('05:30'),
    catchUp: word(['report', 'work']).default('report'),
  })
  .refine(
    ({ from, to }) => from.hour !== to.hour || from.minute !== to.minute,
    'must end at another time than it begins',
  );

const link = text.refine(
  (path) => !['.', '..', '.git', STATE_FOLDER].includes(posix.normalize(path).split('/')[0] ?? ''),
  `must be a path within the workspace, other than .git and ${STATE_FOLDER}, or an absolute path`,
);

/** Files that checks usually rest on. */
const TEST_FILES = [
  '**/{test,tests,spec,__tests__}/**',
  '**/*{.,_}{test,spec}.*',
  '**/{test,check}{.,_,-}*',
  '**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}',
  '**/{jest,vitest}.config.*',
];

const bytes = z.preprocess(
  (value) => (typeof value === 'string' ? (parseCount(value) ?? value) : value),
  z.int({ error: 'must be a whole number of bytes, such as 17510' }).min(0),
);

const Watch = z.strictObject({
  queues: z
    .array(z.strictObject({ name: text, path: text, consumer: text }))
    .refine(
      (queues) => new Set(queues.map(({ name }) => name)).size === queues.length,
      'must each have a name of their own',
    )
    .default([]),
  ceilings: z.array(z.strictObject({ path: text, bytes })).default([]),
  transcripts: list(text).default([]),
  reports: list(text).default([]),
});

const Keys = z.strictObject({
  timezone: zone.default(() => Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC'),
  night: night.prefault({}),
  concurrency: z.int().min(0).max(64).default(2),
  sandbox: word(SANDBOX_MODES).default('auto'),
  redis: redis.default('auto'),
  sources: z.array(SourceEntry).optional(),
  seats: Seats.default({}),
  prices: Prices.default({}),
  orchestrator: Orchestrator.prefault({}),
  autopilot: Autopilot.prefault({}),
  checks: z.record(z.string(), text).default({}),
  checkout: z
    .strictObject({
      link: list(link).default([]),
      setup: text.optional(),
      protect: list(text).default([]),
      tests: list(text).default(TEST_FILES),
    })
    .prefault({}),
  actions: Actions.default({}),
  jobs: Jobs.default({}),
  detectors: z
    .strictObject({ silenceAfter: duration.prefault('72h'), maxCards: z.int().min(0).max(100).default(7) })
    .prefault({}),
  watch: Watch.prefault({}),
  reports: z.strictObject({ exportTo: text.optional() }).prefault({}),
  drills: z.union([word(['off']), duration], { error: 'must be off, or a duration such as 7d' }).prefault('7d'),
  retention: duration.prefault('90d'),
  voice: VoiceSettings.prefault({}),
  notify: z.array(Channel).default([]),
  heartbeat: Heartbeat.optional(),
  web: z
    .strictObject({
      port: z.int().min(0).max(65535).default(7777),
      host: text.default('127.0.0.1'),
      publicUrl: webAddress.optional(),
    })
    .prefault({}),
});

export type Config = z.output<typeof Keys>;

/** The one description of steward.yaml: its keys, their defaults, and what one key asks of another. */
export const ConfigSchema = Keys.superRefine(
  (config, context) => {
    const refuse = (message: string, ...path: PropertyKey[]): void =>
      context.addIssue({ code: 'custom', message, path });
    for (const [name, seat] of Object.entries(config.seats)) {
      const models = new Set([seat.model, ...seat.budgets.flatMap(({ model }) => model ?? [])]);
      for (const fault of [...models].flatMap((model) => whyUnbounded(config, seat, model) ?? []))
        refuse(fault, 'seats', name);
    }
    for (const [index, name] of (config.autopilot.checks ?? []).entries()) {
      if (!Object.hasOwn(config.checks, name))
        refuse('must be the name of one of "checks"', 'autopilot', 'checks', index);
    }
    for (const [index, { onClose }] of (config.sources ?? []).entries()) {
      if (onClose && !actionNamed(config, onClose))
        refuse('must be the name of one of "actions"', 'sources', index, 'onClose');
    }
    for (const [name, { brief, seat }] of Object.entries(config.jobs)) {
      if (seat && !seatNamed(config, seat)) refuse('must be the name of one of "seats"', 'jobs', name, 'seat');
      else if (brief && Object.keys(config.seats).length === 0)
        refuse('needs a seat under "seats"', 'jobs', name, 'brief');
    }
  },
  { when: ({ issues }) => issues.length === 0 },
);
