import { localDay } from '../core/calendar.js';
import type { Config } from '../core/config/schema.js';
import { DAY } from '../core/duration.js';
import { type CommissionAttempt, isForCommission } from '../core/records/attempt.js';
import type { Card } from '../core/records/card.js';
import type { Change, Checkback } from '../core/records/change.js';
import type { Commission } from '../core/records/commission.js';
import { type Event, type EventOf, eventsOf, type QueueKind } from '../core/records/event.js';
import type { DetectorRun, Finding } from '../core/records/finding.js';
import { isJobTrouble } from '../core/records/finding.js';
import type { Item, ItemState } from '../core/records/item.js';
import type { Notice } from '../core/records/notice.js';
import type { Verdict } from '../core/records/verdict.js';
import { rankedCards } from '../decisions/rank.js';
import { attemptsOf, getAttempt } from '../store/attempts.js';
import { getChange } from '../store/changes.js';
import { commissionsIn, getCommission } from '../store/commissions.js';
import { detectorRunsSince, eventsAfter, lastDetectorRun, lastEvent } from '../store/events.js';
import type { ItemBrief } from '../store/findings.js';
import { haltedAt } from '../store/halt.js';
import { countItems, getItem, listItems } from '../store/items.js';
import { pendingNotices } from '../store/notices.js';
import { latestReport } from '../store/reports.js';
import { signalsOf } from '../store/signals.js';
import type { Store } from '../store/store.js';
import { listTroubles, type Trouble } from '../store/troubles.js';
import { type DecisionFacts, gatherDecisionFacts } from './decision-facts.js';
import { type Diagnosis, diagnosisOf } from './diagnosis-facts.js';
import { gatherJobFacts, type JobFacts } from './job-facts.js';
import { gatherSeatFacts, type SeatFacts, type SeatView } from './seat-facts.js';

/** A finding, as the drain ranked it. */
export interface Found<About = ItemBrief | null> {
  finding: Finding;
  item: About;
  ageMs: number;
  why(): string;
}

export type Quiet = Found<ItemBrief>;

export interface Work {
  commission: Commission;
  attempt: CommissionAttempt;
  verdict: Verdict;
  /** Every attempt at it, this one among them. */
  attempts: CommissionAttempt[];
  diagnosis: Diagnosis | null;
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
  /** Work from earlier nights that passed and is not merged, or was never verified. */
  awaiting: Commission[];
  jobs: JobFacts[];
  seats: SeatFacts;
  /** What is wrong with Steward itself at this moment. */
  troubles: Trouble[];
  undelivered: Notice[];
  haltedAt: number | null;
  queue: QueueKind | null;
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
  /** What the other detectors have found and the author has not set aside, less what has its own place in the report. */
  faults: Found[];
  /** The check-backs that were made since the last report. */
  checkbacks: { change: Change; checkback: Checkback }[];
  /** How many items were quiet at the last sweep of each of the last seven days that had one, oldest first. */
  trend: number[];
  cards: Card[];
  decisions: DecisionFacts;
}

export function gatherFacts(
  store: Store,
  root: string,
  config: Pick<Config, 'timezone' | 'detectors' | 'jobs'>,
  found: Found[],
  seats: SeatView,
): NightFacts {
  const quiet = found.filter((one): one is Quiet => one.finding.detector === 'silence');
  const previous = latestReport(store);
  const events = eventsAfter(store, previous?.throughEvent ?? 0);
  const began = eventsOf(events, 'night.started').at(-1);
  if (!began) throw new Error('there is no night to report on');
  const tonight = events.filter(({ id }) => id >= began.id);
  const [open, cards] = [listItems(store, 'open'), rankedCards(store)];
  const sweeps = detectorRunsSince(store, 'silence', store.clock.now() - 14 * DAY);
  const work = eventsOf(events, 'attempt.judged').flatMap((event) => {
    const attempt = getAttempt(store, event.attempt);
    if (!isForCommission(attempt) || !attempt.verdict) return [];
    const commission = getCommission(store, attempt.order.commission);
    const attempts = attemptsOf(store, commission.id);
    // A verdict that a retry or a repair is overtaking no longer says how the work stands.
    const overtaken =
      attempts.at(-1)?.id !== attempt.id || ![attempt.verdict.result, 'merged'].includes(commission.state);
    if (overtaken || commission.origin === 'diagnosis') return [];
    return [{ commission, attempt, verdict: attempt.verdict, attempts, diagnosis: diagnosisOf(store, attempt) }];
  });

  return {
    zone: config.timezone,
    silenceAfter: config.detectors.silenceAfter,
    began,
    now: store.clock.now(),
    events,
    tonight,
    work,
    mishaps: events
      .flatMap((event): Mishap[] => {
        if (event.type === 'commission.cancelled')
          return [{ commission: getCommission(store, event.commission), cause: event.cause }];
        if (event.type !== 'attempt.lost' && event.type !== 'attempt.stopped') return [];
        const { order } = getAttempt(store, event.attempt);
        if (order.for !== 'commission') return [];
        // An attempt that was stopped because its commission was cancelled is told once, as the cancellation.
        const told = eventsOf(events, 'commission.cancelled').some(
          ({ commission, cause }) => commission === order.commission && cause === event.cause,
        );
        return told ? [] : [{ commission: getCommission(store, order.commission), cause: event.cause }];
      })
      .filter(({ commission }) => commission.origin !== 'diagnosis'),
    unfinished: commissionsIn(store, ['queued', 'running']),
    awaiting: commissionsIn(store, ['passed', 'unverified']).filter(
      (commission) => isAwaiting(store, commission) && !work.some((told) => told.commission.id === commission.id),
    ),
    jobs: gatherJobFacts(store, config, events),
    seats: gatherSeatFacts(store, seats, events),
    troubles: listTroubles(store),
    undelivered: pendingNotices(store).filter(({ fault }) => fault !== null),
    haltedAt: haltedAt(store),
    queue: lastEvent(store, 'queue.opened')?.queue ?? null,
    items: countItems(store),
    undated: open.filter(({ datedBy, lastSignalAt }) => datedBy === 'first-seen' && lastSignalAt === null).length,
    vanished: open.filter(({ vanishedAt }) => vanishedAt !== null),
    silence: eventsOf(tonight, 'detector.ran').findLast(({ name }) => name === 'silence') ?? null,
    silenceBefore: previous && lastDetectorRun(store, 'silence', previous.throughEvent),
    quiet,
    newlyQuiet: previous ? quiet.filter(({ finding }) => finding.foundAt > previous.stagedAt) : [],
    faults: found.filter(
      ({ finding }) =>
        finding.detector !== 'silence' &&
        finding.state !== 'snoozed' &&
        !isJobTrouble(finding) &&
        finding.class !== 'vanished',
    ),
    checkbacks: eventsOf(events, 'change.checked').flatMap(({ change: id, days }) => {
      const change = getChange(store, id);
      return change.checkbacks.filter((made) => made.days === days).map((checkback) => ({ change, checkback }));
    }),
    trend: [
      ...new Map(
        sweeps.flatMap((run) =>
          run.result === 'ok' && run.examined > 0 ? [[localDay(run.at, config.timezone), run.found] as const] : [],
        ),
      ).values(),
    ].slice(-7),
    cards,
    decisions: gatherDecisionFacts(store, root, events, cards),
  };
}

/** The author's next move on an item, a merge among them, is a signal that comes after its verdict. */
function isAwaiting(store: Store, { id, item, state, terms }: Commission): boolean {
  if ((state === 'passed' && terms.kind !== 'change') || getItem(store, item).state !== 'open') return false;
  const signals = signalsOf(store, item);
  return signals[0]?.text === `${id}: ${state}` && !signals.some(({ closes }) => closes);
}

/** In the order that the author commissioned it, whichever finished first. */
export function workThat(facts: NightFacts, result: Verdict['result']): Work[] {
  return facts.work
    .filter(({ verdict }) => verdict.result === result)
    .sort((a, b) => a.commission.id.localeCompare(b.commission.id, 'en', { numeric: true }));
}
