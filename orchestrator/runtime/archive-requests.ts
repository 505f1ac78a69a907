import type { CommissionAttempt } from '../../core/records/attempt.js';
import { isForCommission } from '../../core/records/attempt.js';
import { attemptOfChapter } from '../../core/records/entry.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import type { Reply, Request } from '../../jobs/queue/protocol.js';
import { openEntry, recall } from '../../registry/recall.js';
import { findAttempt } from '../../store/attempts.js';
import type { RecallScope } from '../../store/entries.js';
import { insertArchivedEntry } from '../../store/entries.js';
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
      insertArchivedEntry(store, attempt.id, redactorFor(store.workspace.root).redactAll(request.paper));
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
function visibilityFor(store: Store, { id, order: { commission, assignment } }: CommissionAttempt): RecallScope {
  const earlier = assignment?.chapters.map((chapter) => attemptOfChapter(chapter.id)) ?? [];
  return {
    attempts: [...new Set([id, ...earlier])],
    commission,
    lastEntry: trialOfCell(store, commission)?.lastEntry ?? null,
  };
}
