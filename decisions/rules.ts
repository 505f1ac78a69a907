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
import { requestAttemptStop, requeueCommission } from './work.js';

/** Every provision in force, from the constitution and from answers to effect cards. */
export function rulesInForce(store: Store): Rule[] {
  const fromRulings = rulingsInForce(store).flatMap(({ id, provision }): Rule[] =>
    provision ? [{ ...provision, source: id, by: 'ruling' }] : [],
  );
  return [...rulesOf(clausesInForce(listRatifications(store))), ...fromRulings];
}

/**
 * Call it after a ratification or a ruling. It stops work that has lost a grant, and withdraws the effect cards that
 * the rules now decide.
 */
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
    if (attempt.state === 'finished' || attempt.generation === null) continue;
    const cause = whyGrantLost(store, rules, attempt.order);
    if (cause) requestAttemptStop(store, attempt, cause);
  }
}

function whyGrantLost(store: Store, rules: readonly Rule[], order: Order): string | null {
  if (order.for === 'job') return firstObstacle(rules, { ...NOBODY, job: order.job }, effectsOfJob(order))?.why ?? null;
  const actor = actorOf(store, getCommission(store, order.commission));
  // A model's tools follow the rules in its order, so the attempt must stop when a grant among those rules ends.
  const orderRules = order.assignment?.rules ?? [];
  const hosts = [
    null,
    ...[...orderRules, ...rules].flatMap((rule) => rule.hosts.map((host) => host.replace('*', 'any'))),
  ];
  const how = grantsNetwork(order.terms.effects) ? 'declared' : 'sought';
  const withdrawn = hosts
    .map((host): Act => ({ ...actor, effect: 'network', host, how }))
    .find((act) => admit(orderRules, act).decision === 'allow' && admit(rules, act).decision !== 'allow');
  const obstacle = firstObstacle(rules, actor, effectsOfTerms(order.terms));
  if (obstacle) return obstacle.why;
  return withdrawn ? admit(rules, withdrawn).why : null;
}

export function forbidsInForce(store: Store): CommissionOrder['forbids'] {
  return rulingsInForce(store).flatMap(({ id, probe }) => (probe?.forbid ? { ...probe.forbid, ruling: id } : []));
}
