import { EFFECTS, type Effect, grantsNetwork } from '../core/records/effect.js';
import type { Act, Actor, Provision, Rule } from '../core/records/rule.js';
import { clip } from '../core/text/text.js';

export interface Admission {
  decision: 'allow' | 'deny' | 'ask';
  /** The clause or ruling that made the decision. Null if none did. */
  clause: string | null;
  /** The reason, as part of a sentence, such as `the clause "no-network" denies network`. */
  why: string;
}

/**
 * The only admission function. It is used for dispatch, for each use of a tool, and for actions.
 *
 * Among the author's clauses, the narrowest decides, and a denial wins a tie. Such a clause can make an exception to a
 * built-in limit. An answer on a card cannot: it can only deny, or allow something that no clause or limit denies.
 */
export function admit(rules: readonly Rule[], act: Act<string>): Admission {
  const effect = EFFECTS.find((candidate) => candidate === act.effect);
  if (!effect) return { decision: 'deny', clause: null, why: `there is no effect "${clip(act.effect, 40)}"` };

  const applicable = rules
    .filter((rule) => rule.effect === effect && covers(rule, act))
    .toSorted((a, b) => narrowness(b) - narrowness(a) || b.decision.localeCompare(a.decision));
  const deciding = decidingRule(applicable, act.how);
  const subject = act.host ? `${effect} to ${act.host}` : effect;
  if (deciding) {
    const { decision, by, source } = deciding;
    const who = by === 'ruling' ? source : `the clause "${source}"`;
    return { decision, clause: source, why: `${who} ${decision === 'allow' ? 'allows' : 'denies'} ${subject}` };
  }
  if (act.how === 'tapped' || effect === 'workspace.write')
    return { decision: 'allow', clause: null, why: `nothing denies ${effect}` };
  return { decision: 'ask', clause: null, why: `no clause or ruling allows or denies ${subject}` };
}

/** `rules` are the rules that cover the act, narrowest first. */
function decidingRule(rules: readonly Rule[], how: Act['how']): Rule | undefined {
  const clause = rules.find(({ by }) => by === 'clause');
  // The limits apply only to what Steward does alone. A tap is the author's act.
  if (how === 'tapped') return clause;

  const limit = rules.find(({ by }) => by === 'limit');
  const rulingTo = (decision: Rule['decision']): Rule | undefined =>
    rules.find((rule) => rule.by === 'ruling' && rule.decision === decision);
  const ifDenial = (rule: Rule | undefined): Rule | undefined => (rule?.decision === 'deny' ? rule : undefined);
  return ifDenial(clause) ?? rulingTo('deny') ?? clause ?? ifDenial(limit) ?? rulingTo('allow') ?? limit;
}

function covers({ kinds, jobs, hosts, item, commission, declaredOnly, purpose }: Provision, act: Act<string>): boolean {
  const matchesName = (names: string[], name: string | null): boolean =>
    names.length === 0 || (name !== null && names.includes(name));
  const matchesHost = (host: string): boolean =>
    act.host !== null && (host.startsWith('*.') ? act.host.endsWith(host.slice(1)) : act.host === host);
  return (
    matchesName(kinds, act.kind) &&
    matchesName(jobs, act.job) &&
    (hosts.length === 0 || hosts.some(matchesHost)) &&
    (item ?? act.item) === act.item &&
    (commission ?? act.commission) === act.commission &&
    (purpose ?? act.purpose) === act.purpose &&
    (!declaredOnly || act.how === 'declared')
  );
}

function narrowness({ kinds, jobs, hosts, purpose }: Provision): number {
  return [kinds, jobs, hosts].filter(({ length }) => length > 0).length + (purpose ? 1 : 0);
}

/**
 * The first admission that blocks work with these effects. A denial comes before a question. Null if nothing blocks the
 * work.
 */
export function firstObstacle(
  rules: readonly Rule[],
  actor: Actor,
  effects: readonly Effect[],
  how: Act['how'] = 'declared',
): (Admission & { act: Act }) | null {
  const admitEffect = (effect: Effect): Admission & { act: Act } => {
    const act = { ...actor, effect, host: null, how };
    return { ...admit(rules, act), act };
  };
  const requested = effects.map(admitEffect);
  // Pushing and sending imply network access. The author is not asked about that access, but a denial still applies.
  const implied = grantsNetwork(effects) ? [admitEffect('network')] : [];
  return (
    [...requested, ...implied].find(({ decision }) => decision === 'deny') ??
    requested.find(({ decision }) => decision === 'ask') ??
    null
  );
}
