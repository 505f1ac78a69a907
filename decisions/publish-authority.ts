import { admit } from '../constitution/admit.js';
import type { Effect } from '../core/records/effect.js';
import { type Act, type Actor, NOBODY, type Rule } from '../core/records/rule.js';

function publishing(actor: Actor, effect: Effect): Act {
  // The standing limits and the answers to effect cards are about what work does, so only clauses have a say.
  return { ...actor, effect, host: null, how: 'tapped', purpose: 'publish' };
}

/** Why the constitution does not let even the author's tap publish this work. Null if it does. */
export function whyPublishingDenied(rules: readonly Rule[], actor: Actor): string | null {
  // Keeping some work off the network says nothing about its result.
  const acts = [publishing(actor, 'remote.write'), publishing(actor, 'send'), publishing(NOBODY, 'network')];
  return acts.map((act) => admit(rules, act)).find(({ decision }) => decision === 'deny')?.why ?? null;
}

/** The rules of the clauses that say `for: publish`. */
export function publishingRules(rules: readonly Rule[]): Rule[] {
  return rules.filter(({ purpose }) => purpose === 'publish');
}

/** The clause that lets Steward publish this work unasked. A grant for work's own commands does not. */
export function clauseAllowingPublishing(rules: readonly Rule[], actor: Actor): string | null {
  const { decision, clause } = admit(publishingRules(rules), publishing(actor, 'remote.write'));
  return decision === 'allow' && !whyPublishingDenied(rules, actor) ? clause : null;
}
