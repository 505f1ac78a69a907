import { firstObstacle } from '../../constitution/admit.js';
import { type JobConfig, makesCommissions } from '../../core/config/jobs.js';
import type { Commission } from '../../core/records/commission.js';
import { type Act, NOBODY } from '../../core/records/rule.js';
import type { Slot } from '../../core/records/slot.js';
import { asSentence } from '../../core/text/words.js';
import { CONSTITUTION_FILE } from '../../core/workspace.js';
import { isSubjectSnoozed, openCard, withdrawCard } from '../../decisions/cards.js';
import { actorOf, askForEffect, effectsOfJob, effectsOfTerms } from '../../decisions/effects.js';
import { jobCard, refusedJobSubject } from '../../decisions/kinds/job.js';
import { rulesInForce } from '../../decisions/rules.js';
import { cancelCommission } from '../../decisions/work.js';
import { openCardOn } from '../../store/cards.js';
import { findRuling } from '../../store/rulings.js';
import { endSlot } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import type { Base } from './base.js';
import { kindOfJob } from './brief-jobs.js';

/** Whether a commission may be dispatched. If not, the commission is cancelled, or waits on a card. */
export function admitCommission(store: Store, commission: Commission): boolean {
  const obstacle = firstObstacle(rulesInForce(store), actorOf(store, commission), effectsOfTerms(commission.terms));
  if (obstacle?.decision === 'deny') cancelCommission(store, commission.id, obstacle.why);
  else if (obstacle) askForEffect(store, obstacle.act, commission);
  return obstacle === null;
}

/** Whether a slot may be dispatched. All the refused slots of a job share one card, which counts them. */
export function admitSlot(store: Store, slot: Slot, job: JobConfig, base: Base | null): boolean {
  const kind = makesCommissions(job) && base ? kindOfJob(job, base) : null;
  const effects = kind ? effectsOfTerms({ kind, effects: job.effects }) : effectsOfJob(job);
  const obstacle = firstObstacle(rulesInForce(store), { ...NOBODY, job: slot.job, kind }, effects);
  const subject = refusedJobSubject(slot.job);

  // A commission can wait for an answer. The slot of a job that makes none cannot.
  if (!obstacle || (kind && obstacle.decision === 'ask')) {
    const refused = openCardOn(store, subject);
    if (refused) withdrawCard(store, refused.id, 'the job is no longer refused');
    return true;
  }
  const { decision, why, act, clause } = obstacle;
  const isDeniedByRuling = findRuling(store, clause ?? '') !== null;
  let card: string | null = null;
  if (decision === 'ask') card = askForEffect(store, act, null);
  else if (!isDeniedByRuling && !isSubjectSnoozed(store, subject))
    card = openCard(store, jobCard.ask(slot.job, `${asSentence(why)} ${howToAllow(act)}`));
  endSlot(store, slot.id, 'skipped', `${why}${card ? ` (see ${card})` : ''}`);
  return false;
}

export function howToAllow({ effect, job }: Pick<Act, 'effect' | 'job'>): string {
  const jobs = job ? ` and "jobs: [${job}]"` : '';
  return `To allow it, add a clause to ${CONSTITUTION_FILE} whose effects block says "allow: [${effect}]"${jobs}, and run "steward constitution ratify".`;
}
