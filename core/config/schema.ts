import { z } from 'zod';
import { SANDBOX_MODES } from '../records/order.js';
import type { Sharing } from '../records/sharing.js';
import { parseCount } from '../text/words.js';
import { sharedConfigPath } from '../workspaces/folders.js';
import { Actions, actionNamed } from './actions.js';
import { CheckoutSettings } from './checkout.js';
import { Checks } from './checks.js';
import { duration, identity, keyword, list, text, timeOfDay, timeZone, variableName, webAddress } from './fields.js';
import { ForgeSettings } from './forge.js';
import { Health } from './health.js';
import { Jobs } from './jobs.js';
import { keyVariablesOf } from './key-variables.js';
import { Channel, Heartbeat } from './notify.js';
import { redisUrlFault } from './redis-url.js';
import { Autopilot, OrchestratorSettings, Prices, Seats, seatNamed, whyUnbounded } from './seats.js';
import { SourceEntry } from './sources.js';
import { VoiceSettings } from './voice.js';

const REDIS_HELP = 'must be auto, off, a redis://, rediss:// or unix:// URL, or { urlEnv: NAME }';

const redis = z
  .union([keyword(['auto', 'off']), z.string(), z.strictObject({ urlEnv: variableName })], { error: REDIS_HELP })
  .superRefine((value, context) => {
    if (typeof value !== 'string' || value === 'auto' || value === 'off') return;
    const fault = /^(rediss?|unix):\/\//.test(value) ? redisUrlFault(value) : REDIS_HELP;
    if (fault) context.addIssue({ code: 'custom', message: fault });
  });

const night = z
  .strictObject({
    from: timeOfDay.prefault('21:00').describe('When the window opens'),
    to: timeOfDay.prefault('05:30').describe('When it closes. Work that is running then waits for the next night'),
    catchUp: keyword(['report', 'work'])
      .default('report')
      .describe('For a night that was slept through: only report, or do its work first'),
  })
  .refine(
    ({ from, to }) => from.hour !== to.hour || from.minute !== to.minute,
    'must end at another time than it begins',
  );

const byteCount = z.preprocess(
  (value) => (typeof value === 'string' ? (parseCount(value) ?? value) : value),
  z.int({ error: 'must be a whole number of bytes, such as 17510' }).min(0),
);

const Watch = z.strictObject({
  queues: z
    .array(
      z.strictObject({
        name: text.describe('What findings call it'),
        path: text.describe('The file that grows'),
        consumer: text.describe('The file that grows as the queue is drained'),
      }),
    )
    .refine(
      (queues) => new Set(queues.map(({ name }) => name)).size === queues.length,
      'must each have a name of their own',
    )
    .default([])
    .describe('Queues that must be drained'),
  ceilings: z
    .array(z.strictObject({ path: text.describe('The file, or a glob'), bytes: byteCount.describe('Its size limit') }))
    .default([])
    .describe('Files that must stay small'),
  transcripts: list(text)
    .default([])
    .describe('Folders of agents’ transcripts, which show whether the agents are idle'),
  reports: list(text).default([]).describe('Folders, files or globs whose texts are published as work reports'),
});

export const Keys = z.strictObject({
  timezone: timeZone
    .default(() => Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC')
    .describe('The calendar for days, and for dates that name no zone. By default, the system’s'),
  night: night.prefault({}).describe('The night window of `steward up`. See docs/unattended.md'),
  concurrency: z
    .int()
    .min(0)
    .max(64)
    .default(2)
    .describe('How many commissions run at once on this machine. `0` leaves them to `steward worker`'),
  sandbox: keyword(SANDBOX_MODES)
    .default('auto')
    .describe(
      '`auto` uses the sandbox where there is one, and `required` runs nothing without it. See docs/sandbox.md',
    ),
  redis: redis
    .default('auto')
    .describe(
      '`auto` starts a private Redis if one is installed, and `off` uses the embedded queue. Or a `redis://`, `rediss://` or `unix://` URL, or `{ urlEnv: NAME }`. Over TCP it needs a password',
    ),
  sources: z
    .array(SourceEntry)
    .optional()
    .describe('Where work is listed. By default, the trackers that are found. See docs/backlog.md'),
  seats: Seats.default({}).describe('Accounts at providers. The first usable seat takes the lease. See docs/seats.md'),
  prices: Prices.default({}).describe('Dollars for a million tokens, by model. A budget in dollars needs one'),
  orchestrator: OrchestratorSettings.prefault({}).describe('The lease’s seat. See docs/seats.md'),
  autopilot: Autopilot.prefault({}).describe('Which items a model works on without being asked. See docs/models.md'),
  base: text
    .optional()
    .describe(
      'The branch that work starts from and is merged into. By default, the remote’s default branch. See docs/remote.md',
    ),
  fetch: z.boolean().default(true).describe('Fetch the base’s upstream before a night'),
  forge: ForgeSettings.optional().describe(
    'Where pull requests are opened. By default GitHub, if the remote is there. See docs/pull-requests.md',
  ),
  commits: z
    .strictObject({
      author: identity.optional().describe('Such as `Name <name@example.com>`. By default, your git identity'),
    })
    .prefault({})
    .describe('See docs/git.md'),
  checks: Checks.default({}).describe(
    'Commands by name, for `--check NAME`. The command alone is enough, as in `test: npm test`. See docs/gates.md',
  ),
  health: Health.prefault({}).describe('Runs the checks on the base each night, or `off`. See docs/health.md'),
  checkout: CheckoutSettings.prefault({}).describe('What each attempt works in. See docs/commissions.md'),
  actions: Actions.default({}).describe(
    'Commands with an outside effect, which run only when you tap them. See docs/merging.md',
  ),
  jobs: Jobs.default({}).describe('Things that run on a schedule. See docs/jobs.md'),
  detectors: z
    .strictObject({
      silenceAfter: duration.prefault('72h').describe('How long an open item may give no signal'),
      maxCards: z.int().min(0).max(100).default(7).describe('How many cards about findings are open at once'),
    })
    .prefault({})
    .describe('See docs/detectors.md'),
  watch: Watch.prefault({}).describe('Files of yours that Steward monitors. See docs/detectors.md'),
  reports: z
    .strictObject({ exportTo: text.optional().describe('A folder that pages and audio are copied to') })
    .prefault({})
    .describe('See docs/reports.md'),
  drills: z
    .union([keyword(['off']), duration], { error: 'must be off, or a duration such as 7d' })
    .prefault('7d')
    .describe('How often a night runs the drills, or `off`. See docs/upkeep.md'),
  retention: duration.prefault('90d').describe('How long old audio and merged branches are kept. See docs/upkeep.md'),
  voice: VoiceSettings.prefault({}).describe(
    'What narrates. The engine’s name alone is enough, as in `voice: off`. See docs/narration.md',
  ),
  notify: z.array(Channel).default([]).describe('Where notices go. See docs/notices.md'),
  heartbeat: Heartbeat.optional().describe(
    'An outside monitor, which tells you when Steward is dead. See docs/notices.md',
  ),
  web: z
    .strictObject({
      port: z.int().min(0).max(65535).default(7777).describe('The port of `serve` and `up`'),
      host: text.default('127.0.0.1').describe('The address that they listen on. Steward does not encrypt'),
      publicUrl: webAddress.optional().describe('The server’s address as you reach it, for links in notices'),
    })
    .prefault({})
    .describe('See docs/web.md'),
});

/** `sharing` is set only in a workspace that is on the list. */
export type Config = z.output<typeof Keys> & { sharing?: Sharing | undefined };

/** The rules that involve several keys. */
function checkAcrossKeys(config: Config, context: z.RefinementCtx): void {
  const refuse = (message: string, ...path: PropertyKey[]): void => context.addIssue({ code: 'custom', message, path });
  for (const [name, seat] of Object.entries(config.seats)) {
    const models = new Set([seat.model, ...seat.budgets.flatMap(({ model }) => model ?? [])]);
    for (const fault of [...models].flatMap((model) => whyUnbounded(config, seat, model) ?? []))
      refuse(config.sharing?.ledgerNames[name] === name ? `in ${sharedConfigPath()} ${fault}` : fault, 'seats', name);
  }
  for (const [index, name] of config.checkout.env.entries()) {
    if (keyVariablesOf(config).includes(name))
      refuse('holds the key of a seat or of the voice, which work is never given', 'checkout', 'env', index);
  }
  for (const [index, name] of (config.autopilot.checks ?? []).entries()) {
    if (!Object.hasOwn(config.checks, name))
      refuse('must be the name of one of "checks"', 'autopilot', 'checks', index);
  }
  for (const [index, name] of (config.health === 'off' ? [] : (config.health.checks ?? [])).entries()) {
    if (!Object.hasOwn(config.checks, name)) refuse('must be the name of one of "checks"', 'health', 'checks', index);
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
}

/** The only definition of steward.yaml: its keys, their defaults, and the rules that involve several keys. */
export const ConfigSchema = Keys.superRefine(checkAcrossKeys, { when: ({ issues }) => issues.length === 0 });

/** For a listed workspace, whose jobs may name a shared seat, and whose seats may use a shared price. */
export function configSchemaWith(addShared: (own: Config) => Config): z.ZodType<Config> {
  return Keys.transform(addShared).superRefine(checkAcrossKeys, { when: ({ issues }) => issues.length === 0 });
}
