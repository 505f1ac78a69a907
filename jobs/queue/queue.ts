import type { Order } from '../../core/records/order.js';
import type { Reply, Request } from './protocol.js';

/** `local` orders need the workspace's own files. `shared` ones need only a clone, so any machine may take them. */
export type Lane = 'local' | 'shared';

export function laneOf(order: Order): Lane {
  return order.for === 'commission' && order.base.kind === 'git' ? 'shared' : 'local';
}

export type Answer = (request: Request) => Reply | Promise<Reply>;
export type Work = (order: Order) => Promise<void>;

/** The lease holder's end of the queue. */
export interface HolderEnd {
  /** Offers an order to the workers. Sending it again while it waits or runs adds nothing. Rejects if it cannot. */
  send(order: Order): Promise<void>;
  /** Starts answering requests. If `answer` throws, the worker gets no reply and will ask again. */
  serve(answer: Answer): void;
}

/** A worker's end of the queue. */
export interface WorkerEnd {
  /** Starts taking orders, at most `concurrency` at a time. An order that makes `work` throw is not retried. */
  take(lane: Lane, concurrency: number, work: Work): void;
  /** Null if no reply came in time. The request may still have been acted on. */
  ask(request: Request, waitMs: number): Promise<Reply | null>;
}

/** Carries orders out and requests back. It only delivers: it may lose or repeat anything, and nothing is harmed. */
export interface Queue extends HolderEnd, WorkerEnd {
  close(): Promise<void>;
}
