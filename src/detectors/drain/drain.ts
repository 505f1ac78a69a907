import { PENDING_STATES } from '../../core/records/commission.js';
import type { EventOf } from '../../core/records/event.js';
import type { FindingState } from '../../core/records/finding.js';
import type { Item } from '../../core/records/item.js';
import { openCard, withdrawCard } from '../../decisions/cards.js';
import { openCardOn, openCards, rewordCard } from '../../store/cards.js';
import { commissionsIn } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { setFindingState } from '../../store/findings.js';
import type { Store } from '../../store/store.js';
import { GROUPS, type Group, groupOf, questionFor, subjectOf } from './groups.js';
import { isAboutItem, type Ranked, rankedFindings } from './rank.js';

/** More rows than a person will look over before answering. The rest wait for the next card. */
const ROWS_PER_CARD = 50;

export type Drained = Omit<EventOf<'drain.ran'>, 'id' | 'at' | 'type'>;

/** Gives every open finding a place: on a card, with a commission, snoozed, or queued behind the cards that are open. */
export function drain(store: Store, maxCards: number): Drained {
  return store.write(() => {
    const drained: Drained = { carded: 0, queued: 0, commissioned: 0, snoozed: 0 };
    const place = ({ finding }: Ranked, state: Exclude<FindingState, 'resolved'>, card: string | null = null): void => {
      if (finding.state !== state || finding.card !== card) setFindingState(store, finding.id, state, card);
      drained[state] += 1;
    };

    const inHand = new Set(commissionsIn(store, PENDING_STATES).map(({ item }) => item));
    // An item that another card asks about is not asked about twice.
    const askedAbout = new Map(
      openCards(store).flatMap(({ id, origin, rows }) =>
        origin === 'drain' ? [] : rows.map(({ item }) => [item, id] as const),
      ),
    );
    const undecided = new Set<Ranked<Item>>();
    for (const ranked of rankedFindings(store)) {
      // No answer would mend a job. Its finding stays in view until the job passes.
      if (!isAboutItem(ranked)) place(ranked, 'queued');
      else if (inHand.has(ranked.item.id)) place(ranked, 'commissioned');
      else if (askedAbout.has(ranked.item.id)) place(ranked, 'carded', askedAbout.get(ranked.item.id));
      else if ((ranked.finding.snoozedUntil ?? 0) > store.clock.now()) place(ranked, 'snoozed');
      else undecided.add(ranked);
    }
    const putOn = (card: string, members: Ranked<Item>[]): void => {
      for (const member of members) {
        place(member, 'carded', card);
        undecided.delete(member);
      }
    };

    const asked = new Set<Group>();
    for (const group of GROUPS) {
      const kept = narrowCard(store, group, [...undecided]);
      if (kept) putOn(kept.card, kept.members);
      if (kept) asked.add(group);
    }
    for (const group of GROUPS) {
      if (asked.has(group) || asked.size >= maxCards) continue;
      const members = [...undecided].filter((ranked) => groupOf(ranked) === group).slice(0, ROWS_PER_CARD);
      if (members.length === 0) continue;
      putOn(openCard(store, questionFor(group, members)), members);
      asked.add(group);
    }
    for (const ranked of undecided) place(ranked, 'queued');
    record(store, { type: 'drain.ran', ...drained });
    return drained;
  });
}

/**
 * Takes off the group's open card the rows that no longer belong there. A card never gains a row, so an answer
 * cannot reach an item that the author was not shown.
 */
function narrowCard(
  store: Store,
  group: Group,
  undecided: Ranked<Item>[],
): { card: string; members: Ranked<Item>[] } | null {
  const card = openCardOn(store, subjectOf(group));
  if (!card) return null;
  const members = undecided.filter((ranked) => ranked.finding.card === card.id && groupOf(ranked) === group);
  if (members.length === 0) {
    withdrawCard(store, card.id, 'none of its rows belongs on it any longer');
    return null;
  }
  rewordCard(store, card.id, questionFor(group, members));
  if (members.length < card.rows.length) record(store, { type: 'card.narrowed', card: card.id, rows: members.length });
  return { card: card.id, members };
}
