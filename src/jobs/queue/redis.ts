import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { Queue as Orders, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { SECOND } from '../../core/duration.js';
import { Order } from '../../core/records/order.js';
import { connect, whenReady } from './connection.js';
import { Reply, Request } from './protocol.js';
import type { Queue } from './queue.js';

const Asked = z.object({ id: z.string(), replyTo: z.string(), request: Request });
const Answered = z.object({ id: z.string(), reply: Reply });

/** How long a list that nobody reads is kept, in seconds. */
const UNREAD_FOR = 120;

/** Orders go out through BullMQ. Requests and replies are plain lists, since each is worthless a moment later. */
export class RedisQueue implements Queue {
  readonly kind = 'redis';
  private readonly orders: Orders<Order>;
  private readonly requests: string;
  private readonly replies: string;
  private readonly awaited = new Map<string, (reply: Reply) => void>();
  private readonly connections: Redis[] = [];
  private worker: Worker | null = null;
  private closed = false;

  /** `prefix` keeps this workspace's keys apart from any other's. */
  static async open(url: string, prefix: string): Promise<RedisQueue> {
    return new RedisQueue(url, prefix, await whenReady(connect(url, 'prompt')));
  }

  private constructor(
    private readonly url: string,
    private readonly prefix: string,
    private readonly redis: Redis,
  ) {
    this.requests = `${prefix}:requests`;
    this.replies = `${prefix}:replies:${randomUUID()}`;
    this.orders = new Orders<Order>('orders', { connection: redis, prefix, skipVersionCheck: true });
    this.orders.on('error', () => {});
    void this.read(this.replies, Answered, ({ id, reply }) => this.awaited.get(id)?.(reply));
  }

  async send(order: Order): Promise<void> {
    // Nothing is kept once it has run: BullMQ silently ignores an id for as long as it remembers it.
    await this.orders.add('order', order, { jobId: order.attempt, removeOnComplete: true, removeOnFail: true });
  }

  serve(answer: (request: Request) => Reply): void {
    void this.read(this.requests, Asked, ({ id, replyTo, request }) => {
      void this.push(replyTo, JSON.stringify({ id, reply: answer(request) }));
    });
  }

  take(concurrency: number, work: (order: Order) => Promise<void>): void {
    this.worker = new Worker('orders', (job) => work(Order.parse(job.data)), {
      connection: this.patientConnection(),
      prefix: this.prefix,
      concurrency,
      // These only free an order whose worker died before claiming it. Retries are the holder's business.
      lockDuration: 10 * SECOND,
      stalledInterval: 5 * SECOND,
      runRetryDelay: SECOND,
      skipVersionCheck: true,
    }).on('error', () => {});
  }

  async ask(request: Request, waitMs: number): Promise<Reply | null> {
    const id = randomUUID();
    const message = JSON.stringify({ id, replyTo: this.replies, request });
    let timer: NodeJS.Timeout | undefined;
    const reply = await new Promise<Reply | null>((resolve) => {
      this.awaited.set(id, resolve);
      timer = setTimeout(resolve, waitMs, null);
      void this.push(this.requests, message);
    });
    clearTimeout(timer);
    this.awaited.delete(id);
    // Taken back, so that copies do not pile up while there is no holder.
    if (reply === null) this.redis.lrem(this.requests, 1, message).catch(() => {});
    return reply;
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled([this.worker?.close(true), this.orders.close()]);
    for (const connection of [this.redis, ...this.connections]) connection.disconnect();
  }

  private patientConnection(): Redis {
    const connection = connect(this.url, 'patient');
    this.connections.push(connection);
    return connection;
  }

  /** A message that cannot be sent is dropped. Its asker hears nothing, and asks again. */
  private async push(list: string, message: string): Promise<void> {
    await Promise.allSettled([this.redis.rpush(list, message), this.redis.expire(list, UNREAD_FOR)]);
  }

  private async read<Message>(
    list: string,
    schema: z.ZodType<Message>,
    use: (message: Message) => void,
  ): Promise<void> {
    const connection = this.patientConnection();
    while (!this.closed) {
      try {
        const [, text] = (await connection.blpop(list, 30)) ?? [];
        if (text !== undefined) use(schema.parse(JSON.parse(text)));
      } catch {
        // The message was malformed or could not be answered, or the connection broke. Its sender will ask again.
        if (!this.closed) await delay(50);
      }
    }
  }
}
