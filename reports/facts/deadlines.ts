import type { FindingClass } from '../../core/records/finding.js';
import { DEFAULT_PRIORITY } from '../../core/records/item.js';
import { latestFindingNumber } from '../../store/deadlines.js';
import { findingsWithItemsOf } from '../../store/findings.js';
import type { Store } from '../../store/store.js';
import type { Span } from './span.js';

export interface DueItem {
  id: string;
  title: string;
  dueAt: number;
  card: string | null;
}

export interface DueItems {
  count: number;
  /** How many were not known at the last night's report. */
  newCount: number;
  /** The few that matter most: the new ones first, then by priority, then the nearest in date. */
  first: DueItem[];
  /** Changes only when another item joins them. */
  version: number;
}

export interface DeadlineFacts {
  overdue: DueItems;
  longOverdue: DueItems;
  dueSoon: DueItems;
}

const MAX_ITEMS = 2;

/** What the author has put off is left out. A past day has only what fell overdue in it and is still open. */
export function gatherDeadlineFacts(store: Store, span: Span): DeadlineFacts {
  const now = store.clock.now();
  const toldAt = (span.kind === 'night' && span.previous?.stagedAt) || Number.NEGATIVE_INFINITY;
  const found = findingsWithItemsOf(store, 'deadlines')
    .filter(({ finding }) => (finding.snoozedUntil ?? 0) <= now)
    .filter(
      ({ finding }) =>
        span.isCurrent || (finding.class !== 'due-soon' && finding.since > span.from && finding.since <= span.to),
    );
  const itemsOf = (name: FindingClass): DueItems => {
    const items = found
      .flatMap(({ finding: { class: actual, card, foundAt }, item }) =>
        actual === name && item?.dueAt != null ? { ...item, dueAt: item.dueAt, card, isNew: foundAt > toldAt } : [],
      )
      .sort(
        (a, b) =>
          Number(b.isNew) - Number(a.isNew) ||
          (a.priority ?? DEFAULT_PRIORITY) - (b.priority ?? DEFAULT_PRIORITY) ||
          Math.abs(a.dueAt - now) - Math.abs(b.dueAt - now),
      );
    // An overdue item keeps its finding when it is taken up or grows old, and that must not look like news.
    const classes: FindingClass[] = name === 'due-soon' ? [name] : ['overdue', 'overdue-taken-up', 'long-overdue'];
    return {
      count: items.length,
      newCount: items.filter(({ isNew }) => isNew).length,
      first: items.slice(0, MAX_ITEMS).map(({ id, title, dueAt, card }) => ({ id, title, dueAt, card })),
      version: latestFindingNumber(store, 'deadlines', classes),
    };
  };
  return { overdue: itemsOf('overdue'), longOverdue: itemsOf('long-overdue'), dueSoon: itemsOf('due-soon') };
}
