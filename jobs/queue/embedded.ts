import { setTimeout as delay } from 'node:timers/promises';
import type { Order } from '../../core/records/order.js';
import type { Reply, Request } from './protocol.js';
import { type Answer, type Lane, laneOf, type Queue, type Work } from './queue.js';

/** A worker that has had no reply asks again at once, and must not spin. */
const SILENCE_MS = 100;

/** The queue that needs no Redis: both ends are in this process. */
export class EmbeddedQueue implements Queue {
  private readonly waiting = new Map<string, Order>();
  private readonly running = new Set<string>();
  private readonly takers = new Map<Lane, { room: number; work: Work }>();
  private answer: Answer | null = null;

  async send(order: Order): Promise<void> {
    if (!this.running.has(order.attempt)) this.waiting.set(order.attempt, order);
    this.deliver();
  }

  serve(answer: Answer): void {
    this.answer = answer;
  }

  take(lane: Lane, concurrency: number, work: Work): void {
    this.takers.set(lane, { room: concurrency, work });
    this.deliver();
  }

  async ask(request: Request, waitMs: number): Promise<Reply | null> {
    try {
      if (this.answer) return await this.answer(request);
    } catch {
      // As on Redis, a holder that fails says nothing.
    }
    return delay(Math.min(waitMs, SILENCE_MS), null);
  }

  async close(): Promise<void> {
    this.takers.clear();
    this.answer = null;
  }

  private deliver(): void {
    for (const [id, order] of this.waiting) {
      const taker = this.takers.get(laneOf(order));
      if (!taker || taker.room === 0) continue;
      this.waiting.delete(id);
      this.running.add(id);
      taker.room -= 1;
      const next = (): void => {
        this.running.delete(id);
        taker.room += 1;
        this.deliver();
      };
      taker.work(order).then(next, next);
    }
  }
}
