import type { QueueKind } from '../../core/records/event.js';
import type { Order } from '../../core/records/order.js';
import type { Reply, Request } from './protocol.js';

/** The lease holder's end of the queue. */
export interface HolderEnd {
  /** Offers an order to the workers. Sending it again while it waits or runs adds nothing. Rejects if it cannot. */
  send(order: Order): Promise<void>;
  /** Starts answering requests. If `answer` throws, the worker gets no reply and will ask again. */
  serve(answer: (request: Request) => Reply): void;
}

/** A worker's end of the queue. */
export interface WorkerEnd {
  /** Starts taking orders, at most `concurrency` at a time. An order that makes `work` throw is not retried. */
  take(concurrency: number, work: (order: Order) => Promise<void>): void;
  /** Null if no reply came in time. The request may still have been acted on. */
  ask(request: Request, waitMs: number): Promise<Reply | null>;
}

/** Carries orders out and requests back. It only delivers: it may lose or repeat anything, and nothing is harmed. */
export interface Queue extends HolderEnd, WorkerEnd {
  readonly kind: QueueKind;
  close(): Promise<void>;
}
