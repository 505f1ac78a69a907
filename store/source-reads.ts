import { correctedAt } from './clock/corrected-times.js';
import { query } from './query.js';
import type { Store } from './store.js';

const latest = query<[string], { at: number }>(`
  SELECT ${correctedAt('events')} AS at FROM events WHERE type = 'source.read' AND data ->> 'source' = ? ORDER BY id DESC LIMIT 1`);

/** When the source was last read to its end. Null if it never was. */
export function lastReadAt(store: Store, source: string): number | null {
  return latest.get(store, source)?.at ?? null;
}
