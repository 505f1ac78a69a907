import { type EventOf, eventsOf } from '../../core/records/event.js';
import { type Backlog, type Finding, isAtRisk, isJobTrouble } from '../../core/records/finding.js';
import type { Item } from '../../core/records/item.js';
import { localDay } from '../../core/time/calendar.js';
import { DAY } from '../../core/time/duration.js';
import { countBacklog, countQuietSince } from '../../store/backlog.js';
import { detectorRunsSince, lastDetectorRun } from '../../store/events.js';
import { findingsNamed, type ItemSummary } from '../../store/findings.js';
import { vanishedItems } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import type { Span } from './span.js';

/** A finding, as the drain ranked it. */
export interface RankedFinding {
  finding: Finding;
  item: ItemSummary | null;
  why(): string;
}

/** What the sweeps found. */
export interface BacklogFacts {
  /** Null for a past day on which nothing was counted. */
  counts: Backlog | null;
  /** The span's last run of the silence detector, and the last one before the span. */
  silence: EventOf<'detector.ran'> | null;
  silenceBefore: EventOf<'detector.ran'> | null;
  /** The number of quiet items at each day's last sweep, for the last seven days that had a sweep, oldest first. */
  trend: number[];
  /** How many items have gone quiet since the last night report. */
  newlyQuiet: number;
  /** The most urgent quiet item. Newly quiet items are preferred. */
  first: { item: ItemSummary; why: string; isNew: boolean } | null;
  /** Open items that are no longer in their source. */
  vanished: Item[];
  /** The other detectors' findings, except those that are snoozed or that appear elsewhere in the report. */
  faults: Finding[];
}

/** `found` holds the most urgent of the findings that are open now. */
export function gatherBacklogFacts(
  store: Store,
  span: Span,
  found: readonly RankedFinding[],
  zone: string,
): BacklogFacts {
  const { periodEvents, events, from, to, isCurrent } = span;
  const isWithin = (at: number): boolean => isCurrent || (at >= from && at < to);
  const since = (span.kind === 'night' && span.previous?.stagedAt) || Number.MAX_SAFE_INTEGER;
  const quiet = found.filter(({ finding }) => isCurrent && finding.detector === 'silence');
  const first = quiet.find(({ finding }) => finding.foundAt > since) ?? quiet[0];
  const daily = detectorRunsSince(store, 'silence', to - 14 * DAY).flatMap((run) =>
    run.result === 'ok' && run.examined > 0 && run.at <= to ? [[localDay(run.at, zone), run.found] as const] : [],
  );
  const isQuiet = (item: string): boolean => findingsNamed(store, item).some(({ detector }) => detector === 'silence');

  return {
    counts: eventsOf(periodEvents, 'backlog.counted').at(-1) ?? (isCurrent ? countBacklog(store) : null),
    silence: eventsOf(periodEvents, 'detector.ran').findLast(({ name }) => name === 'silence') ?? null,
    silenceBefore: lastDetectorRun(store, 'silence', (events[0]?.id ?? 1) - 1),
    trend: [...new Map(daily).values()].slice(-7),
    newlyQuiet: countQuietSince(store, since),
    first: first?.item ? { item: first.item, why: first.why(), isNew: first.finding.foundAt > since } : null,
    vanished: vanishedItems(store).filter(({ vanishedAt }) => isWithin(vanishedAt ?? 0)),
    faults: found
      .map(({ finding }) => finding)
      .filter(({ detector, state, foundAt }) => detector !== 'silence' && state !== 'snoozed' && isWithin(foundAt))
      .filter((finding) => finding.detector !== 'health')
      .filter((finding) => !isJobTrouble(finding) && finding.class !== 'vanished')
      .filter((finding) => finding.detector !== 'deadlines' && !isAtRisk(finding))
      .filter(({ item }) => item === null || !isQuiet(item)),
  };
}
