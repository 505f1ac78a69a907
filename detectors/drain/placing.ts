import { itemsOn } from '../../core/records/card.js';
import { type Commission, PENDING_STATES } from '../../core/records/commission.js';
import type { FindingState } from '../../core/records/finding.js';
import { awaitsMerge } from '../../decisions/awaiting.js';
import { openCards } from '../../store/cards.js';
import { commissionsIn, getCommission } from '../../store/commissions.js';
import { openFindings, setFindingState } from '../../store/findings.js';
import type { Store } from '../../store/store.js';
import { groupOf } from './groups.js';
import type { Ranked } from './rank.js';
import { MOST_ROWS, rankedContenders } from './rank.js';

type Place = Exclude<FindingState, 'resolved'>;

/** Records where each finding goes, and keeps the count. */
export class Placing {
  readonly tally: Record<Place, number> = { carded: 0, queued: 0, commissioned: 0, snoozed: 0 };

  /** An item is asked about once. Its lesser finding goes wherever its greater one does. */
  private readonly followers = new Map<Ranked, Ranked>();

  constructor(private readonly store: Store) {}

  /** Places the findings that need no card of the drain's, and returns the rest. With no room for a card, quiet items that are queued stay so. */
  sort(hasRoom: boolean): Ranked[] {
    const { store } = this;
    const inHand = new Set(commissionsIn(store, PENDING_STATES).map(({ item }) => item));
    const asked = new Map(
      openCards(store).flatMap((card) =>
        card.origin === 'drain' ? [] : itemsOn(card).map((item) => [item, card.id] as const),
      ),
    );
    const twice = new Set(openFindings(store, 'closure').flatMap(({ item }) => item ?? []));
    const { contenders, behind } = rankedContenders(
      store,
      [...inHand, ...asked.keys(), ...twice],
      hasRoom ? MOST_ROWS : 0,
    );
    this.tally.queued += behind;
    const leaders = new Map<string, Ranked>();
    const now = store.clock.now();

    return contenders.filter((ranked) => {
      const { item, commission, snoozedUntil } = ranked.finding;
      const group = groupOf(ranked);
      const leader = item === null ? undefined : leaders.get(item);
      if ((snoozedUntil ?? 0) > now) this.place(ranked, 'snoozed');
      else if (group === 'queued' || group === 'snoozed') this.place(ranked, group);
      else if (item === null ? commission && isUnderWay(store, getCommission(store, commission)) : inHand.has(item))
        this.place(ranked, 'commissioned');
      else if (item !== null && asked.has(item)) this.place(ranked, 'carded', asked.get(item));
      else if (leader) this.followers.set(leader, ranked);
      else {
        if (item !== null && twice.has(item)) leaders.set(item, ranked);
        return true;
      }
      return false;
    });
  }

  place(ranked: Ranked, state: Place, card: string | null = null): void {
    const { finding } = ranked;
    if (finding.state !== state || finding.card !== card) setFindingState(this.store, finding.id, state, card);
    this.tally[state] += 1;
    const follower = this.followers.get(ranked);
    if (follower) this.place(follower, state, card);
  }
}

/** A change fixes nothing until it is merged, and has a card of its own until then. */
function isUnderWay(store: Store, commission: Commission): boolean {
  const { state } = commission;
  return state === 'passed' || PENDING_STATES.includes(state) || awaitsMerge(store, commission);
}
