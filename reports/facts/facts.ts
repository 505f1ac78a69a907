import type { Config } from '../../core/config/schema.js';
import type { Card } from '../../core/records/card.js';
import type { Change, Checkback } from '../../core/records/change.js';
import type { Commission } from '../../core/records/commission.js';
import { eventsOf, type QueueKind } from '../../core/records/event.js';
import type { Notice } from '../../core/records/notice.js';
import type { ListedReport } from '../../core/records/report.js';
import type { Trial } from '../../core/records/trial.js';
import { rankedCards } from '../../decisions/rank.js';
import { getChange } from '../../store/changes.js';
import { commissionsIn } from '../../store/commissions.js';
import { lastEvent } from '../../store/events.js';
import type { GuardRecord } from '../../store/guards.js';
import { guardRecords } from '../../store/guards.js';
import { haltedAt } from '../../store/halt.js';
import { pendingNotices } from '../../store/notices.js';
import { listReports } from '../../store/reports.js';
import type { Store } from '../../store/store.js';
import { trialOfCell } from '../../store/trials.js';
import { listTroubles, type Trouble } from '../../store/troubles.js';
import { type BacklogFacts, type Found, gatherBacklogFacts } from './backlog.js';
import { type DecisionFacts, gatherDecisionFacts } from './decisions.js';
import { gatherJobFacts, type JobFacts } from './jobs.js';
import { gatherSeatFacts, type SeatFacts, type SeatView } from './seats.js';
import type { Span } from './span.js';
import { gatherAwaiting, gatherMishaps, gatherWork, type Mishap, type Work } from './work.js';

/** How things stand at the time of writing. The report of a past day has none of it. */
interface Present {
  /** Commissions that have yet to run, or to finish. */
  unfinished: Commission[];
  spare: Commission[];
  awaiting: Commission[];
  /** What is wrong with Steward itself. */
  troubles: Trouble[];
  undelivered: Notice[];
  haltedAt: number | null;
  guards: GuardRecord[];
}

const NOT_PRESENT: Present = {
  unfinished: [],
  spare: [],
  awaiting: [],
  troubles: [],
  undelivered: [],
  haltedAt: null,
  guards: [],
};

/** All that a night's or a day's report may say. Its wording reads nothing else. */
export interface Facts extends Present, Pick<Span, 'events' | 'own'> {
  span: Span;
  zone: string;
  silenceAfter: number;
  now: number;
  work: Work[];
  mishaps: Mishap[];
  /** Those that had a cell judged in the span, and did not end in it. */
  trialsUnderWay: Trial[];
  jobs: JobFacts[];
  seats: SeatFacts;
  queue: QueueKind | null;
  backlog: BacklogFacts;
  /** The changes that were made in the span, and the check-backs that were. */
  changes: Change[];
  checkbacks: { change: Change; checkback: Checkback }[];
  /** The reports that were taken from files in the span. */
  handedIn: ListedReport[];
  /** Those that are open now, and were asked by the end of the span. */
  cards: Card[];
  decisions: DecisionFacts;
}

export function gatherFacts(
  store: Store,
  root: string,
  config: Pick<Config, 'timezone' | 'detectors' | 'jobs'>,
  span: Span,
  found: readonly Found[],
  seats: SeatView,
): Facts {
  const { events, own, isCurrent } = span;
  const work = gatherWork(store, span);
  const cards = rankedCards(store).filter(({ openedAt }) => isCurrent || openedAt < span.to);
  const staged = new Set(eventsOf(events, 'report.staged').map(({ report }) => report));
  return {
    span,
    events,
    own,
    work,
    cards,
    ...(isCurrent ? present(store, work) : NOT_PRESENT),
    zone: config.timezone,
    silenceAfter: config.detectors.silenceAfter,
    now: store.clock.now(),
    mishaps: gatherMishaps(store, events),
    trialsUnderWay: trialsUnderWay(store, events),
    jobs: gatherJobFacts(store, config, span),
    seats: gatherSeatFacts(store, isCurrent ? seats : { standings: [], waits: () => null }, events),
    queue: lastEvent(store, 'queue.opened')?.queue ?? null,
    backlog: gatherBacklogFacts(store, span, found, config.timezone),
    changes: eventsOf(events, 'change.recorded').map(({ change }) => getChange(store, change)),
    checkbacks: eventsOf(events, 'change.checked').flatMap(({ change: id, days }) => {
      const change = getChange(store, id);
      return change.checkbacks.filter((made) => made.days === days).map((checkback) => ({ change, checkback }));
    }),
    handedIn: listReports(store).filter(({ id, file }) => file !== null && staged.has(id)),
    decisions: gatherDecisionFacts(store, root, span, cards),
  };
}

function present(store: Store, work: readonly Work[]): Present {
  return {
    unfinished: commissionsIn(store, ['queued', 'running']).filter(({ spare }) => !spare),
    spare: commissionsIn(store, ['queued']).filter(({ spare }) => spare),
    awaiting: gatherAwaiting(store, work),
    troubles: listTroubles(store),
    undelivered: pendingNotices(store).filter(({ fault }) => fault !== null),
    haltedAt: haltedAt(store),
    guards: guardRecords(store),
  };
}

function trialsUnderWay(store: Store, events: Span['events']): Trial[] {
  const ended = eventsOf(events, 'trial.ended').map(({ trial }) => trial);
  const trials = eventsOf(events, 'attempt.judged').flatMap(
    ({ attempt }) => trialOfCell(store, attempt.replace(/\.\d+$/, '')) ?? [],
  );
  return [...new Map(trials.map((trial) => [trial.id, trial])).values()].filter(({ id }) => !ended.includes(id));
}
