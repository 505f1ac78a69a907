import { query } from './query.js';
import type { Store } from './store.js';

/** How a model classified a case. A null `class` means that the case was examined and left to the rules. */
export interface Classification {
  class: string | null;
  reason: string | null;
}

const byDigest = query<[string], Classification>('SELECT class, reason FROM classifications WHERE digest = ?');
const replace = query<[string, string | null, string | null]>('REPLACE INTO classifications VALUES (?, ?, ?)');

export function classificationOf(store: Store, digest: string): Classification | null {
  return byDigest.get(store, digest);
}

export function putClassification(store: Store, digest: string, classification: Classification): void {
  replace.run(store, digest, classification.class, classification.reason);
}
