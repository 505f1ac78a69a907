import { itemsOn } from '../../core/records/card.js';
import { type Commission, PENDING_STATES } from '../../core/records/commission.js';
import type { FindingState } from '../../core/records/finding.js';
import { awaitsMerge } from '../../decisions/awaiting-merge.js';
import { openCards } from '../../store/cards.js';
import { commissionsIn, getCommission } from '../../store/commissions.js';
import { openFindings, setFindingState } from '../../store/findings.js';
import type { Store } from '../../store/store.js';
import { groupOf } from './groups.js';
import type { Ranked } from './rank.js';
import { MAX_ROWS, topRankedFindings } from './rank.js';

type OpenState = Exclude<FindingState, 'resolved'>;

/** Records the state of each finding, and counts the findings in each state. */
export class FindingPlacer {
  readonly tally: Record<OpenState, number> = { carded: 0, queued: 0, commissioned: 0, snoozed: 0 };

  /**
   * The author is asked about an item only once. This maps an item's main finding to its second, which gets the same
   * state.
   */
  private readonly secondFindings = new Map<Ranked, Ranked>();

  constructor(private readonly store: Store) {}

  /**
   * Places the findings that need no card from the drain, and returns the others. If there is no room for a card, quiet
   * items that are queued stay queued.
   */
  triage(hasRoom: boolean): Ranked[] {
    const { store } = this;
    const pendingItems = new Set(commissionsIn(store, PENDING_STATES).map(({ item }) => item));
    const cardByItem = new Map(
      openCards(store).flatMap((card) =>
        card.origin === 'drain' ? [] : itemsOn(card).map((item) => [item, card.id] as const),
      ),
    );
    // Only an item with a closure finding can have two findings.
    const closureItems = new Set(openFindings(store, 'closure').flatMap(({ item }) => item ?? []));
    const { candidates, omitted } = topRankedFindings(
      store,
      [...pendingItems, ...cardByItem.keys(), ...closureItems],
      hasRoom ? MAX_ROWS : 0,
    );
    this.tally.queued += omitted;
    const mainFindings = new Map<string, Ranked>();
    const now = store.clock.now();
    const isCommissioned = ({ finding: { item, commission } }: Ranked): boolean => {
      if (item !== null) return pendingItems.has(item);
      return commission ? isUnderWay(store, getCommission(store, commission)) : false;
    };

    const undecided: Ranked[] = [];
    for (const ranked of candidates) {
      const { item, snoozedUntil } = ranked.finding;
      const group = groupOf(ranked);
      const mainFinding = item === null ? undefined : mainFindings.get(item);
      if ((snoozedUntil ?? 0) > now) this.place(ranked, 'snoozed');
      else if (group === 'queued' || group === 'snoozed') this.place(ranked, group);
      else if (isCommissioned(ranked)) this.place(ranked, 'commissioned');
      else if (item !== null && cardByItem.has(item)) this.place(ranked, 'carded', cardByItem.get(item));
      else if (mainFinding) this.secondFindings.set(mainFinding, ranked);
      else {
        if (item !== null && closureItems.has(item)) mainFindings.set(item, ranked);
        undecided.push(ranked);
      }
    }
    return undecided;
  }

  place(ranked: Ranked, state: OpenState, card: string | null = null): void {
    const { finding } = ranked;
    if (finding.state !== state || finding.card !== card) setFindingState(this.store, finding.id, state, card);
    this.tally[state] += 1;
    const second = this.secondFindings.get(ranked);
    if (second) this.place(second, state, card);
  }
}

/** A change fixes nothing until it is merged. Until then it has a separate card. */
function isUnderWay(store: Store, commission: Commission): boolean {
  const { state } = commission;
  return state === 'passed' || PENDING_STATES.includes(state) || awaitsMerge(store, commission);
}
