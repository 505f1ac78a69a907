import type { JobConfig } from '../core/config/jobs.js';
import { type Commission, isReadOnly, type Terms } from '../core/records/commission.js';
import type { Effect } from '../core/records/effect.js';
import type { Act, Actor } from '../core/records/rule.js';
import { setCommissionState } from '../store/commissions.js';
import { getSlot } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { openCard } from './cards.js';
import { effectCard } from './kinds/effect.js';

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

/** Asks about an effect that is neither granted nor denied. `attempted` is what a model tried to do. */
export function askForEffect(
  store: Store,
  act: Act,
  commission: Commission | null,
  attempted: string | null = null,
): string {
  if (commission) setCommissionState(store, commission.id, 'waiting');
  return openCard(store, effectCard.ask(store, act, commission, attempted));
}
