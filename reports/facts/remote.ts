import { type EventOf, eventsOf } from '../../core/records/event.js';
import { lastFetchOf } from '../../store/fetches.js';
import type { Store } from '../../store/store.js';
import type { Span } from './span.js';

/** What a night learnt of the remote. Empty for a day. */
export interface RemoteFacts {
  standing: EventOf<'base.compared'> | null;
  /** The last try for each branch, with the time of the last one that worked. */
  fetches: (EventOf<'base.fetched'> & { fetchedAt: number | null })[];
}

export function gatherRemoteFacts(store: Store, { kind, events }: Span): RemoteFacts {
  if (kind !== 'night') return { standing: null, fetches: [] };
  const lastTries = new Map(
    eventsOf(events, 'base.fetched').map((fetch) => [`${fetch.remote}/${fetch.branch}`, fetch]),
  );
  return {
    standing: eventsOf(events, 'base.compared').at(-1) ?? null,
    fetches: [...lastTries.values()].map((fetch) => ({
      ...fetch,
      fetchedAt: lastFetchOf(store, fetch, 'fetched')?.at ?? null,
    })),
  };
}
