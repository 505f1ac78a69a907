import { Bell } from '../../core/bell.js';
import type { Config } from '../../core/config/schema.js';
import { codeOf, isDiskFull, messageOf } from '../../core/errors.js';
import { MINUTE, SECOND } from '../../core/time/duration.js';
import type { Workspace } from '../../core/workspace.js';
import type { HolderEnd } from '../../jobs/queue/queue.js';
import { Scheduler } from '../../jobs/scheduler.js';
import { allEvents, lastEventId } from '../../store/events.js';
import { countOpenFindings } from '../../store/findings.js';
import { mergesInHand } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import { setTrouble } from '../../store/troubles.js';
import { refreshOffers } from '../actions/refresh-offers.js';
import { reapActions } from '../actions/run.js';
import { seatsFor } from '../budget/admission.js';
import { PaceGuard } from '../budget/pace.js';
import { endCommissionedSlots } from '../dispatch/brief-jobs.js';
import { dispatchCommissions, readyCommissions } from '../dispatch/commissions.js';
import { holdStranded } from '../dispatch/dependencies.js';
import type { DispatchScope, Scope } from '../dispatch/scope.js';
import { dispatchSlots } from '../dispatch/slots.js';
import { Succession } from '../handoff/succession.js';
import { carryOutMerges } from '../merge/merge.js';
import type { Judged } from '../outcomes/judge.js';
import { judgeFinished } from '../outcomes/judge.js';
import { reapDeadWorkers } from '../outcomes/recovery.js';
import { watchJobs } from '../outcomes/watch-jobs.js';
import { choicesOf } from '../trials/record.js';
import { BackgroundTask } from './background-task.js';
import type { HeldLease } from './lease.js';
import { hasCardsForStandIn, standIn } from './stand-in.js';
import { WorkerLink } from './worker-link.js';

/** The longest that a dead worker, an edited configuration or the machine's waking goes unnoticed. */
export const IDLE_PASS_EVERY: number = 2 * SECOND;

export type PassStep = () => unknown;

/** One round of the lease holder's work. Every step can be repeated, so a crash between any two loses nothing. */
export class Pass {
  /** Rung when there is something that the next pass should act on. */
  readonly bell = new Bell();
  readonly succession: Succession;
  private readonly merging = new BackgroundTask(() => this.bell.ring());
  private readonly standingIn = new BackgroundTask(() => this.bell.ring());
  private readonly workers: WorkerLink;
  private readonly pace: PaceGuard;
  private readonly scheduler: Scheduler;
  private errors: unknown[] = [];
  private lastOffers: { event: number; config: Config } | null = null;
  private lastJobWatch: { minute: number; event: number } | null = null;

  constructor(
    private readonly lease: HeldLease,
    private readonly workspace: Workspace,
    queue: HolderEnd,
  ) {
    this.succession = new Succession(lease, () => this.bell.ring());
    this.workers = new WorkerLink(lease.store, queue, () => this.bell.ring());
    this.pace = new PaceGuard(lease.store);
    this.scheduler = new Scheduler(lease.store);
  }

  /** A whole pass, in order. */
  private steps(config: Config, scope: DispatchScope, onJudged: (judged: Judged[]) => void): PassStep[] {
    const { lease, workspace, workers } = this;
    const { store } = lease;
    return [
      () => lease.keep(),
      () => reapDeadWorkers(store, workers.heartbeats),
      () => judgeFinished(store, workspace, config).then(onJudged),
      () => this.startMerges(config),
      () => scope.schedules === 'fire' && this.scheduler.fire(config),
      () => endCommissionedSlots(store),
      () => dispatchSlots(lease, workspace.root, config, scope.schedules !== 'none'),
      () => this.pace.look(config),
      () => this.succession.run(config, scope.commissions, (within) => needsLeaseSeat(store, config, within)),
      () => dispatchCommissions(lease, workspace, config, scope.commissions, workers.capacity(config)),
      () => workers.sendOrders(),
      () => workers.noteUnclaimedWork(config, scope.commissions),
      () => holdStranded(store),
      () => this.watchJobs(config),
      () => this.refreshOffers(config),
      () => this.startStandIn(config),
    ];
  }

  /** It rejects only when the lease is lost. A step that fails does not stop the others, `furtherSteps` among them. */
  async run(config: Config, scope: DispatchScope, furtherSteps: readonly PassStep[] = []): Promise<Judged[]> {
    const judged: Judged[] = [];
    const errors = this.workers.takeErrors();
    const steps = [
      ...this.steps(config, scope, (attempts) => judged.push(...attempts)),
      ...furtherSteps,
      () => setTrouble(this.lease.store, 'pass', firstMessage(errors)),
    ];
    for (const step of steps) {
      try {
        await step();
      } catch (error) {
        if (codeOf(error) === 'lease-lost') throw error;
        errors.push(error);
      }
    }
    this.errors = errors;
    return judged;
  }

  /** Why the last pass could not do all its steps. */
  get fault(): string | null {
    return firstMessage(this.errors);
  }

  /** The error by which the last pass found the disk full. While it is, even work that is running cannot end. */
  get diskFull(): unknown {
    return this.errors.find(isDiskFull) ?? null;
  }

  /** A merge or the stand-in is at work. */
  get hasBackgroundTask(): boolean {
    return this.merging.busy || this.standingIn.busy;
  }

  async close(): Promise<void> {
    await Promise.all([this.succession.close(), this.merging.close(), this.standingIn.close()]);
  }

  /** Waits for the bell, the next slot, or the time for another pass. */
  waitForNext(isBusy: boolean): Promise<void> {
    return this.bell.wait(Math.min(isBusy ? SECOND : IDLE_PASS_EVERY, this.scheduler.untilNext));
  }

  private startMerges(config: Config): void {
    const { store } = this.lease;
    if (mergesInHand(store).length > 0)
      this.merging.start((signal) => carryOutMerges(store, this.workspace, config, signal));
  }

  private startStandIn(config: Config): void {
    const { store } = this.lease;
    if (hasCardsForStandIn(store, config)) this.standingIn.start((signal) => standIn(store, config, signal));
  }

  /** Only when something has happened since the last time, or the configuration has changed. */
  private refreshOffers(config: Config): void {
    const { store } = this.lease;
    reapActions(store);
    if (lastEventId(store) === this.lastOffers?.event && config === this.lastOffers.config) return;
    refreshOffers(store, this.workspace.root, config);
    this.lastOffers = { event: lastEventId(store), config };
  }

  /** At once when a slot goes wrong or a finding may have been fixed, and otherwise once a minute. */
  private watchJobs(config: Config): void {
    const { store } = this.lease;
    const last = this.lastJobWatch;
    const minute = Math.floor(store.clock.now() / MINUTE);
    const ended = last ? allEvents(store, 'slot.ended', last.event) : [];
    const isNews = ended.some(({ result }) => result !== 'passed' || countOpenFindings(store, 'jobs') > 0);
    if (isNews || minute !== last?.minute) watchJobs(store, config);
    this.lastJobWatch = { minute, event: lastEventId(store) };
  }
}

/** Whether any work that is ready names no seat, and so would run on the one that holds the lease. */
function needsLeaseSeat(store: Store, config: Config, scope: Scope): boolean {
  return readyCommissions(store, config, scope).some(
    ({ terms, spare }) =>
      terms.brief !== null && !spare && choicesOf(terms).some((choice) => seatsFor(config, choice) === null),
  );
}

function firstMessage(errors: readonly unknown[]): string | null {
  return errors.length > 0 ? messageOf(errors[0]) : null;
}
