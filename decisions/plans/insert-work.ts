import { type Commission, NO_CARRY_OVER } from '../../core/records/commission.js';
import { insertCommission } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import type { Store } from '../../store/store.js';

type Work = Pick<Commission, 'item' | 'title' | 'terms' | 'after' | 'ownsItem'> &
  Partial<Pick<Commission, 'dedupeKey' | 'urgent' | 'spare' | 'carryOver'>>;

/** Queues a commission that the author has asked for, on terms that were checked when the author gave them. */
export function insertWork(store: Store, work: Work): string {
  const defaults = { urgent: false, spare: false, dedupeKey: null, carryOver: NO_CARRY_OVER };
  const id = insertCommission(store, { ...defaults, ...work, origin: 'author', createdAt: store.clock.now() });
  record(store, { type: 'commission.added', commission: id, title: work.title });
  return id;
}
