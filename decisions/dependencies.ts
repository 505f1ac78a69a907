import type { Commission } from '../core/records/commission.js';
import { getCommission } from '../store/commissions.js';
import type { Store } from '../store/store.js';

/** Every commission that this commission depends on, directly or indirectly. */
export function dependenciesOf(store: Store, { after }: Commission): Commission[] {
  const ids = new Set(after);
  for (const id of ids) for (const earlier of getCommission(store, id).after) ids.add(earlier);
  return [...ids].map((id) => getCommission(store, id));
}
