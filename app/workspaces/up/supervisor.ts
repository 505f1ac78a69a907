import { messageOf } from '../../../core/errors.js';
import type { Progress } from '../../../core/progress.js';
import { clearDeadScratch } from '../../../core/scratch.js';
import { SharedTimers } from '../../../core/time/shared-timers.js';
import { sharedWorkspace } from '../../../core/workspaces/folders.js';
import { type RedisSource, redisSource } from '../../../jobs/queue/redis-source.js';
import type { SharedProcess } from '../../../orchestrator/runtime/context.js';
import type { Role } from '../../../orchestrator/runtime/daemon.js';
import { IDLE_PASS_EVERY } from '../../../orchestrator/runtime/pass.js';
import { UpdateWatch } from '../../../orchestrator/runtime/update-watch.js';
import { isStoreDamaged } from '../../../store/folder/lost.js';
import type { Store } from '../../../store/store.js';
import { afterEachBusySpell, collectGarbage, compileLess } from '../../operations/free-memory.js';
import type { WebServer } from '../../servers.js';
import type { AllWorkspaces } from '../all-workspaces.js';
import type { ListedWorkspace } from '../listed-workspace.js';
import { updateProblemCards } from '../problem-cards.js';
import { ListWatch } from './list-watch.js';
import { SharedRunner } from './shared-runner.js';
import { WorkspaceRunner } from './workspace-runner.js';

export interface SupervisorOptions {
  startWeb(): Promise<WebServer>;
  /** Called once each workspace has been taken, is waited for or has failed. */
  onStarted(role: Role, server: WebServer | null): void;
  exitOnUpdate?: boolean | undefined;
}

/** `steward up --all-workspaces`: a daemon for each listed workspace, and what they share, until `stop` aborts. */
export class Supervisor implements SharedProcess {
  readonly timers = new SharedTimers();
  readonly redis: RedisSource | null;
  needsRestart = false;
  version = 0;
  private readonly ownRedis: RedisSource | null;
  private readonly runners = new Map<ListedWorkspace, WorkspaceRunner>();
  private readonly sharedRunner: SharedRunner;
  private readonly listWatch: ListWatch;
  private readonly updateWatch = new UpdateWatch();
  private readonly leaving = new AbortController();
  private readonly signal: AbortSignal;
  private hasStarted = false;
  private areCardsOutdated = true;
  private cardFault: string | null = null;
  private uncaught: { error: unknown } | null = null;

  constructor(
    private readonly all: AllWorkspaces,
    private readonly progress: Progress,
    stop: AbortSignal,
    private readonly options: SupervisorOptions,
  ) {
    this.signal = AbortSignal.any([stop, this.leaving.signal]);
    this.sharedRunner = new SharedRunner(all, options.startWeb, this.timers, progress);
    this.listWatch = new ListWatch(all, progress);
    const source = all.useShared(({ config, workspace }) => redisSource(config.redis, workspace.scratch));
    this.ownRedis = source;
    // It outlives each workspace's queue, and takes its address from no workspace's variables.
    this.redis = source && {
      isPrivate: source.isPrivate,
      url: () => all.useShared(() => source.url()),
      release: async () => {},
    };
  }

  get store(): Store | null {
    return this.sharedRunner.store;
  }

  async run(): Promise<void> {
    const { signal } = this;
    await this.sharedRunner.start();
    await clearDeadScratch(sharedWorkspace().scratch);
    const onUncaught = (error: unknown): void => this.handleUncaught(error);
    process.on('uncaughtException', onUncaught).on('unhandledRejection', onUncaught);
    // Unlike the shared timers, this keeps the process alive while every workspace is waiting.
    const keepAlive = setInterval(() => {}, 2 ** 30);
    const stopChecking = this.timers.every(IDLE_PASS_EVERY, () => this.check());
    compileLess();
    const stopFreeing = afterEachBusySpell(this.timers, () => this.freeMemory());
    this.followList();
    await this.sharedRunner.run(signal, () => {
      this.areCardsOutdated = true;
    });

    stopChecking();
    stopFreeing();
    const runners = [...this.runners.values()];
    for (const runner of runners) runner.stop();
    await Promise.all(runners.map(({ ended }) => ended));
    await this.ownRedis?.release();
    clearInterval(keepAlive);
    process.off('uncaughtException', onUncaught).off('unhandledRejection', onUncaught);
    if (this.uncaught) throw this.uncaught.error;
  }

  private check(): void {
    if (this.signal.aborted) return;
    if (this.listWatch.reload()) {
      this.version += 1;
      this.areCardsOutdated = true;
      this.followList();
    }
    this.updateCards();
    this.checkForUpdate();
  }

  private freeMemory(): Promise<void> {
    for (const runner of this.runners.values()) runner.freeMemory();
    return collectGarbage();
  }

  private followList(): void {
    const { all, runners, progress } = this;
    for (const [workspace, runner] of runners) if (!all.list.includes(workspace)) runner.stop();
    for (const workspace of all.list.filter((each) => !runners.has(each))) {
      const runner = new WorkspaceRunner(workspace, this, progress, () => this.noteChange());
      runners.set(workspace, runner);
      this.noteChange();
      void runner.ended.then(() => {
        runners.delete(workspace);
        if (!this.signal.aborted) progress.done(`${workspace.entry.name}: ${workspace.path} is no longer listed.`);
      });
    }
  }

  private get states(): WorkspaceRunner['state'][] {
    return this.all.list.map((workspace) => this.runners.get(workspace)?.state ?? 'starting');
  }

  private noteChange(): void {
    const { states } = this;
    this.areCardsOutdated = true;
    if (this.hasStarted || states.includes('starting')) return;
    this.hasStarted = true;
    const isWaiting = !states.includes('holder') && states.some((state) => state !== 'failed');
    this.options.onStarted(isWaiting ? 'standby' : 'holder', this.sharedRunner.server);
  }

  /** A process that only stands by for another of its kind leaves the cards to that one. */
  private updateCards(): void {
    if (!this.areCardsOutdated || !this.sharedRunner.server) return;
    try {
      const { states } = this;
      this.all.applySettings();
      if (states.includes('holder') || !states.includes('spare')) updateProblemCards(this.all);
      this.areCardsOutdated = false;
      this.cardFault = null;
    } catch (error) {
      if (isStoreDamaged(error)) this.sharedRunner.restartAfter(error);
      else if (messageOf(error) !== this.cardFault)
        this.progress.done(`The cards about workspaces could not be updated, and are tried again: ${messageOf(error)}`);
      this.cardFault = messageOf(error);
    }
  }

  private checkForUpdate(): void {
    const { isUpdated } = this.updateWatch;
    if (!this.options.exitOnUpdate) {
      if (isUpdated !== this.needsRestart) this.version += 1;
      this.needsRestart = isUpdated;
    } else if (isUpdated && [...this.runners.values()].every(({ canLeave }) => canLeave)) {
      this.progress.done('Steward has been updated. This version is making way for the new one.');
      this.leaving.abort();
    }
  }

  /** An error of one workspace restarts its daemon. Any other ends the process, in good order. */
  private handleUncaught(error: unknown): void {
    const runner = [...this.runners.values()].find(({ workspace }) => workspace.isCurrent);
    if (runner) runner.restartAfter(error);
    else {
      this.uncaught ??= { error };
      this.leaving.abort();
    }
  }
}
