import { PENDING_STATES } from '../../core/records/commission.js';
import { capitalize, countInWords, pluralize, someOf } from '../../core/text/words.js';
import { moveItem } from '../../registry/items.js';
import { commissionsOf } from '../../store/commissions.js';
import { type ConsequenceOf, ofKind, type StoredConsequence } from '../../store/consequences.js';
import { getFinding, restoreFinding } from '../../store/findings.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';

const MOST_NAMED = 20;

/** The items and findings that something else has changed since the answer. Call it before anything is restored. */
export function movedSince(store: Store, consequences: readonly StoredConsequence[]): Set<string> {
  const items = ofKind(consequences, 'item').filter(({ subject, after }) => {
    const { state, movedAt, movedBy } = getItem(store, subject);
    return state !== after.state || movedAt !== after.movedAt || movedBy !== after.movedBy;
  });
  const findings = ofKind(consequences, 'finding').filter((change) => hasFindingMoved(store, change));
  return new Set([
    ...items.map(({ subject }) => subject),
    ...findings.map(({ subject, after }) => after.item ?? subject),
  ]);
}

/** A sweep moves a finding between queued, snoozed and resolved by itself, and that decides nothing. */
function hasFindingMoved(store: Store, { subject, after }: ConsequenceOf<'finding'>): boolean {
  const { state, card, snoozedUntil } = getFinding(store, subject);
  if (card !== after.card || snoozedUntil !== after.snoozedUntil) return true;
  if (after.item !== null) return getItem(store, after.item).state !== after.itemState;
  return state === 'resolved' && after.state !== 'resolved';
}

/** Puts back the items and their findings, except for those in `moved`. Returns what it did, in sentences. */
export function restoreItems(store: Store, consequences: readonly StoredConsequence[], moved: Set<string>): string[] {
  const restored: string[] = [];
  const dropped: string[] = [];
  for (const { subject, before } of ofKind(consequences, 'item')) {
    const item = getItem(store, subject);
    if (before === null) {
      const hasWork = commissionsOf(store, subject).some(({ state }) => PENDING_STATES.includes(state));
      // Work that had closed the item may just have been set aside.
      if (item.state === 'open' && !hasWork) moved.delete(subject);
      else moved.add(subject);
    }
    if (moved.has(subject)) continue;
    const hasChanged = moveItem(store, item, before?.state ?? 'dropped', before?.movedBy ?? 'ruling');
    if (hasChanged) (before ? restored : dropped).push(subject);
  }
  for (const { subject, before } of ofKind(consequences, 'finding'))
    if (before && !moved.has(before.item ?? subject)) restoreFinding(store, subject, before);

  const [only] = restored;
  const sentences = [
    only && restored.length === 1 && `${only} is ${getItem(store, only).state} again.`,
    restored.length > 1 && `${capitalize(countInWords(restored.length, 'item'))} are back as they were.`,
    dropped.length > 0 &&
      `${someOf(dropped, MOST_NAMED)}, which it added, ${pluralize(dropped.length, 'is', 'are')} dropped.`,
    moved.size > 0 &&
      `${someOf([...moved], MOST_NAMED)} ${pluralize(moved.size, 'has moved since, and is left as it is', 'have moved since, and are left as they are')}.`,
  ];
  return sentences.flatMap((sentence) => sentence || []);
}
