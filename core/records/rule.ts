import { z } from 'zod';
import { listOf } from '../text/words.js';
import { EFFECTS, type Effect } from './effect.js';

/** Who performs an act. A job with a brief has all four fields. The author's tap on an action has none. */
export const Actor = z.object({
  kind: z.string().nullable(),
  job: z.string().nullable(),
  item: z.string().nullable(),
  commission: z.string().nullable(),
});
export type Actor = z.infer<typeof Actor>;

export const NOBODY: Actor = { kind: null, job: null, item: null, commission: null };

/** `publish`: Steward's own pushing of finished work, as opposed to anything that the work does. */
export const PURPOSES = ['publish'] as const;

/** Something that is about to be done, as admission sees it. */
export const Act = Actor.extend({
  effect: z.enum(EFFECTS),
  /** The only host that the act would reach. Null if the act is not limited to one host. */
  host: z.string().nullable(),
  /**
   * `declared`: the author wrote it into the work's terms. `sought`: a model asked for it. `tapped`: the author tapped
   * an action.
   */
  how: z.enum(['declared', 'sought', 'tapped']),
  purpose: z.enum(PURPOSES).optional(),
});
export type Act<Named extends string = Effect> = Omit<z.infer<typeof Act>, 'effect'> & { effect: Named };

/** Grants or denies one effect. Each scope field narrows the provision, unless the field is empty. */
export const Provision = z.object({
  decision: z.enum(['allow', 'deny']),
  effect: z.enum(EFFECTS),
  kinds: z.array(z.string()),
  jobs: z.array(z.string()),
  hosts: z.array(z.string()),
  item: z.string().nullable(),
  commission: z.string().nullable(),
  /** True if the provision covers only effects that the author declares, and not those that a model asks for. */
  declaredOnly: z.boolean(),
  purpose: z.enum(PURPOSES).optional(),
});
export type Provision = z.infer<typeof Provision>;

export const ANY_WORK: Omit<Provision, 'decision' | 'effect'> = {
  kinds: [],
  jobs: [],
  hosts: [],
  item: null,
  commission: null,
  declaredOnly: false,
};

/** A provision that is in force, with the id of the clause or ruling that it comes from. */
export const Rule = Provision.extend({ source: z.string(), by: z.enum(['limit', 'clause', 'ruling']) });
export type Rule = z.infer<typeof Rule>;

export function sayScope({ kinds, jobs, hosts, item, commission, declaredOnly, purpose }: Provision): string {
  const either = (names: string[]): string => listOf(names, 'disjunction');
  const parts = [
    purpose && 'to publish finished work',
    hosts.length > 0 && `to reach ${either(hosts)}`,
    kinds.length > 0 && `for work of the kind ${either(kinds)}`,
    jobs.length > 0 && `for the job ${either(jobs)}`,
    (commission ?? item) && `for ${commission ?? item}`,
    declaredOnly && 'for any work that declares it',
  ];
  return parts.filter(Boolean).join(', ') || 'for any work';
}

export function sayProvision(provision: Provision): string {
  return `${provision.decision === 'allow' ? 'allows' : 'denies'} ${provision.effect} ${sayScope(provision)}`;
}
