import type { Config } from '../../core/config/schema.js';
import { type Commission, PENDING_STATES, type Terms, USUAL_BRIEF } from '../../core/records/commission.js';
import type { Item } from '../../core/records/item.js';
import { sha256 } from '../../core/text/text.js';
import { awaitsMerge } from '../../decisions/awaiting.js';
import { commissionFor, commissionsOf } from '../../store/commissions.js';
import { blockersOf, listItems } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import { addCommission, resolveChecks, termsFor } from '../dispatch/add-commission.js';
import type { Base } from '../dispatch/base.js';

type Settings = Pick<Config, 'autopilot' | 'checks' | 'seats'>;

/** Only its words make an item another: not a note, a verdict, a new priority or a move within its file. */
function occasionOf({ id, title, body }: Item): string {
  return `${id}@${sha256(`${title}\n${body}`).slice(0, 16)}`;
}

/** A change with no check can never pass, so it is worth one more commission once there is a check. */
function uncheckedMark({ checks }: Pick<Settings, 'checks'>): string {
  return Object.keys(checks).length > 0 ? '' : '/unchecked';
}

/** The labelled items that have not been commissioned as they now stand. */
export function itemsForAutopilot(store: Store, { autopilot, seats, checks }: Settings): Item[] {
  if (Object.keys(seats).length === 0) return [];
  const tag = `#${autopilot.label.replace(/^#/, '')}`.toLowerCase();
  const isLabelled = ({ labels, title }: Item): boolean =>
    [...labels.map((label) => `#${label}`), ...title.split(/[\s,;()]+|[.!?]$/)].some(
      (word) => word.toLowerCase() === tag,
    );
  const isInHand = (commission: Commission): boolean => {
    const { state, origin } = commission;
    return (
      PENDING_STATES.includes(state) ||
      (origin !== 'autopilot' && (state === 'passed' || awaitsMerge(store, commission)))
    );
  };
  return listItems(store, 'open').filter(
    (item) =>
      isLabelled(item) &&
      // Otherwise an agent could commission work, by adding an item with the tag.
      item.datedBy !== 'agent' &&
      item.vanishedAt === null &&
      blockersOf(store, item).length === 0 &&
      !['', uncheckedMark({ checks })].some((mark) => commissionFor(store, occasionOf(item) + mark)) &&
      !commissionsOf(store, item.id).some(isInHand),
  );
}

/** The terms of work on an item that has none of its own. */
export function usualTerms({ autopilot, checks }: Settings, base: Base): Terms {
  const terms = termsFor(USUAL_BRIEF, base);
  return {
    ...terms,
    proof: autopilot.proof,
    checks: resolveChecks(autopilot.checks ?? (terms.kind === 'change' ? Object.keys(checks) : []), checks),
  };
}

export function runAutopilot(store: Store, settings: Settings, base: Base): void {
  const terms = usualTerms(settings, base);
  store.write(() => {
    for (const item of itemsForAutopilot(store, settings)) {
      const dedupeKey = occasionOf(item) + (terms.kind === 'change' ? uncheckedMark(settings) : '');
      addCommission(store, { item: item.id, origin: 'autopilot', dedupeKey }, terms);
    }
  });
}
