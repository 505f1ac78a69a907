import { z } from 'zod';
import { NO_PROGRESS } from '../../../core/progress.js';
import { COMMISSION_STATES } from '../../../core/records/commission.js';
import { standingAttempt } from '../../../core/records/standing-attempt.js';
import { asSentence } from '../../../core/text/words.js';
import { prose } from '../../../reports/render/markdown.js';
import { sayStart } from '../../usecases/commission-status.js';
import * as commissions from '../../usecases/commissions.js';
import type { CommissionDetails } from '../../usecases/details.js';
import { mergeCommission } from '../../usecases/merge.js';
import { publishCommission } from '../../usecases/publish-commission.js';
import { recheckCommission } from '../../usecases/recheck.js';
import * as revisions from '../../usecases/revise.js';
import { sayUnpublishable } from '../../views/commission-facts.js';
import { commissionDetailsJson, commissionJson, mergedCommissionJson } from '../../views/commissions.js';
import { type ActionResult, formField } from '../actions.js';
import { HttpError } from '../http-error.js';
import type { Site } from '../site.js';

const StateFilter = z.enum([...COMMISSION_STATES, 'all']).default('all');
const Nothing = z.strictObject({});
const flag = z.boolean().default(false);
/** `commit` is the one that was read. If the work is now another, nothing is done. */
const MergeBody = z.strictObject({ commit: z.string().optional(), force: flag });
const PublishBody = MergeBody.extend({ unsigned: flag });

function mergeIn(form: FormData): z.input<typeof MergeBody> {
  return { commit: formField(form, 'commit'), force: form.has('force') };
}

/** No route takes a command: whoever has the token can send work back, but cannot run a shell. */
export function addCommissionRoutes({ session, signal, app, actions }: Site): void {
  const result = (commission: CommissionDetails, ...said: (string | false)[]): ActionResult => ({
    said: prose(...said, sayStart(session, commission)),
    json: commissionJson(session, commission),
  });

  app.get('/api/commissions', (c) => {
    const state = StateFilter.safeParse(c.req.query('state')).data;
    if (!state) throw new HttpError(400, 'usage', `state must be one of ${COMMISSION_STATES.join(', ')} or all.`);
    return c.json(commissions.list(session, state).map((commission) => commissionJson(session, commission)));
  });
  app.get('/api/commissions/:id', (c) =>
    c.json(commissionDetailsJson(session, commissions.show(session, c.req.param('id')))),
  );

  actions.add({
    path: '/commissions/:id/revise',
    input: z.strictObject({ note: z.string('Say what is to change').trim().min(1, 'Say what is to change') }),
    async run(id, { note }) {
      const { commission, said } = await revisions.revise(session, id, { note, run: null });
      return result(commission, said);
    },
  });
  actions.add({
    path: '/commissions/:id/undo-revision',
    input: Nothing,
    async run(id) {
      const { commission, said } = await revisions.undo(session, id);
      return result(commission, said);
    },
  });
  actions.add({
    path: '/commissions/:id/retry',
    input: Nothing,
    run(id) {
      const { commission, runs } = commissions.retry(session, id);
      return result(commission, `${commission.id} is in line. It runs ${runs}.`, sayUnpublishable(commission) ?? false);
    },
  });
  actions.add({
    path: '/commissions/:id/cancel',
    input: Nothing,
    run(id) {
      const { commission, was } = commissions.cancel(session, id);
      const worker = was === 'running' && 'Its worker is told to stop.';
      return result(commission, `${commission.id} is cancelled.`, worker, 'Its item stays open.');
    },
  });
  actions.add({
    path: '/commissions/:id/recheck',
    input: Nothing,
    async run(id) {
      const { commission, warnings } = await recheckCommission(session, id, NO_PROGRESS, signal);
      const reasons = standingAttempt(commission, commission.attempts)?.verdict?.reasons ?? [];
      const why = reasons.map(({ message }) => asSentence(message));
      return result(commission, `After the recheck, ${commission.id} is ${commission.state}.`, ...why, ...warnings);
    },
  });
  actions.add({
    path: '/commissions/:id/merge',
    input: MergeBody,
    fromForm: mergeIn,
    async run(id, { commit, force }) {
      const { commission, said, next } = await mergeCommission(session, id, force, NO_PROGRESS, signal, commit, 'web');
      return { said: prose(said, next), json: mergedCommissionJson(session, commission) };
    },
  });
  actions.add({
    path: '/commissions/:id/publish',
    input: PublishBody,
    fromForm: (form) => ({ ...mergeIn(form), unsigned: form.has('unsigned') }),
    async run(id, { commit, ...flags }) {
      const { commission, said } = await publishCommission(session, id, flags, NO_PROGRESS, signal, commit, 'web');
      return result(commission, said);
    },
  });
}
