import type { KnownEntry } from '../../core/records/sync-entry.js';
import { currentEntries, entryId, idsReplacedWith } from '../../core/records/sync-entry.js';
import type { Store } from '../../store/store.js';
import { knownEntries, saveEntry } from '../../store/sync-entries.js';
import { applyRules } from '../rules.js';
import { endRuling, pinRuling, recordEnactment, writeRuling } from '../rulings.js';
import { itemNames, renameItems } from './item-names.js';
import { findOutgoing } from './outgoing.js';
import { type Arrival, arrivalsOf, planSync, type SyncPlan } from './plan.js';

/** Records what was ruled here first, so that an arrival never overrides a ruling that its clone had not seen. */
export function currentPlan(store: Store): SyncPlan {
  for (const entry of findOutgoing(store).made) saveEntry(store, entry);
  const { itemOf } = itemNames(store);
  return planSync(knownEntries(store), (name) => itemOf(name) !== null);
}

/** Puts arrivals into effect. Returns the ids of the rulings that came into force, and of those that ended. */
export function applyArrivals(store: Store, arrivals: readonly Arrival[]): { added: string[]; ended: string[] } {
  const { itemOf } = itemNames(store);
  const added: string[] = [];
  const ended = new Set<string>();
  for (const { entries, same, ends } of arrivals) {
    const [{ ruling, origin, pinned, because }] = entries;
    const replaces = ends.flatMap(({ local }) => local ?? []);
    const copy = ruling && !same ? renameItems(ruling, itemOf) : null;
    let local = same;
    if (copy) {
      const { id, ...content } = copy;
      const at = Math.min(copy.at, store.clock.now());
      const written = writeRuling(store, { ...content, at, replaces, channel: 'sync', stands: true });
      if (pinned) pinRuling(store, written.id, true);
      recordEnactment(store, written, { did: `You accepted it from ${origin}, where it is ${id}.` });
      local = written.id;
      added.push(local);
    }
    for (const id of replaces) {
      if (local) endRuling(store, id, 'superseded', local);
      else endRuling(store, id, 'revoked', `in ${origin}${because ? `: ${because}` : ''}`);
      ended.add(id);
    }
    for (const entry of entries) saveEntry(store, { ...entry, state: 'held', local });
  }
  if (arrivals.length > 0) applyRules(store);
  return { added, ended: [...ended] };
}

export function declineEntries(store: Store, entries: readonly KnownEntry[]): void {
  for (const entry of entries) if (entry.state === 'waiting') saveEntry(store, { ...entry, state: 'declined' });
}

/**
 * The answer to a disagreement is the chosen side again, in place of all the sides. So it keeps its warrant and date,
 * and it settles the disagreement in any clone that reads it.
 */
export function choiceOf(side: KnownEntry, disagreement: readonly KnownEntry[]): KnownEntry {
  const entry = { ...side, replaces: idsReplacedWith(disagreement) };
  return { ...entry, id: entryId(entry), state: 'waiting', local: null };
}

/** What a choice would do here. Undefined for a revocation that would end nothing. */
export function outcomeOf(store: Store, choice: KnownEntry): Arrival | undefined {
  return arrivalsOf([choice], currentEntries(knownEntries(store)))[0];
}
