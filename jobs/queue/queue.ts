import type { Order } from '../../core/records/order.js';
import type { Reply, Request } from './protocol.js';

/** `local` orders need the workspace's own files. `shared` ones need only a clone, so any machine may take them. */
export type Lane = 'local' | 'shared';

export function laneOf(order: Order): Lane {
  return order.for === 'commission' && order.base.kind === 'git' ? 'shared' : 'local';
}

export type Responder = (request: Request) => Reply | Promise<Reply>;
export type OrderHandler = (order: Order) => Promise<void>;

/** The lease holder's end of the queue. */
export interface HolderEnd {
  /** Offers an order to the workers, or rejects. Sending it again while it waits or runs has no effect. */
  send(order: Order): Promise<void>;
  /** Starts answering requests. If `responder` throws, the worker gets no reply and will ask again. */
  serve(responder: Responder): void;
}

/** A worker's end of the queue. */
export interface WorkerEnd {
  /** Starts taking orders, at most `concurrency` at a time. An order that makes `handler` throw is not retried. */
  take(lane: Lane, concurrency: number, handler: OrderHandler): void;
  /** Null if no reply came in time. The request may still have been acted on. */
  ask(request: Request, waitMs: number): Promise<Reply | null>;
}

/** Carries orders to workers and requests to the holder. It only delivers, so losing or repeating a message is safe. */
export interface Queue extends HolderEnd, WorkerEnd {
  close(): Promise<void>;
}
