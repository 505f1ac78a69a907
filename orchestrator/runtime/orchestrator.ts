import { basename } from 'node:path';
import { createTask, type ScheduledTask } from 'node-cron';
import type { Session } from '../../app/session.js';
import { listenForDoorbell } from '../../core/doorbell.js';
import { StewardError } from '../../core/errors.js';
import { rootCommits } from '../../core/git/git.js';
import type { Progress } from '../../core/progress.js';
import type { QueueKind } from '../../core/records/event.js';
import { clearDeadScratch } from '../../core/scratch.js';
import { clip } from '../../core/text/text.js';
import { HomeQueue } from '../../jobs/queue/home-queue.js';
import { redisSource } from '../../jobs/queue/redis-source.js';
import { commandExecutor } from '../../jobs/worker/execute.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { Spool } from '../../jobs/worker/spool.js';
import { Worker } from '../../jobs/worker/worker.js';
import { Outbox } from '../../reports/delivery/outbox.js';
import { record } from '../../store/events.js';
import { workspaceId } from '../../store/open.js';
import { setTrouble } from '../../store/troubles.js';
import { type DispatchScope, START_NOTHING, widest } from '../dispatch/scope.js';
import { MOST_JOBS_AT_ONCE } from '../dispatch/slots.js';
import type { Judged } from '../outcomes/judge.js';
import { ConfigWatch } from './config-watch.js';
import { DaemonHealth } from './daemon-health.js';
import { Awake } from './keep-awake.js';
import type { HeldLease } from './lease.js';
import { type Duty, Pass } from './pass.js';

/** Something that needs passes to be made until it is done. */
interface Demand {
  remit(): DispatchScope;
  /** Called after each pass. True once it needs no more. */
  settle(): boolean;
}

/** A holder at work: the queue, the local worker, the outbox, and the loop of passes that drives them. */
export class Orchestrator {
  /** Further duties for every pass. */
  readonly duties: Duty[] = [];
  readonly outbox: Outbox;
  /** While it is set, nothing new is started, whatever is demanded. */
  windingDown = false;
  /** How many things need the machine awake although the worker may be idle. */
  vigils = 0;
  private readonly over = new AbortController();
  private readonly demands = new Set<Demand>();
  private readonly pass: Pass;
  private readonly worker: Worker;
  private readonly awake: Awake;
  private readonly ticker: ScheduledTask;
  private readonly stopListening: () => void;
  private readonly looping: Promise<void>;
  private recordedQueue: QueueKind | null = null;

  static async open(
    session: Session,
    tenure: HeldLease,
    progress: Progress,
    configs = new ConfigWatch(session),
    ailments = new DaemonHealth(),
  ): Promise<Orchestrator> {
    const { workspace, config, store } = session;
    await clearDeadScratch(workspace.scratch);
    // Only a Redis that has an address can have workers elsewhere, who need to know which repository this is.
    const roots = config.redis === 'auto' || config.redis === 'off' ? [] : await rootCommits(workspace.root);
    const source = redisSource(config.redis, workspace.scratch);
    const queue = await HomeQueue.open(source, workspaceId(store), { name: basename(workspace.root), roots });
    return new Orchestrator(session, tenure, progress, configs, ailments, queue);
  }

  private constructor(
    private readonly unfenced: Session,
    readonly tenure: HeldLease,
    private readonly progress: Progress,
    private readonly configs: ConfigWatch,
    readonly ailments: DaemonHealth,
    private readonly queue: HomeQueue,
  ) {
    const { workspace, config } = unfenced;
    const { store } = tenure;
    this.pass = new Pass(tenure, workspace, queue);
    this.outbox = new Outbox(store, workspace.root);
    this.awake = new Awake(store);
    this.worker = new Worker(
      queue,
      new Spool(workspace.worker),
      commandExecutor(localFolders(workspace), store.clock),
      store.clock,
    );
    this.worker.take('local', MOST_JOBS_AT_ONCE + config.concurrency);
    if (config.concurrency > 0) this.worker.take('shared', config.concurrency);

    this.stopListening = listenForDoorbell(workspace.doorbell, () => this.wake());
    // The ticks only wake the pass. Which slots are due is read from the ledger, so a dropped tick loses nothing.
    this.ticker = createTask('* * * * *', () => this.wake(), { timezone: 'UTC', suppressMissedWarning: true });
    void this.ticker.start();
    this.looping = this.loop().catch((error) => this.over.abort(error));
  }

  /** The workspace as it is configured now, with the holder's fenced store. */
  get session(): Session {
    return { ...this.unfenced, store: this.tenure.store };
  }

  /** Aborts when the shift is interrupted, or has lost the lease. */
  get signal(): AbortSignal {
    return this.over.signal;
  }

  get queueKind(): QueueKind {
    return this.queue.kind;
  }

  get fault(): string | null {
    return this.pass.fault;
  }

  get diskFull(): unknown {
    return this.pass.diskFull;
  }

  /** A seat's proof is awaited. */
  get proving(): boolean {
    return this.pass.succession.busy;
  }

  /** A merge or the stand-in is at work. */
  get isOccupied(): boolean {
    return this.pass.isOccupied;
  }

  get idle(): boolean {
    return this.worker.idle && !this.isOccupied;
  }

  wake(): void {
    this.pass.bell.ring();
  }

  /** Has passes made under `remit` until, after one of them, `done` is true. It rejects if the shift ends first. */
  until(done: () => boolean, remit: () => DispatchScope = () => START_NOTHING): Promise<void> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const abandon = (): void => reject(signal.reason);
      const settle = (): boolean => {
        try {
          if (!done()) return false;
          resolve();
        } catch (error) {
          reject(error);
        }
        signal.removeEventListener('abort', abandon);
        return true;
      };
      signal.addEventListener('abort', abandon);
      this.demands.add({ remit, settle });
      this.wake();
    });
  }

  interrupt(): void {
    this.over.abort(
      new StewardError('interrupted', 'Steward was interrupted. What was left is taken up the next time.'),
    );
    this.wake();
  }

  /** Ends whatever is still running here. Commissions go back in line. */
  async close(): Promise<void> {
    this.interrupt();
    this.stopListening();
    await this.ticker.destroy();
    await this.looping;
    await Promise.all([this.worker.stop(), this.pass.close()]);
    this.awake.release();
    await Promise.all([this.outbox.close(), this.queue.close()]);
  }

  private async loop(): Promise<void> {
    const { store } = this.tenure;
    const own: Duty[] = [
      () => this.configs.tell(store),
      () => this.noteQueue(),
      () => this.ailments.tell(this.session, this.progress),
      () => this.outbox.start(this.unfenced.config),
      () => this.awake.set(!this.idle || this.vigils > 0),
    ];
    while (!this.signal.aborted) {
      // Before the pass, which would give up on a dead worker's attempt while its outcome lay in the spool.
      await this.worker.handIn();
      this.configs.look();
      const demands = [...this.demands];
      const remit = this.windingDown ? START_NOTHING : widest(demands.map((demand) => demand.remit()));
      for (const judged of await this.pass.run(this.unfenced.config, remit, [...own, ...this.duties])) {
        this.progress.done(sayJudged(judged));
      }
      for (const demand of demands) if (demand.settle()) this.demands.delete(demand);
      await this.pass.rest(!this.worker.idle || this.vigils > 0);
    }
  }

  private noteQueue(): void {
    const { store } = this.tenure;
    const { kind, fault } = this.queue;
    setTrouble(store, 'redis', fault);
    if (kind === this.recordedQueue) return;
    record(store, { type: 'queue.opened', queue: kind });
    if (fault) this.progress.done(`Using the embedded queue in place of Redis: ${fault}.`);
    this.recordedQueue = kind;
  }
}

function sayJudged({ title, result, cause }: Judged): string {
  return `${result.padEnd(10)} ${clip(title, 60)}${cause ? `: ${clip(cause, 400)}` : ''}`;
}
