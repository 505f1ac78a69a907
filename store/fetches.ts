import type { RemoteBranch } from '../core/git/remote.js';
import { type EventOf, eventsOf } from '../core/records/event.js';
import { correctedAt } from './clock/corrected-times.js';
import { type EventRow, reviveEvent } from './events.js';
import { query } from './query.js';
import type { Store } from './store.js';

const latest = query<[RemoteBranch & { result: string | null }], EventRow>(`
  SELECT id, ${correctedAt('events')} AS at, type, data FROM events
  WHERE type = 'base.fetched' AND data ->> 'remote' = @remote AND data ->> 'branch' = @branch
    AND (@result IS NULL OR data ->> 'result' = @result)
  ORDER BY id DESC LIMIT 1`);

/** The last try at fetching a branch, or the last one that had this `result`. */
export function lastFetchOf(
  store: Store,
  { remote, branch }: RemoteBranch,
  result: 'fetched' | null = null,
): EventOf<'base.fetched'> | null {
  return eventsOf(latest.all(store, { remote, branch, result }).map(reviveEvent), 'base.fetched')[0] ?? null;
}
