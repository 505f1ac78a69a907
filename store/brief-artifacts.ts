import { sha256 } from '../core/text/text.js';
import { query } from './query.js';
import type { Store } from './store.js';

const insert = query<[string, string, string]>(
  "INSERT INTO entries (kind, id, title, text) VALUES ('artifact', ?, ?, ?) ON CONFLICT DO NOTHING",
);

/** Keeps text that did not fit in a brief, and returns its id. It belongs to no attempt, so other work cannot find it. */
export function saveBriefArtifact(store: Store, title: string, text: string): string {
  const id = `artifact-${sha256(text).slice(0, 16)}`;
  insert.run(store, id, title, text);
  return id;
}
