import type { CommissionAttempt } from '../../core/records/attempt.js';
import { isForCommission } from '../../core/records/attempt.js';
import { attemptBehind } from '../../core/records/entry.js';
import type { Reply, Request } from '../../jobs/queue/protocol.js';
import { openEntry, recall } from '../../registry/recall.js';
import { findAttempt } from '../../store/attempts.js';
import type { Sight } from '../../store/entries.js';
import { insertPaper } from '../../store/entries.js';
import type { Store } from '../../store/store.js';
import { trialOfCell } from '../../store/trials.js';

/** Stores a running attempt's documents, and searches the store for the attempt. */
export function answerArchiveRequest(
  store: Store,
  request: Extract<Request, { type: 'shelve' | 'recall' | 'open' }>,
): Reply {
  const attempt = findAttempt(store, request.attempt);
  if (attempt?.state !== 'started' || attempt.claim?.id !== request.claim || !isForCommission(attempt))
    return 'refused';
  switch (request.type) {
    case 'shelve':
      insertPaper(store, attempt.id, request.paper);
      return 'accepted';
    case 'recall':
      return { recalled: recall(store, request.query, visibilityFor(store, attempt)) };
    case 'open':
      return { entry: openEntry(store, request.id, visibilityFor(store, attempt)) };
  }
}

/**
 * Among its commission's attempts, an attempt sees only those that it continues. The others may come from another
 * model, or may have lost their files.
 */
function visibilityFor(store: Store, { id, order: { commission, assignment } }: CommissionAttempt): Sight {
  const earlier = assignment?.chapters.map((chapter) => attemptBehind(chapter.id)) ?? [];
  return { own: [...new Set([id, ...earlier])], commission, last: trialOfCell(store, commission)?.lastEntry ?? null };
}
