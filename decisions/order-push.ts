import { StewardError } from '../core/errors.js';
import { insertPush, isBeingPushed, type NewPush } from '../store/pushes.js';
import type { Store } from '../store/store.js';
import type { EnactResult } from './rulings.js';

/** Only records the order. The lease holder carries it out, in `orchestrator/forge/carry-out-pushes.ts`. */
export function orderPush(store: Store, push: NewPush): EnactResult {
  const { commission, destination } = push;
  if (isBeingPushed(store, commission))
    throw new StewardError(
      'refused',
      `Earlier work of ${commission} is still being published. "steward commission publish ${commission}" settles that first.`,
    );
  insertPush(store, push);
  return { did: `${commission} was queued, to be pushed to ${destination.headRemote}.` };
}
