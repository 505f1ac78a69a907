import type { JobConfig } from '../core/config/jobs.js';
import type { Move } from '../core/records/card.js';
import { type Commission, isReadOnly, type Terms } from '../core/records/commission.js';
import { EFFECT_WORDS, type Effect, grantsNetwork } from '../core/records/effect.js';
import { type Act, type Actor, ANY_WORK, type Provision, sayScope } from '../core/records/rule.js';
import { clip } from '../core/text/text.js';
import { setCommissionState } from '../store/commissions.js';
import { getSlot } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { openCard, rowFor } from './cards.js';

export function actorOf(store: Store, { id, item, terms, origin, dedupeKey }: Commission): Actor {
  return {
    kind: terms.kind,
    job: origin === 'job' && dedupeKey ? getSlot(store, dedupeKey).job : null,
    item,
    commission: id,
  };
}

export function effectsOfTerms({ kind, effects }: Pick<Terms, 'kind' | 'effects'>): Effect[] {
  return isReadOnly(kind) ? effects : ['workspace.write', ...effects];
}

export function effectsOfJob({ writes, effects }: Pick<JobConfig, 'writes' | 'effects'>): Effect[] {
  return writes.length > 0 ? ['workspace.write', ...effects] : effects;
}

/** What each answer to an effect card grants or denies. */
export function provisionFor({ effect, host, how, job, item, commission }: Act, move: Move | null): Provision {
  const scope = { ...ANY_WORK, effect, hosts: host === null ? [] : [host], jobs: job === null ? [] : [job] };
  if (move === 'once') return { ...scope, decision: 'allow', commission };
  if (move === 'always') return { ...scope, decision: 'allow', declaredOnly: how === 'declared' && job === null };
  return { ...scope, decision: 'deny', item: job === null ? item : null };
}

/** Asks about an effect that is neither granted nor denied. `reached` is what a model tried to do. */
export function askForEffect(
  store: Store,
  act: Act,
  commission: Commission | null,
  reached: string | null = null,
): string {
  const { effect, host, job, how } = act;
  const who = job === null ? `“${clip(commission?.title ?? '', 100)}”` : `the job ${job}`;
  const scope = (move: Move): string => sayScope(provisionFor(act, move));
  const otherwise = commission
    ? how === 'sought'
      ? 'have it go on without'
      : 'cancel the commission'
    : 'skip its runs';
  if (commission) setCommissionState(store, commission.id, 'waiting');
  return openCard(store, {
    subject: `effect/${commission?.id ?? job}/${effect}/${host ?? ''}`,
    origin: how === 'sought' ? 'worker' : 'dispatch',
    payload: { kind: 'effect', act },
    question: `May ${who} ${host === null ? EFFECT_WORDS[effect] : `fetch pages from ${host}`}?`,
    why: `${how === 'sought' ? 'The model reached for it' : 'Its terms declare it'}, and no clause or ruling allows or denies ${effect}. Nothing happens until you answer.`,
    evidence: (
      [
        ['It tried', reached],
        ['Command', commission?.terms.run],
        ['Reach', host === null && grantsNetwork([effect]) && 'the whole network, servers on this machine included'],
      ] as const
    ).flatMap(([label, text]): [string, string][] => (text ? [[label, clip(text, 2000)]] : [])),
    options: [
      { name: 'once', does: `allow it for ${commission ? 'this commission' : 'one run'}` },
      { name: 'always', does: `allow ${effect} ${scope('always')}, until you revoke that` },
      { name: 'no', does: `deny ${effect} ${scope('no')}, and ${otherwise}` },
    ],
    recommendation: 'once',
    rows: commission ? [rowFor(store, commission, commission.id)] : [],
    blocks: commission ? [commission.id] : [],
  });
}
