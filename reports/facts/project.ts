import type { ArrivedCommit } from '../../core/records/arrival.js';
import { type Event, eventsOf } from '../../core/records/event.js';
import { type Finding, isAtRisk } from '../../core/records/finding.js';
import { DEFAULT_PRIORITY, type Item } from '../../core/records/item.js';
import { DAY } from '../../core/time/duration.js';
import { commissionsOf } from '../../store/commissions.js';
import { eventsSince } from '../../store/events.js';
import { openFindings } from '../../store/findings.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import type { Span } from './span.js';

export interface Arrivals {
  branch: string;
  /** Newest first. */
  commits: ArrivedCommit[];
  unread: number;
  /** Only their ids and types are used, for links. */
  events: Event[];
}

export interface MovedItems {
  count: number;
  /** The few with the highest priority. */
  first: Pick<Item, 'id' | 'title'>[];
}

/** What happened in the project, apart from Steward's own work. */
export interface ProjectFacts {
  arrivals: Arrivals | null;
  opened: MovedItems;
  closed: MovedItems;
  /** The author's work that was found to be at risk in the span, the latest work first. */
  atRisk: Finding[];
}

/** After a bulk edit, reading every item only to name two would be slow. */
const MAX_ITEMS_COMPARED = 200;

export function gatherProjectFacts(store: Store, span: Span): ProjectFacts {
  const { events } = span;
  const found = eventsOf(events, 'items.found');
  const lastMoves = new Map(eventsOf(events, 'item.moved').map((move) => [move.item, move]));
  // What a ruling, a verdict or a merge closed is told with that.
  const closed = [...lastMoves.values()]
    .filter(({ to, by }) => to === 'done' && (by === 'source' || by === 'author'))
    .map(({ item }) => item);
  const addedByHand = eventsOf(events, 'item.added')
    .map(({ item }) => item)
    .filter((item) => commissionsOf(store, item).length === 0);
  const opened = [...found.flatMap((event) => event.opened), ...addedByHand].filter((item) => !lastMoves.has(item));
  const isInSpan = (at: number): boolean =>
    span.kind === 'night' ? at > (span.previous?.stagedAt ?? 0) : at >= span.from && at < span.to;
  return {
    arrivals: gatherArrivals(store, span),
    opened: movedItems(store, opened),
    closed: movedItems(store, [...new Set([...found.flatMap((event) => event.closed), ...closed])]),
    atRisk: openFindings(store, 'leftovers')
      .filter((finding) => isAtRisk(finding) && finding.state !== 'snoozed' && isInSpan(finding.foundAt))
      .sort((a, b) => b.since - a.since),
  };
}

/** A day's commits are often read after it has ended, so they are chosen by when they arrived. */
function gatherArrivals(store: Store, span: Span): Arrivals | null {
  const isNight = span.kind === 'night';
  const reads = isNight ? eventsOf(span.events, 'commits.arrived') : eventsSince(store, 'commits.arrived', span.from);
  const parts = reads.toReversed().flatMap((read) => {
    const isTold = ({ at }: ArrivedCommit): boolean =>
      isNight ? !read.isFirst || at > read.at - DAY : at >= span.from && (at < span.to || span.isCurrent);
    const commits = read.commits.filter(isTold);
    // The commits that were not read are older than all of those that were.
    const unread = commits.at(-1) === read.commits.at(-1) ? read.unread : 0;
    return commits.length > 0 ? { read, commits, unread } : [];
  });
  const [latest] = parts;
  if (!latest) return null;
  return {
    branch: latest.read.branch,
    commits: parts.flatMap(({ commits }) => commits),
    unread: parts.reduce((sum, { unread }) => sum + unread, 0),
    events: parts.map(({ read }) => ({ ...read, commits: [] })),
  };
}

function movedItems(store: Store, ids: readonly string[]): MovedItems {
  const first = ids
    .slice(0, MAX_ITEMS_COMPARED)
    .map((id) => getItem(store, id))
    .sort((a, b) => (a.priority ?? DEFAULT_PRIORITY) - (b.priority ?? DEFAULT_PRIORITY))
    .slice(0, 2);
  return { count: ids.length, first: first.map(({ id, title }) => ({ id, title })) };
}
