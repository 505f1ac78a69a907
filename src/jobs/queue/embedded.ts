import { setTimeout as delay } from 'node:timers/promises';
import type { Order } from '../../core/records/order.js';
import type { Reply, Request } from './protocol.js';
import type { Queue } from './queue.js';

/** The queue for a machine with no Redis: both ends are in this process. */
export class EmbeddedQueue implements Queue {
  readonly kind = 'embedded';
  private readonly waiting = new Map<string, Order>();
  private readonly running = new Set<string>();
  private taker: { concurrency: number; work: (order: Order) => Promise<void> } | null = null;
  private answer: ((request: Request) => Reply) | null = null;

  async send(order: Order): Promise<void> {
    if (!this.running.has(order.attempt)) this.waiting.set(order.attempt, order);
    this.deliver();
  }

  serve(answer: (request: Request) => Reply): void {
    this.answer = answer;
  }

  take(concurrency: number, work: (order: Order) => Promise<void>): void {
    this.taker = { concurrency, work };
    this.deliver();
  }

  async ask(request: Request, waitMs: number): Promise<Reply | null> {
    try {
      if (this.answer) return this.answer(request);
    } catch {
      // As on Redis, a holder that fails says nothing.
    }
    return delay(waitMs, null);
  }

  async close(): Promise<void> {
    this.taker = null;
    this.answer = null;
  }

  private deliver(): void {
    for (const [id, order] of this.waiting) {
      if (!this.taker || this.running.size >= this.taker.concurrency) return;
      this.waiting.delete(id);
      this.running.add(id);
      const next = (): void => {
        this.running.delete(id);
        this.deliver();
      };
      this.taker.work(order).then(next, next);
    }
  }
}
