import { z } from 'zod';
import { type Checks, checkNamed } from '../../../core/config/checks.js';
import { duration, keyword, list, tokenCount } from '../../../core/config/fields.js';
import { COMMISSION_KINDS, PROOFS } from '../../../core/records/commission.js';
import { EFFECTS } from '../../../core/records/effect.js';
import { clip } from '../../../core/text/text.js';
import { listOf } from '../../../core/text/words.js';
import { DAY } from '../../../core/time/duration.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import { orderWork } from '../../usecases/add-commission.js';
import { commissionJson } from '../../views/commissions.js';
import { HttpError } from '../http-error.js';
import type { Site } from '../site.js';

/** No command line could hold a NUL, and as a path or an argument it would fail only once the work had begun. */
const texts = list(z.string().regex(/^[^\0]*$/, 'must not hold a NUL character')).default([]);
const names = texts.transform((values) => values.flatMap((value) => value.split(',')).map((name) => name.trim()));

/** The title and the options of `commission add`. */
const Body = z.strictObject({
  title: z.string().optional(),
  item: z.string().optional(),
  brief: z.string().optional(),
  run: z.unknown().optional(),
  seat: z.string().optional(),
  model: names,
  blind: names,
  cap: tokenCount.refine((tokens) => tokens > 0, 'must be above 0').optional(),
  kind: keyword(COMMISSION_KINDS).optional(),
  check: texts,
  proof: keyword(PROOFS).optional(),
  evidence: texts,
  require: texts,
  timeout: duration.refine((ms) => ms <= DAY, 'must be at most 24h').optional(),
  effect: list(keyword(EFFECTS)).default([]),
  base: z.string().optional(),
  after: names,
  urgent: z.boolean().optional(),
  spare: z.boolean().optional(),
});

export function addNewCommissionRoute({ session, actions }: Site): void {
  actions.addJsonRoute({
    path: '/commissions',
    input: Body,
    async run(_, { run, model, blind, check, require: requires, effect, ...options }) {
      refuseCommands(run, check, session.config.checks);
      if (options.brief === undefined) throw new HttpError(400, 'usage', 'Give a "brief": what a model is to do.');
      const { commission, card, warnings } = await orderWork(session, {
        ...options,
        models: model,
        blind: blind.length > 0 ? blind : undefined,
        checks: check,
        requires,
        effects: effect,
      });
      return { json: { ...commissionJson(session, commission), card: card?.id ?? null, warnings } };
    },
  });
}

/** The token is kept on phones and may travel unencrypted, so it can start only the commands in steward.yaml. */
function refuseCommands(run: unknown, checks: readonly string[], configured: Checks): void {
  if (run !== undefined) {
    const advice = `Make it a job in ${CONFIG_FILE} and run that, or use "steward commission add --run".`;
    throw new HttpError(403, 'forbidden', `No route takes a shell command. ${advice}`);
  }
  const unknown = checks.find((name) => !checkNamed(configured, name));
  if (unknown === undefined) return;
  const known = Object.keys(configured);
  const advice = known.length > 0 ? `${CONFIG_FILE} has ${listOf(known)}` : `Add it under "checks" in ${CONFIG_FILE}`;
  const message = `There is no check named "${clip(unknown, 60)}", and no route takes a shell command. ${advice}.`;
  throw new HttpError(400, 'usage', message);
}
