import { query } from './query.js';
import type { Store } from './store.js';

/** A queue at one moment. `consumer` is any value that changes when the queue's consumer makes progress. */
export interface QueueSample {
  length: number;
  consumer: string;
}

export interface QueueMark extends QueueSample {
  at: number;
}

const byName = query<[string], QueueMark>('SELECT length, consumer, at FROM queue_marks WHERE name = ?');
const replace = query<[string, number, string, number]>('REPLACE INTO queue_marks VALUES (?, ?, ?, ?)');
const internalCounts = query<[], { waiting: number; started: number; pending: number; sent: number }>(`
  SELECT (SELECT count(*) FROM commissions WHERE state = 'queued') AS waiting,
    (SELECT count(*) FROM attempts WHERE commission IS NOT NULL) AS started,
    (SELECT count(*) FROM notices WHERE state = 'pending') AS pending,
    (SELECT count(*) FROM notices WHERE state = 'sent') AS sent`);

export function queueMark(store: Store, name: string): QueueMark | null {
  return byName.get(store, name);
}

export function putQueueMark(store: Store, name: string, { length, consumer }: QueueSample): void {
  replace.run(store, name, length, consumer, store.clock.now());
}

export function internalQueues(store: Store): Record<'commissions' | 'notices', QueueSample> {
  const { waiting, started, pending, sent } = internalCounts.one(store);
  return {
    commissions: { length: waiting, consumer: String(started) },
    notices: { length: pending, consumer: String(sent) },
  };
}
