import { Bell } from '../../core/bell.js';
import type { Config } from '../../core/config/schema.js';
import { codeOf, isDiskFull, messageOf } from '../../core/errors.js';
import { MINUTE, SECOND } from '../../core/time/duration.js';
import type { Workspace } from '../../core/workspace.js';
import type { Reply, Request } from '../../jobs/queue/protocol.js';
import type { HolderEnd } from '../../jobs/queue/queue.js';
import { Scheduler } from '../../jobs/scheduler.js';
import { attemptsIn } from '../../store/attempts.js';
import { allEvents, lastEventId } from '../../store/events.js';
import { countOpenFindings } from '../../store/findings.js';
import { mergesInHand } from '../../store/merges.js';
import { setTrouble } from '../../store/troubles.js';
import { refreshOffers } from '../actions/refresh-offers.js';
import { reapActions } from '../actions/run.js';
import { seatsFor } from '../budget/admission.js';
import { PaceGuard } from '../budget/pace.js';
import { endCommissionedSlots } from '../dispatch/brief-jobs.js';
import { dispatchCommissions, readyCommissions } from '../dispatch/commissions.js';
import { holdStranded } from '../dispatch/dependencies.js';
import type { DispatchScope } from '../dispatch/scope.js';
import { dispatchSlots } from '../dispatch/slots.js';
import { Succession } from '../handoff/succession.js';
import { carryOutMerges } from '../merge/merge.js';
import { type Judged, judgeFinished } from '../outcomes/judge.js';
import { Heartbeats, reapDeadWorkers } from '../outcomes/recovery.js';
import { watchJobs } from '../outcomes/watch-jobs.js';
import { choicesOf } from '../trials/record.js';
import { answerLibraryRequest } from './archive-requests.js';
import { BackgroundTask } from './background-task.js';
import type { HeldLease } from './lease.js';
import { RemoteWorkers } from './remote-workers.js';
import { hasCardsForStandIn, standIn } from './stand-in.js';
import { answerBaseRequest, answerRequest } from './worker-requests.js';

/** How soon an order that nobody has claimed is sent again. The queue may have lost it, and will not say so. */
const RESEND_AFTER = 2 * SECOND;

/** The longest that a dead worker, an edited configuration or the machine's waking goes unnoticed. */
export const IDLE_PASS_EVERY: number = 2 * SECOND;

export type Duty = () => unknown;

/** The holder's round of duties. Every step can be repeated, so a crash between any two loses nothing. */
export class Pass {
  /** Rung when there is something that the next pass should act on. */
  readonly bell = new Bell();
  /** Why the last pass could not do all its duties. */
  fault: string | null = null;
  /** The error by which the last pass found the disk full. While it is, even work that is running cannot end. */
  diskFull: unknown = null;
  /** Why a worker has had no reply since the last pass. */
  private unanswered: unknown = null;
  readonly succession: Succession;
  private readonly merging = new BackgroundTask(() => this.bell.ring());
  private readonly standingIn = new BackgroundTask(() => this.bell.ring());
  private offered: { moment: number; config: Config } | null = null;
  private readonly heartbeats: Heartbeats;
  private readonly crew: RemoteWorkers;
  private readonly pace: PaceGuard;
  private readonly scheduler: Scheduler;
  private sentAt = new Map<string, number>();
  private jobsWatched: { minute: number; event: number } | null = null;
  private untaken: { work: string | undefined; since: number } | null = null;

  constructor(
    private readonly lease: HeldLease,
    private readonly workspace: Workspace,
    private readonly queue: HolderEnd,
  ) {
    this.heartbeats = new Heartbeats(lease.store.clock);
    this.succession = new Succession(lease, () => this.bell.ring());
    this.crew = new RemoteWorkers(lease.store);
    this.pace = new PaceGuard(lease.store);
    this.scheduler = new Scheduler(lease.store);
    queue.serve((request) => {
      try {
        return this.answer(request);
      } catch (error) {
        this.unanswered = error;
        throw error;
      }
    });
  }

  /** It rejects only when the lease is lost. A duty that fails does not stop the others, `further` ones among them. */
  async run(
    config: Config,
    { schedules, commissions }: DispatchScope,
    further: readonly Duty[] = [],
  ): Promise<Judged[]> {
    const { lease, workspace } = this;
    const { store } = lease;
    const judged: Judged[] = [];
    const errors: unknown[] = this.unanswered ? [this.unanswered] : [];
    const fault = (): string | null => (errors.length > 0 ? messageOf(errors[0]) : null);
    this.unanswered = null;
    const needsLeaseSeat = (scope: DispatchScope['commissions']): boolean =>
      readyCommissions(store, config, scope).some(
        ({ terms, spare }) =>
          terms.brief !== null && !spare && choicesOf(terms).some((choice) => seatsFor(config, choice) === null),
      );
    const duties: Duty[] = [
      () => lease.keep(),
      () => reapDeadWorkers(store, this.heartbeats),
      async () => judged.push(...(await judgeFinished(store, workspace, config))),
      () =>
        mergesInHand(store).length > 0 &&
        this.merging.start((signal) => carryOutMerges(store, workspace, config, signal)),
      () => schedules === 'fire' && this.scheduler.fire(config),
      () => endCommissionedSlots(store),
      () => dispatchSlots(lease, workspace.root, config, schedules !== 'none'),
      () => this.pace.look(config),
      () => this.succession.run(config, commissions, needsLeaseSeat),
      () => dispatchCommissions(lease, workspace, config, commissions, config.concurrency + this.crew.room),
      () => this.send(),
      () => this.watchWorkers(config, commissions),
      () => holdStranded(store),
      () => this.watchJobs(config),
      () => this.offer(config),
      () => hasCardsForStandIn(store, config) && this.standingIn.start((signal) => standIn(store, config, signal)),
      ...further,
      () => setTrouble(store, 'pass', fault()),
    ];
    for (const duty of duties) {
      try {
        await duty();
      } catch (error) {
        if (codeOf(error) === 'lease-lost') throw error;
        errors.push(error);
      }
    }
    this.fault = fault();
    this.diskFull = errors.find(isDiskFull) ?? null;
    return judged;
  }

  /** A merge or the stand-in is at work. */
  get isOccupied(): boolean {
    return this.merging.busy || this.standingIn.busy;
  }

  async close(): Promise<void> {
    await Promise.all([this.succession.close(), this.merging.close(), this.standingIn.close()]);
  }

  /** Waits for the bell, the next slot, or the time for another look. */
  rest(busy: boolean): Promise<void> {
    return this.bell.wait(Math.min(busy ? SECOND : IDLE_PASS_EVERY, this.scheduler.untilNext));
  }

  private answer(request: Request): Reply | Promise<Reply> {
    const { store } = this.lease;
    if (request.type === 'base') return answerBaseRequest(store, this.workspace, request);
    if (request.type === 'shelve' || request.type === 'recall' || request.type === 'open')
      return answerLibraryRequest(store, request);
    if (request.type === 'offer') {
      this.crew.note(request.process, request.room);
      return 'accepted';
    }
    const reply = answerRequest(store, this.workspace, request);
    if (reply === 'accepted') this.heartbeats.note(request.attempt);
    if (request.type !== 'heartbeat') this.bell.ring();
    return reply;
  }

  private async send(): Promise<void> {
    const { store } = this.lease;
    const before = this.sentAt;
    this.sentAt = new Map();
    for (const { id, order } of attemptsIn(store, 'queued')) {
      const last = before.get(id) ?? Number.NEGATIVE_INFINITY;
      const due = store.clock.uptime() - last >= RESEND_AFTER;
      this.sentAt.set(id, due ? store.clock.uptime() : last);
      if (due) await this.queue.send(order);
    }
  }

  private offer(config: Config): void {
    const { store } = this.lease;
    reapActions(store);
    if (lastEventId(store) === this.offered?.moment && config === this.offered.config) return;
    refreshOffers(store, this.workspace.root, config);
    this.offered = { moment: lastEventId(store), config };
  }

  /** An order that nobody claims, or work with no worker to send it to, makes no noise by itself. */
  private watchWorkers(config: Config, scope: DispatchScope['commissions']): void {
    const { store } = this.lease;
    const stranded = config.concurrency + this.crew.room === 0 ? readyCommissions(store, config, scope) : [];
    const [work, now] = [[...attemptsIn(store, 'queued'), ...stranded][0]?.id, store.clock.uptime()];
    if (!this.untaken || this.untaken.work !== work) this.untaken = { work, since: now };
    const hint = config.concurrency === 0 ? '. With "concurrency: 0", only a "steward worker" can take it' : '';
    setTrouble(
      store,
      'workers',
      work && now - this.untaken.since >= MINUTE ? `${work} has waited for over a minute${hint}` : null,
    );
  }

  /** At once when a slot goes wrong or a finding may have been mended, and else once a minute. */
  private watchJobs(config: Config): void {
    const { store } = this.lease;
    const [before, minute] = [this.jobsWatched, Math.floor(store.clock.now() / MINUTE)];
    const ended = before ? allEvents(store, 'slot.ended', before.event) : [];
    const isNews = ended.some(({ result }) => result !== 'passed' || countOpenFindings(store, 'jobs') > 0);
    if (isNews || minute !== before?.minute) watchJobs(store, config);
    this.jobsWatched = { minute, event: lastEventId(store) };
  }
}
