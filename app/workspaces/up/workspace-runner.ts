import { toStewardError } from '../../../core/errors.js';
import type { Progress } from '../../../core/progress.js';
import { SECOND } from '../../../core/time/duration.js';
import type { SharedProcess } from '../../../orchestrator/runtime/context.js';
import { Daemon, type Role } from '../../../orchestrator/runtime/daemon.js';
import { isHeldForAll, liveLease } from '../../../orchestrator/runtime/lease.js';
import { forgetLoss } from '../../../orchestrator/runtime/store-lost.js';
import { isStoreDamaged, RESTORE_HINT } from '../../../store/folder/lost.js';
import { SETTLE_EVERY, stateSettler } from '../../../store/folder/settle-state.js';
import { isKnownLocked } from '../../../store/lock-waits.js';
import type { Store } from '../../../store/store.js';
import { servicesFor } from '../../services.js';
import type { Session } from '../../session.js';
import { prepareToServe } from '../../usecases/up.js';
import type { ListedWorkspace } from '../listed-workspace.js';
import { keepTrying } from './keep-trying.js';

/** Other commands hold the lease or the write lock for a moment, and that is no problem. */
const LOCKED_AFTER = 10 * SECOND;

/** `spare`: another `up --all-workspaces` has the workspace. `standby`: some other command has. */
export type RunnerState = 'starting' | Role | 'spare' | 'failed';

/** Keeps one workspace's daemon running, whatever happens to it, and keeps its `runtimeProblem` up to date. */
export class WorkspaceRunner {
  state: RunnerState = 'starting';
  /** Resolves after `stop`, once the daemon has ended and the workspace is closed. It never rejects. */
  readonly ended: Promise<void>;
  private readonly stopping = new AbortController();
  private readonly progress: Progress;
  private running: { daemon: Daemon; store: Store; failure: AbortController } | null = null;
  private lockedSince: number | null = null;

  constructor(
    readonly workspace: ListedWorkspace,
    private readonly shared: SharedProcess,
    log: Progress,
    /** Called when `state` or the problem has changed. */
    private readonly onChange: () => void,
  ) {
    this.progress = { doing() {}, done: (text) => log.done(`${workspace.entry.name}: ${text}`) };
    this.ended = keepTrying(
      async () => workspace.use((session) => this.runDaemon(session)),
      (error) => this.noteFailure(error),
      this.stopping.signal,
    ).then(() => workspace.close());
  }

  get canLeave(): boolean {
    try {
      return this.running?.daemon.canLeave ?? true;
    } catch {
      // A store that cannot be read is no reason to keep the old version.
      return true;
    }
  }

  stop(): void {
    this.stopping.abort();
  }

  /** Empties SQLite's cache of the store's pages. */
  freeMemory(): void {
    this.running?.store.db.pragma('shrink_memory');
  }

  /** Starts the daemon again, after an error that nothing in it caught. */
  restartAfter(error: unknown): void {
    this.running?.failure.abort(error);
  }

  private async runDaemon(session: Session): Promise<void> {
    const { progress, shared } = this;
    prepareToServe(session);
    forgetLoss(session.workspace);
    const opened = session.write();
    opened.store.shared.borrow = () => shared.store;
    const settleState = stateSettler(session.workspace, (text) => progress.done(text));
    let settledAt = session.clock.uptime();
    const onRole = (role: Role): void => {
      this.noteRole(role, opened.store, daemon.configFault);
      if (session.clock.uptime() - settledAt < SETTLE_EVERY) return;
      settledAt = session.clock.uptime();
      settleState();
    };
    const failure = new AbortController();
    const signal = AbortSignal.any([this.stopping.signal, failure.signal]);
    const services = { ...servicesFor(session), isMorningShared: true };
    const daemon: Daemon = new Daemon(opened, services, progress, signal, { onRole, shared });
    this.running = { daemon, store: opened.store, failure };
    try {
      await daemon.run();
      failure.signal.throwIfAborted();
    } finally {
      this.running = null;
    }
  }

  private noteRole(role: Role, store: Store, configFault: string | null): void {
    const state = role === 'standby' && isHeldForAll(store) ? 'spare' : role;
    const lock = state === 'spare' ? null : sayLock(role, store);
    this.lockedSince = lock === null ? null : (this.lockedSince ?? store.clock.uptime());
    const isLocked = this.lockedSince !== null && store.clock.uptime() - this.lockedSince >= LOCKED_AFTER;
    this.update(state, isLocked ? lock : configFault);
  }

  private noteFailure(error: unknown): void {
    const { workspace } = this;
    workspace.close();
    if (this.stopping.signal.aborted) return;
    this.update('failed', sayFailure(error));
  }

  private update(state: RunnerState, problem: string | null): void {
    const { workspace } = this;
    const isNews = problem !== workspace.runtimeProblem;
    if (!isNews && state === this.state) return;
    if (isNews) this.progress.done(problem ?? 'It works again.');
    this.state = state;
    workspace.runtimeProblem = problem;
    this.onChange();
  }
}

function sayFailure(error: unknown): string {
  const { code, message } = toStewardError(error);
  if (isStoreDamaged(error)) return `${message}. ${RESTORE_HINT}`;
  if (code === 'unexpected') return `It stopped on an error, and is being started again: ${message}`;
  // This process takes a restored store up by itself.
  return message.replace(', and start Steward again', '');
}

function sayLock(role: Role, store: Store): string | null {
  const lease = role === 'standby' ? liveLease(store) : null;
  if (lease)
    return `Process ${lease.process.pid} ("steward ${lease.command}") holds its lease. It is taken over when that process ends.`;
  if (!isKnownLocked(store.db)) return null;
  return `Another process has locked ${store.workspace.database}, so nothing can be recorded. Work goes on when that process lets go or ends.`;
}
