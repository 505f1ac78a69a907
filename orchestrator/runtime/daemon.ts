import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../core/config/schema.js';
import { codeOf, StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { SECOND } from '../../core/time/duration.js';
import { attemptsInFlight } from '../../store/attempts.js';
import { endFaultCooldowns } from '../../store/cooldowns.js';
import { record } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { PullRequestWatch } from '../forge/follow/watch.js';
import { ConfigWatch } from './config-watch.js';
import type { OpenWorkspace, Services, SharedProcess } from './context.js';
import { DaemonHealth } from './daemon-health.js';
import { DaemonLog } from './daemon-log.js';
import { type HeldLease, UP_FOR_ALL } from './lease.js';
import { NightScheduler } from './night-scheduler.js';
import { Orchestrator } from './orchestrator.js';
import { IDLE_PASS_EVERY } from './pass.js';
import { RequestHandler } from './request-handler.js';
import { standBy } from './standby.js';
import { rescueStore, TRIES_BEFORE_EXIT, tellStoreLost } from './store-lost.js';
import { UpdateWatch } from './update-watch.js';

/** A job that is cut off is not run again, so one that is nearly done is given this long at shutdown. */
const JOBS_FINISH_WITHIN = 10 * SECOND;

export type Role = 'holder' | 'standby';

export interface DaemonOptions {
  /** Called often, with the role that this process has now. */
  onRole(role: Role): void;
  /** Ends once Steward has been updated, or a store that it lost has been restored, for a supervisor to start it again. */
  exitOnUpdate?: boolean | undefined;
  /** Set if the process serves other workspaces too. `run` then rejects if the store is lost or corrupt. */
  shared?: SharedProcess;
}

/** `steward up`: holds the lease whenever it can, and stands by whenever it cannot, until `stop` aborts. */
export class Daemon {
  private readonly updateWatch = new UpdateWatch();
  private readonly health = new DaemonHealth();
  private readonly leavingForRestart = new AbortController();
  private readonly configWatch: ConfigWatch;
  private readonly signal: AbortSignal;
  private orchestrator: Orchestrator | null = null;

  constructor(
    private readonly opened: OpenWorkspace,
    private readonly services: Services,
    private readonly progress: Progress,
    stop: AbortSignal,
    private readonly options: DaemonOptions,
  ) {
    this.configWatch = new ConfigWatch(opened);
    this.signal = AbortSignal.any([stop, this.leavingForRestart.signal]);
  }

  async run(): Promise<void> {
    try {
      while (!this.signal.aborted) {
        const lease = await this.waitForLease();
        if (lease) await this.holdLease(lease);
      }
    } catch (error) {
      if (!this.opened.store.isLost) throw error;
    }
    if (this.opened.store.isLost) await (this.options.shared ? this.failWithoutStore() : this.waitWithoutStore());
  }

  /** A new version resumes commissions and the night. A job or a merge must finish first. */
  get canLeave(): boolean {
    const { orchestrator } = this;
    return !orchestrator || (!hasRunningJobs(orchestrator.store) && !orchestrator.hasBackgroundTask);
  }

  /** Why steward.yaml is not in force. */
  get configFault(): string | null {
    return this.configWatch.latestFault;
  }

  private async failWithoutStore(): Promise<never> {
    const { opened, progress, signal } = this;
    const { root } = opened.workspace;
    // A folder that was moved has taken its store along, so there is nothing to save or to tell.
    if (!existsSync(root))
      throw new StewardError('not-found', `${root} is missing. If it has moved, run "steward workspace add" there.`);
    const { message } = rescueStore(opened.store);
    await tellStoreLost(opened, message, TRIES_BEFORE_EXIT, progress, signal);
    throw new StewardError('store-unavailable', message);
  }

  /** It stays up, so that its health check and its notice can tell the author. It does no more work. */
  private async waitWithoutStore(): Promise<void> {
    const { opened, progress, signal } = this;
    const { message, copy } = rescueStore(opened.store);
    progress.done(message);
    this.options.onRole('standby');
    const telling = tellStoreLost(opened, message, Number.POSITIVE_INFINITY, progress, signal);
    while (!signal.aborted) {
      await delay(IDLE_PASS_EVERY, null, { signal }).catch(() => {});
      const isRestored = copy !== null && !existsSync(copy) && existsSync(opened.workspace.database);
      if (isRestored && this.options.exitOnUpdate) this.leavingForRestart.abort();
    }
    await telling;
  }

  private waitForLease(): Promise<HeldLease | null> {
    let lastReason = '';
    const onWait = (reason: string): void => {
      if (reason !== lastReason) this.progress.done(`Standing by: ${reason}.`);
      lastReason = reason;
      this.configWatch.reload();
      this.options.onRole('standby');
      this.checkForUpdate();
    };
    return standBy(this.opened, this.signal, onWait, this.options.shared ? UP_FOR_ALL : 'up');
  }

  private async holdLease(lease: HeldLease): Promise<void> {
    const { store, generation } = lease;
    const log = new DaemonLog(store.workspace.logs, lease);
    try {
      if (this.options.shared) lease.renewWith(this.options.shared.timers);
      record(store, { type: 'up.started', generation });
      endFaultCooldowns(store);
      this.progress.done(`Holding the lease, as generation ${generation}.`);
      while (!this.signal.aborted) await this.orchestrate(lease, log);
    } catch (error) {
      if (codeOf(error) !== 'lease-lost') throw error;
      this.progress.done(`Generation ${lease.generation} has lost the lease to another Steward.`);
    } finally {
      lease.release();
      await log.close();
    }
  }

  /** Runs one orchestrator until shutdown. It also ends if a queue setting has changed and everything is idle. */
  private async orchestrate(lease: HeldLease, log: DaemonLog): Promise<void> {
    const { progress, signal } = this;
    const { store } = lease;
    const { shared } = this.options;
    this.configWatch.reload();
    const orchestrator = await Orchestrator.open(this.opened, lease, progress, this.configWatch, this.health, shared);
    this.orchestrator = orchestrator;
    const handler = new RequestHandler(orchestrator, this.services, progress);
    const scheduler = new NightScheduler(handler, progress);
    const pullRequests = new PullRequestWatch(() => orchestrator.wake());
    const steps = {
      checkForUpdate: () => this.checkForUpdate(),
      takeRequests: () => handler.takeRequests(),
      startNight: () => scheduler.startNight(),
      readPullRequests: () => pullRequests.start(orchestrator.holder),
      publishReports: () => scheduler.publish(),
      sendHeartbeat: () => scheduler.sendHeartbeat(),
    };
    orchestrator.start(steps, () => (handler.isIdle && !signal.aborted ? scheduler.idleFor() : 0));

    const openedWith = queueSettings(orchestrator.config);
    const isOver = (): boolean => {
      if (shared && orchestrator.damage) throw orchestrator.damage;
      this.options.onRole('holder');
      log.catchUp();
      if (log.fault(orchestrator.fault))
        progress.done(`A pass failed, and is being tried again: ${orchestrator.fault}`);
      const needsNewQueue = !isDeepStrictEqual(openedWith, queueSettings(orchestrator.config));
      return signal.aborted || (needsNewQueue && handler.isIdle && orchestrator.isIdle);
    };
    const wake = (): void => orchestrator.wake();
    signal.addEventListener('abort', wake);
    try {
      await orchestrator.until(isOver, () => scheduler.scope());
      orchestrator.stopStartingWork();
      handler.stopTakingRequests();
      const deadline = store.clock.uptime() + JOBS_FINISH_WITHIN;
      if (signal.aborted) await orchestrator.until(() => !hasRunningJobs(store) || store.clock.uptime() >= deadline);
    } finally {
      signal.removeEventListener('abort', wake);
      this.orchestrator = null;
      await orchestrator.close();
      await pullRequests.close();
      await handler.settled();
    }
  }

  private checkForUpdate(): void {
    if (this.options.shared) this.health.noteUpdate(this.options.shared.needsRestart);
    else if (!this.options.exitOnUpdate) this.health.noteUpdate(this.updateWatch.isUpdated);
    else if (!this.signal.aborted && this.updateWatch.isUpdated && this.canLeave) {
      this.progress.done('Steward has been updated. This version is making way for the new one.');
      this.leavingForRestart.abort();
    }
  }
}

function queueSettings({ redis, concurrency }: Config): Pick<Config, 'redis' | 'concurrency'> {
  return { redis, concurrency };
}

function hasRunningJobs(store: Store): boolean {
  return attemptsInFlight(store).some(({ order, generation }) => order.for === 'job' && generation !== null);
}
