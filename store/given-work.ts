import { query } from './query.js';
import type { Store } from './store.js';

const started = query<[], { item: string }>(`
  SELECT DISTINCT item FROM commissions c WHERE terms ->> 'brief' IS NOT NULL
    AND EXISTS (SELECT 1 FROM attempts WHERE commission = c.id AND started_at IS NOT NULL)`);

/** The items that a model has been given to work on. */
export function itemsGivenToModels(store: Store): Set<string> {
  return new Set(started.all(store).map(({ item }) => item));
}
