import { DAY } from '../core/time/duration.js';
import { record } from '../store/events.js';
import { lastReadAt } from '../store/source-reads.js';
import type { Store } from '../store/store.js';
import type { Row } from './sources/row.js';

/** An export can lag behind its tracker. A row that is older than this shows only that the export has become wider. */
const MAX_LAG = 14 * DAY;

/** Returns a function that records which of a source's new rows are news. In its first import, none is. */
export function newItemRecorder(store: Store, source: string): (added: readonly [id: string, row: Row][]) => void {
  const lastRead = lastReadAt(store, source);
  return (added) => {
    if (lastRead === null) return;
    const isRecent = (at: number): boolean => at >= lastRead - MAX_LAG;
    const opened = added.filter(([, { state, createdAt }]) => state === 'open' && isRecent(createdAt ?? lastRead));
    const closed = added.filter(([, { state, moves }]) => state === 'done' && moves.some(({ at }) => at > lastRead));
    if (opened.length + closed.length > 0)
      record(store, { type: 'items.found', opened: opened.map(([id]) => id), closed: closed.map(([id]) => id) });
  };
}
