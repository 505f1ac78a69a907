import type { Source } from '../core/records/item.js';
import { query } from './query.js';
import type { Store } from './store.js';

export interface KnownSource extends Source {
  /** Why it could not be read, the last time that Steward tried. */
  fault: string | null;
}

const every = query<[], KnownSource>('SELECT path, format, origin, fault FROM sources ORDER BY path');
const replace = query<[KnownSource]>('REPLACE INTO sources VALUES (@path, @format, @origin, @fault)');
const remove = query<[string]>('DELETE FROM sources WHERE path = ?');
const orphaned = query<[], { source: string }>(
  'SELECT DISTINCT source FROM items WHERE source IS NOT NULL AND source NOT IN (SELECT path FROM sources)',
);

export function knownSources(store: Store): KnownSource[] {
  return every.all(store);
}

export function putSource(store: Store, source: KnownSource): void {
  replace.run(store, source);
}

export function removeSource(store: Store, path: string): void {
  remove.run(store, path);
}

/** Sources that are no longer read, and that items still name. */
export function formerSources(store: Store): string[] {
  return orphaned.all(store).map(({ source }) => source);
}
