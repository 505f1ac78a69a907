import { setTimeout as delay } from 'node:timers/promises';
import type { Order } from '../../core/records/order.js';
import type { Reply, Request } from './protocol.js';
import { type Lane, laneOf, type OrderHandler, type Queue, type Responder } from './queue.js';

/** A worker that gets no reply asks again at once. This delay prevents a busy loop. */
const NO_REPLY_DELAY_MS = 100;

/** The queue that needs no Redis: both ends are in this process. */
export class EmbeddedQueue implements Queue {
  private readonly waiting = new Map<string, Order>();
  private readonly running = new Set<string>();
  private readonly consumers = new Map<Lane, { freeCapacity: number; handler: OrderHandler }>();
  private responder: Responder | null = null;

  async send(order: Order): Promise<void> {
    if (!this.running.has(order.attempt)) this.waiting.set(order.attempt, order);
    this.deliver();
  }

  serve(responder: Responder): void {
    this.responder = responder;
  }

  take(lane: Lane, concurrency: number, handler: OrderHandler): void {
    this.consumers.set(lane, { freeCapacity: concurrency, handler });
    this.deliver();
  }

  async ask(request: Request, waitMs: number): Promise<Reply | null> {
    try {
      if (this.responder) return await this.responder(request);
    } catch {
      // As with Redis, the worker gets no reply when the holder throws.
    }
    return delay(Math.min(waitMs, NO_REPLY_DELAY_MS), null);
  }

  async close(): Promise<void> {
    this.consumers.clear();
    this.responder = null;
  }

  private deliver(): void {
    for (const [id, order] of this.waiting) {
      const consumer = this.consumers.get(laneOf(order));
      if (!consumer || consumer.freeCapacity === 0) continue;
      this.waiting.delete(id);
      this.running.add(id);
      consumer.freeCapacity -= 1;
      const onFinished = (): void => {
        this.running.delete(id);
        consumer.freeCapacity += 1;
        this.deliver();
      };
      consumer.handler(order).then(onFinished, onFinished);
    }
  }
}
