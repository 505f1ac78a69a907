import { admit, firstObstacle } from '../constitution/admit.js';
import { clausesInForce, rulesOf } from '../constitution/in-force.js';
import { grantsNetwork } from '../core/records/effect.js';
import type { CommissionOrder, Order } from '../core/records/order.js';
import { type Act, NOBODY, type Rule } from '../core/records/rule.js';
import { attemptsInFlight } from '../store/attempts.js';
import { openCards } from '../store/cards.js';
import { getCommission } from '../store/commissions.js';
import { listRatifications } from '../store/ratifications.js';
import { rulingsInForce } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { withdrawCard } from './cards.js';
import { actorOf, effectsOfJob, effectsOfTerms } from './effects.js';
import { effectCard } from './kinds/effect.js';
import { recallAttempt, requeueCommission } from './work.js';

/** Every provision that is in force: the constitution's, and those of answers to effect cards. */
export function rulesInForce(store: Store): Rule[] {
  const ruled = rulingsInForce(store).flatMap(({ id, provision }): Rule[] =>
    provision ? [{ ...provision, source: id, by: 'ruling' }] : [],
  );
  return [...rulesOf(clausesInForce(listRatifications(store))), ...ruled];
}

/** After a ratification or a ruling: stops work that has lost a grant, and takes back the questions that it has settled. */
export function applyRules(store: Store): void {
  const rules = rulesInForce(store);
  for (const card of openCards(store)) {
    const asked = effectCard.payloadOf(card);
    if (!asked) continue;
    const { decision, why } = admit(rules, asked.act);
    if (decision === 'ask') continue;
    withdrawCard(store, card.id, why);
    for (const id of card.blocks) if (getCommission(store, id).state === 'waiting') requeueCommission(store, id);
  }
  for (const attempt of attemptsInFlight(store)) {
    const lost =
      attempt.state === 'finished' || attempt.generation === null ? null : grantLost(store, rules, attempt.order);
    if (lost) recallAttempt(store, attempt, lost);
  }
}

function grantLost(store: Store, rules: readonly Rule[], order: Order): string | null {
  if (order.for === 'job') return firstObstacle(rules, { ...NOBODY, job: order.job }, effectsOfJob(order))?.why ?? null;
  const actor = actorOf(store, getCommission(store, order.commission));
  // A model's tools go by the rules that its order carries, so it must not outlive a grant that is among them.
  const given = order.assignment?.rules ?? [];
  const hosts = [null, ...[...given, ...rules].flatMap((rule) => rule.hosts.map((host) => host.replace('*', 'any')))];
  const how = grantsNetwork(order.terms.effects) ? 'declared' : 'sought';
  const withdrawn = hosts
    .map((host): Act => ({ ...actor, effect: 'network', host, how }))
    .find((act) => admit(given, act).decision === 'allow' && admit(rules, act).decision !== 'allow');
  return (
    (firstObstacle(rules, actor, effectsOfTerms(order.terms)) ?? (withdrawn && admit(rules, withdrawn)))?.why ?? null
  );
}

export function forbidsInForce(store: Store): CommissionOrder['forbids'] {
  return rulingsInForce(store).flatMap(({ id, probe }) => (probe?.forbid ? { ...probe.forbid, ruling: id } : []));
}
