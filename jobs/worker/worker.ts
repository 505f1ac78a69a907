import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { thisProcess } from '../../core/process/identity.js';
import type { Order } from '../../core/records/order.js';
import type { Clock } from '../../core/time/clock.js';
import { type Reply, type Request, TIMING, type Timing } from '../queue/protocol.js';
import type { Lane, WorkerEnd } from '../queue/queue.js';
import type { Execute } from './execute.js';
import { recordClientFor } from './record-client.js';
import type { OutcomeRequest, Spool } from './spool.js';

/** Takes orders and runs each through the protocol: claim, heartbeats, outcome. It never touches the store. */
export class Worker {
  private readonly stopping = new AbortController();
  private readonly running = new Set<Promise<void>>();
  /** The claims whose outcomes are being sent by the attempt itself. */
  private readonly delivering = new Set<string>();

  constructor(
    private readonly queue: WorkerEnd,
    private readonly spool: Spool,
    private readonly execute: Execute,
    private readonly clock: Clock,
    private readonly timing: Timing = TIMING,
  ) {}

  /** Starts taking orders from a lane, at most `concurrency` at a time. */
  take(lane: Lane, concurrency: number): void {
    this.queue.take(lane, concurrency, (order) => {
      const attempt = this.runAttempt(order).finally(() => this.running.delete(attempt));
      this.running.add(attempt);
      return attempt;
    });
  }

  /** Sends each outcome that no holder has acknowledged, including those of an earlier process. It tries each once. */
  async deliverSpooled(): Promise<void> {
    for (const request of this.spool.pending()) {
      if (this.delivering.has(request.claim)) continue;
      const reply = await this.queue.ask(request, this.timing.replyMs);
      if (reply !== null) this.spool.drop(request);
    }
  }

  get idle(): boolean {
    return this.running.size === 0;
  }

  /** Stops the running attempts, and reports their outcomes to the holder. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.running);
  }

  private async runAttempt(order: Order): Promise<void> {
    if (this.stopping.signal.aborted) return;
    const attemptFields = { attempt: order.attempt, claim: randomUUID() };
    const claimReply = await this.askWithRetries({ type: 'claim', ...attemptFields, process: thisProcess() });
    if (claimReply !== 'accepted') return;

    const attemptAbort = new AbortController();
    const stop = (): void => attemptAbort.abort();
    this.stopping.signal.addEventListener('abort', stop);
    if (this.stopping.signal.aborted) stop();
    void this.sendHeartbeats({ type: 'heartbeat', ...attemptFields }, attemptAbort);
    const fetchBase = async (have: string[]): Promise<Buffer> => {
      const reply = await this.askWithRetries({ type: 'base', ...attemptFields, have }, this.timing.giveUpAfterMs / 2);
      if (reply && typeof reply === 'object' && 'bundle' in reply) return Buffer.from(reply.bundle, 'base64');
      if (reply && typeof reply === 'object' && 'fault' in reply) throw new Error(reply.fault);
      throw new Error('the holder did not send the base');
    };
    const records = recordClientFor((request) => this.askWithRetries(request), attemptFields);
    const result = await this.execute(order, attemptAbort.signal, { fetchBase, records }).finally(() => {
      stop();
      this.stopping.signal.removeEventListener('abort', stop);
    });

    const request: OutcomeRequest = { type: 'outcome', ...attemptFields, ...result };
    this.delivering.add(request.claim);
    await this.spool.keep(request);
    const outcomeReply = await this.askWithRetries(request);
    if (outcomeReply !== null) this.spool.drop(request);
    this.delivering.delete(request.claim);
  }

  /**
   * Sends heartbeats until the attempt ends. Stops the attempt if the holder refuses one, or has not replied for too
   * long.
   */
  private async sendHeartbeats(request: Request, attemptAbort: AbortController): Promise<void> {
    let acknowledgedAt = this.clock.uptime();
    while (await delay(this.timing.heartbeatMs, true, { signal: attemptAbort.signal }).catch(() => false)) {
      const reply = await this.queue.ask(request, this.timing.replyMs);
      if (reply === 'accepted') acknowledgedAt = this.clock.uptime();
      else if (reply === 'refused' || this.clock.uptime() - acknowledgedAt >= this.timing.giveUpAfterMs)
        attemptAbort.abort();
    }
  }

  /**
   * Asks until there is a reply, `giveUpAfterMs` has passed, or the worker is stopped. It always asks at least once.
   */
  private async askWithRetries(request: Request, waitMs = this.timing.replyMs): Promise<Reply | null> {
    const deadline = this.clock.uptime() + this.timing.giveUpAfterMs;
    let reply: Reply | null;
    do reply = await this.queue.ask(request, waitMs);
    while (reply === null && this.clock.uptime() < deadline && !this.stopping.signal.aborted);
    return reply;
  }
}
