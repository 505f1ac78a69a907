import type { Config } from '../../core/config/schema.js';
import type { Card } from '../../core/records/card.js';
import type { Change, Checkback } from '../../core/records/change.js';
import type { Commission } from '../../core/records/commission.js';
import { eventsOf, type QueueKind } from '../../core/records/event.js';
import type { Notice } from '../../core/records/notice.js';
import type { ListedReport } from '../../core/records/report.js';
import type { Trial } from '../../core/records/trial.js';
import { cardRules } from '../../decisions/card-rules.js';
import type { PlanProgress } from '../../decisions/plans/progress.js';
import { waitingPullRequests } from '../../decisions/pull-requests/waiting.js';
import { rankedCards } from '../../decisions/rank.js';
import { openCards } from '../../store/cards.js';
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
import { type BacklogFacts, gatherBacklogFacts, type RankedFinding } from './backlog.js';
import { type DeadlineFacts, gatherDeadlineFacts } from './deadlines.js';
import { type DecisionFacts, gatherDecisionFacts } from './decisions.js';
import { gatherHealthFacts, type HealthFacts } from './health.js';
import { gatherJobFacts, type JobFacts } from './jobs.js';
import { gatherPlans } from './plans.js';
import { gatherProjectFacts, type ProjectFacts } from './project.js';
import { gatherPullRequestFacts, type PullRequestFacts } from './pull-requests.js';
import { gatherPushFacts, type PushFact } from './pushes.js';
import { gatherRemoteFacts, type RemoteFacts } from './remote.js';
import { gatherSeatFacts, type SeatFacts, type SeatView } from './seats.js';
import type { Span } from './span.js';
import { gatherStaleChanges, type StaleChange } from './stale-changes.js';
import { gatherAwaiting, gatherInterruptions, gatherWork, type Interruption, type Work } from './work.js';

/** The state at the time of writing. In the report of a past day, these fields are empty. */
interface CurrentState {
  /** Commissions that are queued or running. */
  unfinished: Commission[];
  /** Queued commissions that run only when a seat has spare budget. */
  spare: Commission[];
  /** Earlier work that passed and is not merged, or was never verified. */
  awaiting: Commission[];
  /** The plans that have moved in the span. */
  plans: PlanProgress[];
  /** What is wrong with Steward itself. */
  troubles: Trouble[];
  undelivered: Notice[];
  haltedAt: number | null;
  guards: GuardRecord[];
}

const NO_CURRENT_STATE: CurrentState = {
  unfinished: [],
  spare: [],
  awaiting: [],
  plans: [],
  troubles: [],
  undelivered: [],
  haltedAt: null,
  guards: [],
};

/** Everything that a night report or a day report may say. The code that writes the report reads nothing else. */
export interface Facts extends CurrentState, Pick<Span, 'events' | 'periodEvents'> {
  span: Span;
  zone: string;
  silenceAfter: number;
  now: number;
  work: Work[];
  interruptions: Interruption[];
  /** Trials that had a cell judged in the span, and did not end in the span. */
  trialsUnderWay: Trial[];
  jobs: JobFacts[];
  seats: SeatFacts;
  queue: QueueKind | null;
  backlog: BacklogFacts;
  health: HealthFacts;
  remote: RemoteFacts;
  deadlines: DeadlineFacts;
  staleChanges: StaleChange[];
  project: ProjectFacts;
  pullRequests: PullRequestFacts;
  pushes: PushFact[];
  /** The changes and the check-backs that were made in the span. */
  changes: Change[];
  checkbacks: { change: Change; checkback: Checkback }[];
  /** The reports that were taken from files in the span. */
  handedIn: ListedReport[];
  /** The cards that are open now, and were opened before the end of the span. An optional one must be new. */
  cards: Card[];
  decisions: DecisionFacts;
  /** The keys of what the last night's report told. Empty for a day. */
  told: string[];
}

export function gatherFacts(
  store: Store,
  root: string,
  config: Pick<Config, 'timezone' | 'detectors' | 'jobs'>,
  span: Span,
  found: readonly RankedFinding[],
  seats: SeatView,
): Facts {
  const { events, periodEvents, isCurrent } = span;
  const work = gatherWork(store, span);
  const opened = new Set(eventsOf(events, 'card.opened').map(({ card }) => card));
  const cards = rankedCards(store)
    .filter(({ openedAt }) => isCurrent || openedAt < span.to)
    .filter((card) => !cardRules(card).isOptional || opened.has(card.id));
  const staged = new Set(eventsOf(events, 'report.staged').map(({ report }) => report));
  return {
    span,
    events,
    periodEvents,
    work,
    cards,
    ...(isCurrent ? gatherCurrentState(store, work, events) : NO_CURRENT_STATE),
    zone: config.timezone,
    silenceAfter: config.detectors.silenceAfter,
    now: store.clock.now(),
    interruptions: gatherInterruptions(store, events),
    trialsUnderWay: trialsUnderWay(store, events),
    jobs: gatherJobFacts(store, config, span),
    seats: gatherSeatFacts(store, isCurrent ? seats : { usages: [], waits: () => null }, events),
    queue: lastEvent(store, 'queue.opened')?.queue ?? null,
    backlog: gatherBacklogFacts(store, span, found, config.timezone),
    health: gatherHealthFacts(store, span),
    remote: gatherRemoteFacts(store, span),
    deadlines: gatherDeadlineFacts(store, span),
    staleChanges: gatherStaleChanges(store, span),
    project: gatherProjectFacts(store, span),
    pullRequests: gatherPullRequestFacts(store, span),
    pushes: gatherPushFacts(store, span),
    changes: eventsOf(events, 'change.recorded').map(({ change }) => getChange(store, change)),
    checkbacks: eventsOf(events, 'change.checked').flatMap(({ change: id, days }) => {
      const change = getChange(store, id);
      return change.checkbacks.filter((made) => made.days === days).map((checkback) => ({ change, checkback }));
    }),
    handedIn: listReports(store).filter(({ id, file }) => file !== null && staged.has(id)),
    told: (span.kind === 'night' && lastEvent(store, 'news.told')?.keys) || [],
    decisions: gatherDecisionFacts(store, root, span, cards),
  };
}

function gatherCurrentState(store: Store, work: readonly Work[], events: Span['events']): CurrentState {
  // Work that a card or a pull request holds up waits for that, and not for a night.
  const held = [
    ...openCards(store).flatMap((card) => cardRules(card).holdsUp),
    ...waitingPullRequests(store).flatMap(({ holdsUp }) => holdsUp),
  ];
  return {
    unfinished: commissionsIn(store, ['queued', 'running']).filter(({ id, spare }) => !spare && !held.includes(id)),
    spare: commissionsIn(store, ['queued']).filter(({ spare }) => spare),
    awaiting: gatherAwaiting(store, work),
    plans: gatherPlans(store, events),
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
