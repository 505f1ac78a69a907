import type { Config } from '../../core/config/schema.js';
import { type Commission, DEFAULT_BRIEF, PENDING_STATES, type Terms } from '../../core/records/commission.js';
import type { Item } from '../../core/records/item.js';
import { withoutTag } from '../../core/text/subject.js';
import { awaitsMerge } from '../../decisions/awaiting-merge.js';
import { dedupeKeyOf } from '../../registry/item-key.js';
import { commissionFor, commissionsOf } from '../../store/commissions.js';
import { unknownStatusOf } from '../../store/item-details.js';
import { blockersOf, listItems } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import { addCommission, resolveChecks, termsFor } from '../dispatch/add-commission.js';
import type { Base } from '../dispatch/base.js';

type Settings = Pick<Config, 'autopilot' | 'checks' | 'seats'>;

/** A change with no check can never pass. This suffix lets its item be commissioned once more when a check exists. */
function uncheckedSuffix({ checks }: Pick<Settings, 'checks'>): string {
  return Object.keys(checks).length > 0 ? '' : '/unchecked';
}

/** The labelled items that have not been commissioned with their current text. */
export function itemsForAutopilot(store: Store, { autopilot, seats, checks }: Settings): Item[] {
  if (Object.keys(seats).length === 0) return [];
  const tag = `#${autopilot.label.replace(/^#/, '')}`.toLowerCase();
  const isLabelled = ({ labels, title }: Item): boolean => {
    const words = [...labels.map((label) => `#${label}`), ...title.split(/[\s,;()]+|[.!?]$/)];
    return words.some((word) => word.toLowerCase() === tag);
  };
  const isPending = (commission: Commission): boolean => {
    const { state, origin } = commission;
    return (
      PENDING_STATES.includes(state) ||
      (origin !== 'autopilot' && (state === 'passed' || awaitsMerge(store, commission)))
    );
  };
  const wasCommissioned = (item: Item): boolean =>
    ['', uncheckedSuffix({ checks })].some((suffix) => commissionFor(store, dedupeKeyOf(item) + suffix));
  return listItems(store, 'open').filter((item) => {
    if (!isLabelled(item)) return false;
    // An agent must not be able to commission work by adding an item with the tag.
    if (item.datedBy === 'agent') return false;
    if (item.vanishedAt !== null || blockersOf(store, item).length > 0) return false;
    // The status may mean that the work is done. The source's warning tells the author.
    if (unknownStatusOf(store, item) !== null) return false;
    return !wasCommissioned(item) && !commissionsOf(store, item.id).some(isPending);
  });
}

/** The default terms for work on an item. */
export function defaultItemTerms({ autopilot, checks }: Settings, base: Base): Terms {
  const terms = termsFor(DEFAULT_BRIEF, base);
  return {
    ...terms,
    proof: autopilot.proof,
    cap: autopilot.cap ?? null,
    timeoutMs: autopilot.timeout,
    checks: resolveChecks(autopilot.checks ?? (terms.kind === 'change' ? Object.keys(checks) : []), checks),
  };
}

export function runAutopilot(store: Store, settings: Settings, base: Base): void {
  const terms = defaultItemTerms(settings, base);
  store.write(() => {
    for (const item of itemsForAutopilot(store, settings)) {
      const dedupeKey = dedupeKeyOf(item) + (terms.kind === 'change' ? uncheckedSuffix(settings) : '');
      const title = withoutTag(item.title, settings.autopilot.label);
      addCommission(store, { item: item.id, title, origin: 'autopilot', dedupeKey }, terms);
    }
  });
}
