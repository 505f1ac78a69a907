import type { Entry, RecallResult } from '../../core/records/entry.js';
import { recall, resolveEntry } from '../../registry/recall.js';
import type { Session } from '../session.js';

export function search(session: Session, text: string, limit?: number): RecallResult {
  return recall(session.read().store, text, null, limit);
}

/** The full text of one search result. */
export function open(session: Session, id: string): Entry {
  return resolveEntry(session.read().store, id);
}
