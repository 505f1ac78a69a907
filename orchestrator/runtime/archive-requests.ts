import { isForCommission } from '../../core/records/attempt.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import type { Reply, Request } from '../../jobs/queue/protocol.js';
import { openEntry, recall } from '../../registry/recall.js';
import { findAttempt } from '../../store/attempts.js';
import { insertArchivedEntry } from '../../store/entries.js';
import type { Store } from '../../store/store.js';
import { recallScopeOf } from '../dispatch/recall-scope.js';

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
      return { recalled: recall(store, request.query, recallScopeOf(store, attempt)) };
    case 'open':
      return { entry: openEntry(store, request.id, recallScopeOf(store, attempt)) };
  }
}
