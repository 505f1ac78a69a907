import type { Config } from '../../core/config/schema.js';
import { messageOf } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { MINUTE } from '../../core/time/duration.js';
import { latestWindow, type Window } from '../../core/time/time-of-day.js';
import type { DispatchScope } from '../dispatch/scope.js';
import { nightDue } from '../night/due.js';
import { PublishingDue } from '../night/publishing-due.js';
import { sendHeartbeat } from './notices.js';
import type { RequestHandler } from './request-handler.js';

/** What `up` does because of the time: it opens the night window, starts nights, publishes between them, and sends the heartbeat. */
export class NightScheduler {
  /** A window opens and closes on the minute, so it is worked out once a minute. */
  private view: { minute: number; config: Config; window: Window; considered: boolean } | null = null;
  private readonly publishing = new PublishingDue();
  private publishedIn: number | null = null;
  /** The watched files of the last round, which are offered only once and must be kept for trying again. */
  private watched: string[] = [];
  private pinged: { at: number; monitor: Config['heartbeat'] } | null = null;

  constructor(
    private readonly desk: RequestHandler,
    private readonly progress: Progress,
  ) {
    desk.shift.duties.push(
      () => this.startNight(),
      () => this.publish(),
      () => this.beat(),
    );
  }

  remit(): DispatchScope {
    const { store } = this.desk.shift.tenure;
    return { schedules: 'fire', commissions: store.clock.now() < this.look().window.to ? 'all' : 'urgent' };
  }

  private look(): NonNullable<NightScheduler['view']> {
    const { config, store } = this.desk.shift.session;
    const now = store.clock.now();
    const minute = Math.floor(now / MINUTE);
    if (this.view?.minute !== minute || this.view.config !== config) {
      this.view = { minute, config, window: latestWindow(config.night, now, config.timezone), considered: false };
    }
    return this.view;
  }

  private startNight(): void {
    const { desk, progress } = this;
    const view = this.look();
    if (view.considered || desk.hasNight || !desk.open) return;
    view.considered = true;
    const plan = nightDue(desk.shift.tenure.store, view.window, view.config.night.catchUp);
    if (!plan) return;
    progress.done('The night begins.');
    desk.night(plan).then(
      ({ report }) => progress.done(report ? `${report.id}: ${report.headline}` : 'No report could be written.'),
      (error) => this.brokeOff('night', error),
    );
  }

  /** At most once a minute, so that work reports that come together share a digest. A night publishes for itself. */
  private publish(): void {
    const { desk, progress } = this;
    const { minute } = this.look();
    if (this.publishedIn === minute || !desk.clear || !desk.open) return;
    this.publishedIn = minute;
    const ready = this.publishing.look(desk.shift.session);
    const { ailments } = desk.shift;
    if (!ready && !ailments.has('publishing')) return;
    this.watched = [...new Set([...(ailments.has('publishing') ? this.watched : []), ...(ready ?? [])])];
    desk.publish(this.watched).then(
      ({ unread, faults }) => {
        ailments.mended('publishing');
        for (const problem of [...unread, ...faults]) progress.done(problem);
      },
      (error) => this.brokeOff('publishing', error),
    );
  }

  private brokeOff(task: 'night' | 'publishing', error: unknown): void {
    const { ailments, signal, tenure } = this.desk.shift;
    if (signal.aborted) this.progress.done(messageOf(error));
    else ailments.broke(task, error, tenure.store);
  }

  /** A Steward whose passes or nights fail is as good as dead, and lets the monitor say so. */
  private beat(): void {
    const { shift } = this.desk;
    const { config, store } = shift.session;
    const { heartbeat: monitor } = config;
    const fresh =
      this.pinged !== null &&
      this.pinged.monitor === monitor &&
      (!monitor || store.clock.uptime() - this.pinged.at < monitor.every);
    if (fresh || shift.fault || shift.ailments.any) return;
    this.pinged = { at: store.clock.uptime(), monitor };
    // If the store will not take the result, the next pass meets the same fault and reports it.
    sendHeartbeat(shift).catch(() => {});
  }
}
