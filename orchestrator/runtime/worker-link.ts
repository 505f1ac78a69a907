import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../core/config/schema.js';
import { thisProcess } from '../../core/process/identity.js';
import type { Order } from '../../core/records/order.js';
import { MINUTE, SECOND, sayDuration } from '../../core/time/duration.js';
import type { Reply, Request } from '../../jobs/queue/protocol.js';
import type { HolderEnd } from '../../jobs/queue/queue.js';
import { attemptsIn, findAttempt } from '../../store/attempts.js';
import { GroupCommit } from '../../store/group-commit.js';
import { runningSlots } from '../../store/slots.js';
import type { LeasedStore } from '../../store/store.js';
import { setTrouble } from '../../store/troubles.js';
import { readyCommissions } from '../dispatch/commissions.js';
import type { Scope } from '../dispatch/scope.js';
import { Heartbeats } from '../outcomes/recovery.js';
import { localConcurrency } from '../turns/line.js';
import type { TurnTaker } from '../turns/turn-taker.js';
import { answerArchiveRequest } from './archive-requests.js';
import { RemoteWorkers } from './remote-workers.js';
import { answerBaseRequest, answerRequest } from './worker-requests.js';

/** How soon an order that nobody has claimed is sent again. The queue may have lost it, and will not say so. */
const RESEND_AFTER = 2 * SECOND;

/** How long a job's outcome waits for those of the other running jobs, to share a commit and a pass with them. */
const GATHER_OUTCOMES_MS = 20;

/** Work that no worker has taken for this long is not going to be taken. */
export const UNCLAIMED_LIMIT: number = MINUTE;

/** Ends a sentence about work that no worker takes. */
export function unclaimedHint(config: Config): string {
  return localConcurrency(config) === 0 ? '. With "concurrency: 0", only a "steward worker" can take it' : '';
}

/** The lease holder's end of the queue: it sends orders to workers, and answers their requests. */
export class WorkerLink {
  readonly heartbeats: Heartbeats;
  private readonly remoteWorkers: RemoteWorkers;
  private readonly jobCommits: GroupCommit;
  private sentAt = new Map<string, number>();
  private unclaimed: { work: string | undefined; since: number } | null = null;
  private lastError: unknown = null;

  constructor(
    private readonly store: LeasedStore,
    private readonly queue: HolderEnd,
    private readonly turns: Pick<TurnTaker, 'mayRunHere'>,
    private readonly wake: () => void,
  ) {
    this.heartbeats = new Heartbeats(store.clock);
    this.remoteWorkers = new RemoteWorkers(store);
    this.jobCommits = new GroupCommit(store);
    queue.serve(async (request) => {
      try {
        return await this.answer(request);
      } catch (error) {
        this.lastError = error;
        throw error;
      }
    });
  }

  /** How many commissions can run at once, here and on other machines. */
  capacity(config: Config): number {
    return localConcurrency(config) + this.remoteWorkers.room;
  }

  /** The error that last kept a worker from getting a reply, if there was any since the previous call. */
  takeErrors(): unknown[] {
    const errors = this.lastError ? [this.lastError] : [];
    this.lastError = null;
    return errors;
  }

  async sendOrders(): Promise<void> {
    const { store } = this;
    const before = this.sentAt;
    const due: Order[] = [];
    this.sentAt = new Map();
    for (const { id, order } of attemptsIn(store, 'queued')) {
      const last = before.get(id) ?? Number.NEGATIVE_INFINITY;
      const isDue = store.clock.uptime() - last >= RESEND_AFTER;
      this.sentAt.set(id, isDue ? store.clock.uptime() : last);
      if (isDue) due.push(order);
    }
    await Promise.all(due.map((order) => this.queue.send(order)));
  }

  /** An order that nobody claims, or work with no worker to send it to, would otherwise go unnoticed. */
  noteUnclaimedWork(config: Config, scope: Scope): void {
    const { store } = this;
    const withNoWorker = this.capacity(config) === 0 ? readyCommissions(store, config, scope) : [];
    const work = [...attemptsIn(store, 'queued'), ...withNoWorker][0]?.id;
    const now = store.clock.uptime();
    if (!this.unclaimed || this.unclaimed.work !== work) this.unclaimed = { work, since: now };
    const isOverdue = work !== undefined && now - this.unclaimed.since >= UNCLAIMED_LIMIT;
    const cause = `${work} has waited for over ${sayDuration(UNCLAIMED_LIMIT)}${unclaimedHint(config)}`;
    setTrouble(store, 'workers', isOverdue ? cause : null);
  }

  private answer(request: Request): Reply | Promise<Reply> {
    const { store } = this;
    if (request.type === 'base') return answerBaseRequest(store, store.workspace, request);
    if (request.type === 'shelve' || request.type === 'recall' || request.type === 'open')
      return answerArchiveRequest(store, request);
    if (request.type === 'offer') {
      this.remoteWorkers.note(request.process, request.room);
      return 'accepted';
    }
    if (request.type !== 'heartbeat' && findAttempt(store, request.attempt)?.order.for === 'job')
      return this.answerForJob(request);
    const isLocalClaim = request.type === 'claim' && isDeepStrictEqual(request.process, thisProcess());
    if (isLocalClaim && !this.turns.mayRunHere(request.attempt)) return 'refused';
    const reply = answerRequest(store, store.workspace, request);
    if (reply === 'accepted') this.heartbeats.note(request.attempt);
    if (request.type !== 'heartbeat') this.wake();
    return reply;
  }

  /** Jobs can be many and short. A claim gives a pass nothing to do, so it wakes none. */
  private async answerForJob(request: Extract<Request, { type: 'claim' | 'outcome' }>): Promise<Reply> {
    const { store, jobCommits } = this;
    const areMoreComing = request.type === 'outcome' && runningSlots(store).length > jobCommits.size + 1;
    const answer = (): Reply => answerRequest(store, store.workspace, request);
    const reply = await jobCommits.write(answer, areMoreComing ? GATHER_OUTCOMES_MS : 0);
    if (reply === 'accepted') this.heartbeats.note(request.attempt);
    if (request.type === 'outcome') this.wake();
    return reply;
  }
}
