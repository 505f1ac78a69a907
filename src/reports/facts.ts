import type { Config } from '../core/config/schema.js';
import type { Attempt } from '../core/records/attempt.js';
import type { Card } from '../core/records/card.js';
import type { Commission } from '../core/records/commission.js';
import { type Event, type EventOf, eventsOf } from '../core/records/event.js';
import type { DetectorRun, Finding } from '../core/records/finding.js';
import type { Item, ItemState } from '../core/records/item.js';
import type { Verdict } from '../core/records/verdict.js';
import { getAttempt } from '../store/attempts.js';
import { openCards } from '../store/cards.js';
import { commissionsIn, getCommission } from '../store/commissions.js';
import { eventsAfter, lastEvent } from '../store/events.js';
import { countItems, listItems } from '../store/items.js';
import { latestReport } from '../store/reports.js';
import type { Store } from '../store/store.js';

/** A quiet item, as the drain ranked it. */
export interface Quiet {
  finding: Finding;
  item: Item;
  ageMs: number;
  why: string;
}

export interface Work {
  commission: Commission;
  attempt: Attempt;
  verdict: Verdict;
}

/** An attempt that ended with no verdict, or a commission that never ran. */
export interface Mishap {
  commission: Commission;
  cause: string;
}

/** All that a night report may say. Its wording reads nothing else. */
export interface NightFacts {
  zone: string;
  silenceAfter: number;
  began: EventOf<'night.started'>;
  now: number;
  /** Everything since the last report, and the part of it that is this night's. */
  events: Event[];
  tonight: Event[];
  work: Work[];
  mishaps: Mishap[];
  /** Commissions that have yet to run, or to finish. */
  unfinished: Commission[];
  items: Record<ItemState, number>;
  /** Open items with no date of their own and no signal. */
  undated: number;
  /** Open items that are no longer in their source. */
  vanished: Item[];
  /** Tonight's run of the silence detector, and the one that the last report told of. */
  silence: DetectorRun | null;
  silenceBefore: DetectorRun | null;
  /** The most pressing first. */
  quiet: Quiet[];
  newlyQuiet: Quiet[];
  cards: Card[];
}

export function gatherFacts(store: Store, config: Pick<Config, 'timezone' | 'detectors'>, quiet: Quiet[]): NightFacts {
  const previous = latestReport(store);
  const events = eventsAfter(store, previous?.throughEvent ?? 0);
  const began = eventsOf(events, 'night.started').at(-1);
  if (!began) throw new Error('there is no night to report on');
  const tonight = events.filter(({ id }) => id >= began.id);
  const open = listItems(store, 'open');

  return {
    zone: config.timezone,
    silenceAfter: config.detectors.silenceAfter,
    began,
    now: store.clock.now(),
    events,
    tonight,
    work: eventsOf(events, 'attempt.judged').flatMap((event) => {
      const attempt = getAttempt(store, event.attempt);
      const { verdict } = attempt;
      return verdict ? [{ commission: getCommission(store, attempt.commission), attempt, verdict }] : [];
    }),
    mishaps: events.flatMap((event): Mishap[] => {
      if (event.type === 'commission.cancelled') {
        return [{ commission: getCommission(store, event.commission), cause: event.cause }];
      }
      if (event.type !== 'attempt.lost' && event.type !== 'attempt.stopped') return [];
      return [{ commission: getCommission(store, getAttempt(store, event.attempt).commission), cause: event.cause }];
    }),
    unfinished: commissionsIn(store, ['queued', 'running']),
    items: countItems(store),
    undated: open.filter(({ datedBy, lastSignalAt }) => datedBy === 'first-seen' && lastSignalAt === null).length,
    vanished: open.filter(({ vanishedAt }) => vanishedAt !== null),
    silence: eventsOf(tonight, 'detector.ran').at(-1) ?? null,
    silenceBefore: previous && lastEvent(store, 'detector.ran', previous.throughEvent),
    quiet,
    newlyQuiet: previous ? quiet.filter(({ finding }) => finding.foundAt > previous.stagedAt) : [],
    cards: openCards(store),
  };
}

/** In the order that the author commissioned it, whichever finished first. */
export function workThat(facts: NightFacts, result: Verdict['result']): Work[] {
  return facts.work
    .filter(({ verdict }) => verdict.result === result)
    .sort((a, b) => a.commission.id.localeCompare(b.commission.id, 'en', { numeric: true }));
}
