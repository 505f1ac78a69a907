/** Decides what the waiting entries would do to this clone. Clones that know the same entries decide alike. */

import { groupBy } from '../../core/group-by.js';
import { currentEntries, digestOf, type KnownEntry, notReplaced } from '../../core/records/sync-entry.js';
import { findDisagreements, meaningOf } from './disagreements.js';

/** One thing to accept or decline. */
export interface Arrival {
  /** Changes whenever the arrival would do something else, so a yes covers only what was shown. */
  key: string;
  /** Entries that say the same. */
  entries: [KnownEntry, ...KnownEntry[]];
  /** The ruling in force here that says it already. */
  same: string | null;
  /** An entry for each ruling here that would end. */
  ends: KnownEntry[];
}

export interface SyncPlan {
  /** These add nothing here, and end nothing but permissions. They need no answer. */
  harmless: Arrival[];
  toAccept: Arrival[];
  disagreements: KnownEntry[][];
  /** A ruling about one of these items waits until the item is known here. */
  unknownItems: string[];
}

export function planSync(known: readonly KnownEntry[], isItemKnown: (name: string) => boolean): SyncPlan {
  const current = currentEntries(known);
  const latest = notReplaced(known, known).filter(({ state }) => state === 'waiting');
  const unknownItems = new Set(
    latest.flatMap(({ ruling }) => ruling?.items.filter((name) => !isItemKnown(name)) ?? []),
  );
  const waiting = latest.filter(({ ruling }) => !ruling?.items.some((name) => unknownItems.has(name)));
  const disagreements = findDisagreements([...notReplaced(current, waiting), ...waiting]).filter((sides) =>
    sides.some(({ state }) => state === 'waiting'),
  );
  const disputed = new Set(disagreements.flat());
  const agreed = waiting.filter((entry) => !disputed.has(entry));
  const arrivals = arrivalsOf(agreed, current);
  return {
    harmless: arrivals.filter(isHarmless),
    toAccept: arrivals.filter((arrival) => !isHarmless(arrival)),
    disagreements,
    unknownItems: [...unknownItems],
  };
}

/** What accepting these entries would do. A revocation of something that is not in force here is left out. */
export function arrivalsOf(incoming: readonly KnownEntry[], current: readonly KnownEntry[]): Arrival[] {
  const inForce = current.filter(({ local }) => local !== null);
  const localSaying = new Map(inForce.map((entry) => [meaningOf(entry), entry.local]));
  // A ruling stays while any clone's copy of it does.
  const staying = new Set([
    ...notReplaced(inForce, incoming).map(({ local }) => local),
    ...incoming.map((entry) => localSaying.get(meaningOf(entry))),
  ]);
  const ending = new Map(inForce.filter(({ local }) => !staying.has(local)).map((entry) => [entry.id, entry]));
  const endedBy = (entries: readonly KnownEntry[]): KnownEntry[] => {
    const ended = entries.flatMap(({ replaces }) => replaces.flatMap((id) => ending.get(id) ?? []));
    return [...new Map(ended.map((entry) => [entry.local, entry])).values()];
  };
  const localIds = (entries: readonly KnownEntry[]): unknown[] => entries.map(({ local }) => local);

  const alike = groupBy(incoming, (entry) => (entry.ruling ? meaningOf(entry) : localIds(endedBy([entry])).join()));
  return [...alike.values()].flatMap(([first, ...others]): Arrival[] => {
    if (!first) return [];
    const entries: Arrival['entries'] = [first, ...others];
    const ends = endedBy(entries);
    if (!first.ruling && ends.length === 0) return [];
    const same = localSaying.get(meaningOf(first)) ?? null;
    return [{ key: digestOf([entries.map(({ id }) => id), localIds(ends), same]), entries, same, ends }];
  });
}

/** Any other ruling may be a restriction, if only in its words. */
function isHarmless({ entries: [{ ruling }], same, ends }: Arrival): boolean {
  const addsNothing = ruling === null || same !== null;
  return addsNothing && ends.every((ended) => ended.ruling?.provision?.decision === 'allow' && !ended.ruling.probe);
}
