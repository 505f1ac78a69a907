import { setTimeout as delay } from 'node:timers/promises';
import { codeOf, messageOf } from '../../core/errors.js';
import type { QueueKind } from '../../core/records/event.js';
import type { Order } from '../../core/records/order.js';
import { SECOND } from '../../core/time/duration.js';
import type { WorkspaceAnnouncement } from './announcement.js';
import { EmbeddedQueue } from './embedded.js';
import type { Reply, Request } from './protocol.js';
import type { Lane, OrderHandler, Queue, Responder } from './queue.js';
import type { RedisQueue } from './redis.js';
import type { RedisSource } from './redis-source.js';

const PROBE_INTERVAL = 2 * SECOND;

/**
 * The queue in the lease holder's process. Orders go through Redis while it is reachable, and through the embedded
 * queue otherwise. An order that goes through both runs once, because only one claim is accepted.
 *
 * The worker in this process sends its requests to the holder directly. So a Redis outage cannot interrupt the worker,
 * and it can claim nothing more once the lease is lost.
 */
export class HolderQueue implements Queue {
  /** Why Redis is not in use although it is configured. */
  fault: string | null = null;
  private readonly embedded = new EmbeddedQueue();
  private redis: RedisQueue | null = null;
  /** The `serve` and `take` calls made on the embedded queue. They are repeated on Redis when it connects. */
  private readonly setupSteps: ((queue: Queue) => void)[] = [];
  private stopWatching = new AbortController();
  private watching: Promise<void> | null = null;
  /** Whether it will connect to Redis only when there is an order to send. */
  private isDisconnected = false;
  /** Orders that are sent together share one new connection. */
  private connecting: Promise<void> | null = null;

  static async open(
    source: RedisSource | null,
    workspace: string,
    announcement: WorkspaceAnnouncement,
    connect: 'now' | 'when needed' = 'now',
  ): Promise<HolderQueue> {
    const queue = new HolderQueue(source, workspace, announcement);
    if (connect === 'when needed' && source?.isPrivate)
      queue.isDisconnected = await source.url().then(Boolean, () => false);
    if (source && !queue.isDisconnected) await queue.connect(source);
    return queue;
  }

  private constructor(
    private readonly source: RedisSource | null,
    private readonly workspace: string,
    private readonly announcement: WorkspaceAnnouncement,
  ) {}

  get kind(): QueueKind {
    return (this.redis || this.isDisconnected) && this.fault === null ? 'redis' : 'embedded';
  }

  async send(order: Order): Promise<void> {
    if (this.source && this.isDisconnected) {
      this.connecting ??= this.connect(this.source);
      await this.connecting;
    }
    try {
      if (this.redis && this.fault === null) return await this.redis.send(order);
    } catch (error) {
      this.recordFault(error);
    }
    return this.embedded.send(order);
  }

  serve(responder: Responder): void {
    this.onBothQueues((queue) => queue.serve(responder));
  }

  take(lane: Lane, concurrency: number, handler: OrderHandler): void {
    this.onBothQueues((queue) => queue.take(lane, concurrency, handler));
  }

  ask(request: Request, waitMs: number): Promise<Reply | null> {
    return this.embedded.ask(request, waitMs);
  }

  /** Call it only while no order waits or runs. A Redis that others can reach stays connected, for their workers. */
  async disconnectUntilNeeded(): Promise<void> {
    if (!this.source?.isPrivate || !this.redis || this.fault !== null) return;
    this.stopWatching.abort();
    await this.watching;
    await this.redis.close();
    this.redis = null;
    this.fault = null;
    this.isDisconnected = true;
    this.connecting = null;
  }

  async close(): Promise<void> {
    this.stopWatching.abort();
    await this.watching;
    await Promise.all([this.embedded.close(), this.redis?.close()]);
    await this.source?.release();
  }

  private onBothQueues(step: (queue: Queue) => void): void {
    this.setupSteps.push(step);
    for (const queue of [this.embedded, this.redis]) if (queue) step(queue);
  }

  private async connect(source: RedisSource): Promise<void> {
    await this.probe(source);
    this.isDisconnected = false;
    this.stopWatching = new AbortController();
    this.watching = this.watch(source);
  }

  private async watch(source: RedisSource): Promise<void> {
    const { signal } = this.stopWatching;
    while (await delay(PROBE_INTERVAL, true, { signal }).catch(() => false)) {
      await this.probe(source);
    }
  }

  private async probe(source: RedisSource): Promise<void> {
    try {
      const url = await source.url();
      if (!this.redis) {
        const { RedisQueue } = await import('./redis.js');
        this.redis = await RedisQueue.open(url, this.workspace);
        for (const step of this.setupSteps) step(this.redis);
      }
      await this.redis.announce(this.announcement);
      this.fault = null;
    } catch (error) {
      this.recordFault(error);
    }
  }

  /** Keeps the first cause until the outage ends. */
  private recordFault(error: unknown): void {
    const isDisconnected = codeOf(error) === null && /enableOfflineQueue|closed|max retries/i.test(messageOf(error));
    this.fault ??= isDisconnected ? 'the connection was lost' : messageOf(error).replace(/\.$/, '');
  }
}
