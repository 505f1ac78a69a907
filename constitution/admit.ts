import { EFFECTS, type Effect, grantsNetwork } from '../core/records/effect.js';
import type { Act, Actor, Provision, Rule } from '../core/records/rule.js';
import { clip } from '../core/text/text.js';

export interface Admission {
  decision: 'allow' | 'deny' | 'ask';
  /** The clause or ruling that decides it. Null where none does. */
  clause: string | null;
  /** A clause in plain words, such as `the clause "no-network" denies network`. */
  why: string;
}

/**
 * The one admission function, for dispatch, for each use of a tool, and for actions.
 *
 * Among the author's own clauses the narrowest decides, and a denial wins a tie. Such a clause can make an exception to
 * a limit. An answer on a card cannot: it only fills a gap, or says no.
 */
export function admit(rules: readonly Rule[], act: Act<string>): Admission {
  const effect = EFFECTS.find((known) => known === act.effect);
  if (!effect) return { decision: 'deny', clause: null, why: `there is no effect "${clip(act.effect, 40)}"` };

  const bearing = rules
    .filter((rule) => rule.effect === effect && covers(rule, act))
    .toSorted((a, b) => narrowness(b) - narrowness(a) || b.decision.localeCompare(a.decision));
  const clause = bearing.find(({ by }) => by === 'clause');
  const limit = bearing.find(({ by }) => by === 'limit');
  const ruled = (decision: Rule['decision']): Rule | undefined =>
    bearing.find((rule) => rule.by === 'ruling' && rule.decision === decision);
  const denial = (rule: Rule | undefined): Rule | undefined => (rule?.decision === 'deny' ? rule : undefined);

  // The limits bind what Steward does alone. A tap is the author's own act.
  const deciding =
    act.how === 'tapped'
      ? clause
      : (denial(clause) ?? ruled('deny') ?? clause ?? denial(limit) ?? ruled('allow') ?? limit);
  if (deciding) {
    const { decision, by, source } = deciding;
    const who = by === 'ruling' ? source : `the clause "${source}"`;
    return {
      decision,
      clause: source,
      why: `${who} ${decision === 'allow' ? 'allows' : 'denies'} ${effect}${act.host ? ` to ${act.host}` : ''}`,
    };
  }
  if (act.how === 'tapped' || effect === 'workspace.write')
    return { decision: 'allow', clause: null, why: `nothing denies ${effect}` };
  return {
    decision: 'ask',
    clause: null,
    why: `no clause or ruling allows or denies ${effect}${act.host ? ` to ${act.host}` : ''}`,
  };
}

function covers({ kinds, jobs, hosts, item, commission, declaredOnly }: Provision, act: Act<string>): boolean {
  const among = (names: string[], name: string | null): boolean =>
    names.length === 0 || (name !== null && names.includes(name));
  const reaches = (host: string): boolean =>
    act.host !== null && (host.startsWith('*.') ? act.host.endsWith(host.slice(1)) : act.host === host);
  return (
    among(kinds, act.kind) &&
    among(jobs, act.job) &&
    (hosts.length === 0 || hosts.some(reaches)) &&
    (item ?? act.item) === act.item &&
    (commission ?? act.commission) === act.commission &&
    (!declaredOnly || act.how === 'declared')
  );
}

function narrowness({ kinds, jobs, hosts }: Provision): number {
  return [kinds, jobs, hosts].filter(({ length }) => length > 0).length;
}

/** What stands in the way of work with these effects: a denial before a question. Null if nothing does. */
export function firstObstacle(
  rules: readonly Rule[],
  actor: Actor,
  effects: readonly Effect[],
  how: Act['how'] = 'declared',
): (Admission & { act: Act }) | null {
  const judge = (effect: Effect): Admission & { act: Act } => {
    const act = { ...actor, effect, host: null, how };
    return { ...admit(rules, act), act };
  };
  const own = effects.map(judge);
  // Pushing and sending bring the network with them, so it need not be asked for, and must not have been denied.
  const brought = grantsNetwork(effects) ? [judge('network')] : [];
  return (
    [...own, ...brought].find(({ decision }) => decision === 'deny') ??
    own.find(({ decision }) => decision === 'ask') ??
    null
  );
}
