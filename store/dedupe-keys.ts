import { query } from './query.js';
import type { Store } from './store.js';

const rename = query<[{ item: string; from: string; to: string }]>(`
  UPDATE OR IGNORE commissions SET occasion = @to || substr(occasion, length(@from) + 1)
  WHERE item = @item AND instr(occasion, @from) = 1`);

/** Replaces the start of the dedupe keys of an item's commissions. */
export function renameDedupeKeys(store: Store, item: string, from: string, to: string): void {
  rename.run(store, { item, from, to });
}
