import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { Queue as Orders, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { Order } from '../../core/records/order.js';
import { SECOND } from '../../core/time/duration.js';
import { connect, whenReady } from './connection.js';
import { Reply, Request } from './protocol.js';
import { type Answer, type Lane, laneOf, type Queue, type Work } from './queue.js';
import { type Signpost, signpostKey } from './signpost.js';

const Asked = z.object({ id: z.string(), replyTo: z.string(), request: Request });
const Answered = z.object({ id: z.string(), reply: Reply });

/** How long a list that nobody reads is kept, in seconds. */
const UNREAD_FOR = 120;
/** A large outcome is given the time to cross a slow link. */
const SLOWEST_BYTES_PER_MS = 500;

/** Orders go out through BullMQ. Requests and replies are plain lists, since each is worthless a moment later. */
export class RedisQueue implements Queue {
  private readonly prefix: string;
  private readonly orders: Record<Lane, Orders<Order>>;
  private readonly requests: string;
  private readonly replies: string;
  private readonly awaited = new Map<string, (reply: Reply) => void>();
  private readonly connections: Redis[] = [];
  private readonly workers: Worker[] = [];
  private listening = false;
  private closed = false;

  /** The workspace's id keeps its keys apart from any other's. */
  static async open(url: string, workspace: string): Promise<RedisQueue> {
    return new RedisQueue(url, workspace, await whenReady(connect(url, 'prompt')));
  }

  private constructor(
    private readonly url: string,
    private readonly workspace: string,
    private readonly redis: Redis,
  ) {
    const prefix = `steward:${workspace}`;
    const lane = (name: Lane): Orders<Order> =>
      new Orders<Order>(name, { connection: redis, prefix, skipVersionCheck: true }).on('error', () => {});
    this.prefix = prefix;
    this.requests = `${prefix}:requests`;
    this.replies = `${prefix}:replies:${randomUUID()}`;
    this.orders = { local: lane('local'), shared: lane('shared') };
  }

  /** Tells other machines that this workspace is here. It rejects if Redis does not answer, so it is the probe too. */
  async post(signpost: Signpost): Promise<void> {
    await this.redis.set(signpostKey(this.workspace), JSON.stringify(signpost), 'EX', UNREAD_FOR);
  }

  /** Shows that this Redis can do all that a night needs of it, and leaves nothing in it. For a queue that is not in use. */
  async rehearse(): Promise<void> {
    try {
      await this.orders.local.getJobCounts();
      this.serve(() => 'accepted');
      if (await this.ask({ type: 'heartbeat', attempt: '', claim: '' }, 5 * SECOND)) return;
      throw new Error('it took a connection, but would not carry a message');
    } finally {
      await this.redis.del(...Object.values(this.orders).map((lane) => lane.toKey('meta')));
    }
  }

  async send(order: Order): Promise<void> {
    // Nothing is kept once it has run: BullMQ silently ignores an id for as long as it remembers it.
    const options = { jobId: order.attempt, removeOnComplete: true, removeOnFail: true };
    await this.orders[laneOf(order)].add('order', order, options);
  }

  serve(answer: Answer): void {
    const respond = async ({ id, replyTo, request }: z.infer<typeof Asked>): Promise<void> =>
      this.push(replyTo, JSON.stringify({ id, reply: await answer(request) }));
    void this.read(this.requests, Asked, (asked) => void respond(asked).catch(() => {}));
  }

  take(lane: Lane, concurrency: number, work: Work): void {
    const worker = new Worker(lane, (job) => work(Order.parse(job.data)), {
      connection: this.patientConnection(),
      prefix: this.prefix,
      concurrency,
      // These only free an order whose worker died before claiming it. Retries are the holder's business.
      lockDuration: 10 * SECOND,
      stalledInterval: 10 * SECOND,
      runRetryDelay: SECOND,
      skipVersionCheck: true,
    });
    this.workers.push(worker.on('error', () => {}));
  }

  async ask(request: Request, waitMs: number): Promise<Reply | null> {
    if (!this.listening) void this.read(this.replies, Answered, ({ id, reply }) => this.awaited.get(id)?.(reply));
    this.listening = true;
    const id = randomUUID();
    const message = JSON.stringify({ id, replyTo: this.replies, request });
    let timer: NodeJS.Timeout | undefined;
    const reply = await new Promise<Reply | null>((resolve) => {
      this.awaited.set(id, resolve);
      timer = setTimeout(resolve, waitMs + message.length / SLOWEST_BYTES_PER_MS, null);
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
    await Promise.allSettled([
      ...this.workers.map((worker) => worker.close(true)),
      ...Object.values(this.orders).map((lane) => lane.close()),
    ]);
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
        // The message was malformed, or the connection broke. Its sender will ask again.
        if (!this.closed) await delay(50);
      }
    }
  }
}
