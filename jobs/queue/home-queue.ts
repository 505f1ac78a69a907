import { setTimeout as delay } from 'node:timers/promises';
import { codeOf, messageOf } from '../../core/errors.js';
import type { QueueKind } from '../../core/records/event.js';
import type { Order } from '../../core/records/order.js';
import { SECOND } from '../../core/time/duration.js';
import { EmbeddedQueue } from './embedded.js';
import type { Reply, Request } from './protocol.js';
import type { Answer, Lane, Queue, Work } from './queue.js';
import type { RedisQueue } from './redis.js';
import type { RedisSource } from './redis-source.js';
import type { Signpost } from './signpost.js';

const PROBE_EVERY = 2 * SECOND;

/**
 * The queue as the lease holder's process has it. Orders go through Redis while it answers, and through the embedded
 * queue while it does not. One that goes through both runs once, since only one claim is accepted.
 *
 * The worker in this process asks its own holder directly. So an outage cannot interrupt it, and once the lease is
 * lost it can claim nothing more.
 */
export class HomeQueue implements Queue {
  /** Why Redis is not in use, although it is wanted. */
  fault: string | null = null;
  private readonly embedded = new EmbeddedQueue();
  private redis: RedisQueue | null = null;
  /** What has been asked of the embedded queue, to be asked of Redis too when it comes. */
  private readonly duties: ((queue: Queue) => void)[] = [];
  private readonly closing = new AbortController();
  private watching: Promise<void> | null = null;

  static async open(source: RedisSource | null, workspace: string, signpost: Signpost): Promise<HomeQueue> {
    const queue = new HomeQueue(source, workspace, signpost);
    if (source) {
      await queue.probe(source);
      queue.watching = queue.watch(source);
    }
    return queue;
  }

  private constructor(
    private readonly source: RedisSource | null,
    private readonly workspace: string,
    private readonly signpost: Signpost,
  ) {}

  get kind(): QueueKind {
    return this.redis && this.fault === null ? 'redis' : 'embedded';
  }

  async send(order: Order): Promise<void> {
    try {
      if (this.redis && this.fault === null) return await this.redis.send(order);
    } catch (error) {
      this.fail(error);
    }
    return this.embedded.send(order);
  }

  serve(answer: Answer): void {
    this.onBoth((queue) => queue.serve(answer));
  }

  take(lane: Lane, concurrency: number, work: Work): void {
    this.onBoth((queue) => queue.take(lane, concurrency, work));
  }

  ask(request: Request, waitMs: number): Promise<Reply | null> {
    return this.embedded.ask(request, waitMs);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.watching;
    await Promise.all([this.embedded.close(), this.redis?.close()]);
    await this.source?.release();
  }

  private onBoth(duty: (queue: Queue) => void): void {
    this.duties.push(duty);
    for (const queue of [this.embedded, this.redis]) if (queue) duty(queue);
  }

  private async watch(source: RedisSource): Promise<void> {
    while (await delay(PROBE_EVERY, true, { signal: this.closing.signal }).catch(() => false)) await this.probe(source);
  }

  private async probe(source: RedisSource): Promise<void> {
    try {
      const url = await source.url();
      if (!this.redis) {
        const { RedisQueue } = await import('./redis.js');
        this.redis = await RedisQueue.open(url, this.workspace);
        for (const duty of this.duties) duty(this.redis);
      }
      await this.redis.post(this.signpost);
      this.fault = null;
    } catch (error) {
      this.fail(error);
    }
  }

  /** The first cause stands for the whole outage. */
  private fail(error: unknown): void {
    const unplugged = codeOf(error) === null && /enableOfflineQueue|closed|max retries/i.test(messageOf(error));
    this.fault ??= unplugged ? 'the connection was lost' : messageOf(error).replace(/\.$/, '');
  }
}
