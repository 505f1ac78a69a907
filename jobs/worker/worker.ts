import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { thisProcess } from '../../core/process/identity.js';
import type { Order } from '../../core/records/order.js';
import type { Clock } from '../../core/time/clock.js';
import { type Reply, type Request, TIMING, type Timing } from '../queue/protocol.js';
import type { Lane, WorkerEnd } from '../queue/queue.js';
import type { Execute } from './execute.js';
import { libraryThrough } from './library.js';
import type { OutcomeRequest, Spool } from './spool.js';

/** Takes orders and sees each through the protocol: claim, heartbeats, outcome. It never touches the store. */
export class Worker {
  private readonly stopping = new AbortController();
  private readonly running = new Set<Promise<void>>();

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
      const attempt = this.attempt(order).finally(() => this.running.delete(attempt));
      this.running.add(attempt);
      return attempt;
    });
  }

  /** Hands in outcomes that no holder has acknowledged, an earlier process's among them. It asks once for each. */
  async handIn(): Promise<void> {
    for (const request of this.spool.pending()) {
      if ((await this.queue.ask(request, this.timing.replyMs)) !== null) this.spool.drop(request);
    }
  }

  get idle(): boolean {
    return this.running.size === 0;
  }

  /** Ends what is running, and tells the holder so. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.running);
  }

  private async attempt(order: Order): Promise<void> {
    if (this.stopping.signal.aborted) return;
    const about = { attempt: order.attempt, claim: randomUUID() };
    if ((await this.insist({ type: 'claim', ...about, process: thisProcess() })) !== 'accepted') return;

    const over = new AbortController();
    const stop = (): void => over.abort();
    this.stopping.signal.addEventListener('abort', stop);
    if (this.stopping.signal.aborted) stop();
    void this.beat({ type: 'heartbeat', ...about }, over);
    const fetchBase = async (have: string[]): Promise<Buffer> => {
      const reply = await this.insist({ type: 'base', ...about, have }, this.timing.patienceMs / 2);
      if (reply && typeof reply === 'object' && 'bundle' in reply) return Buffer.from(reply.bundle, 'base64');
      throw new Error(
        reply && typeof reply === 'object' && 'fault' in reply ? reply.fault : 'the holder did not send the base',
      );
    };
    const library = libraryThrough((request) => this.insist(request), about);
    const result = await this.execute(order, over.signal, { fetchBase, library }).finally(() => {
      stop();
      this.stopping.signal.removeEventListener('abort', stop);
    });

    const request: OutcomeRequest = { type: 'outcome', ...about, ...result };
    this.spool.keep(request);
    if ((await this.insist(request)) !== null) this.spool.drop(request);
  }

  /** Beats until the attempt is over, and ends it if the holder says so or has said nothing for too long. */
  private async beat(request: Request, over: AbortController): Promise<void> {
    let acknowledged = this.clock.uptime();
    while (await delay(this.timing.heartbeatMs, true, { signal: over.signal }).catch(() => false)) {
      const reply = await this.queue.ask(request, this.timing.replyMs);
      if (reply === 'accepted') acknowledged = this.clock.uptime();
      else if (reply === 'refused' || this.clock.uptime() - acknowledged >= this.timing.patienceMs) over.abort();
    }
  }

  /** Asks until there is a reply, patience runs out, or the worker is stopped. It always asks once. */
  private async insist(request: Request, waitMs = this.timing.replyMs): Promise<Reply | null> {
    const deadline = this.clock.uptime() + this.timing.patienceMs;
    let reply: Reply | null;
    do reply = await this.queue.ask(request, waitMs);
    while (reply === null && this.clock.uptime() < deadline && !this.stopping.signal.aborted);
    return reply;
  }
}
