import type { ArchivedEntry, Entry, EntryKind, Hit } from '../core/records/entry.js';
import { query } from './query.js';
import { IN_SCOPE, type RecallScope, type ScopeParameters, scopeParameters } from './recall-scope.js';
import type { Store } from './store.js';

type Match = Pick<Hit, 'kind' | 'id' | 'title' | 'excerpt'>;

const MATCHES = `FROM entry_words JOIN entries e ON e.n = entry_words.rowid WHERE entry_words MATCH @match AND ${IN_SCOPE}`;

const best = query<[ScopeParameters & { match: string; limit: number }], Match>(
  `SELECT e.kind, e.id, e.title, snippet(entry_words, 1, '', '', '…', 32) AS excerpt ${MATCHES} ORDER BY rank LIMIT @limit`,
);
const matchesInScope = query<[ScopeParameters & { match: string }], { n: number }>(`SELECT count(*) AS n ${MATCHES}`);
const allMatches = query<[string], { n: number }>('SELECT count(*) AS n FROM entry_words WHERE entry_words MATCH ?');
// An artifact's id is its hash, so a worker that knows the id has already been shown the artifact.
const byId = query<[ScopeParameters & { id: string }], Entry>(
  `SELECT kind, id, title, text FROM entries e WHERE id = @id AND (kind = 'artifact' OR ${IN_SCOPE})`,
);
const countByKind = query<[], { kind: EntryKind | 'withheld'; n: number }>('SELECT kind, n FROM entry_counts');
const countInScope = query<[ScopeParameters], { kind: EntryKind | 'withheld'; n: number }>(
  `SELECT iif(typeof(text) = 'null', 'withheld', kind) AS kind, count(*) AS n FROM entries e WHERE ${IN_SCOPE} GROUP BY 1`,
);
const newest = query<[], { n: number }>('SELECT coalesce(max(n), 0) AS n FROM entries');
const insert = query<[ArchivedEntry & { attempt: string }]>(`
  INSERT INTO entries (kind, id, attempt, title, text) VALUES (@kind, @id, @attempt, @title, @text) ON CONFLICT DO NOTHING`);

const linkToAttempt = query<[string, string]>('INSERT OR IGNORE INTO papers VALUES (?, ?)');

/** Builds a full-text query. Each word is quoted, so that no word is read as an operator. */
export function fullTextQueryOf(words: readonly string[], operator: 'AND' | 'OR'): string {
  return words.map((word) => `"${word.replaceAll('"', '""')}"`).join(` ${operator} `);
}

/** The best match first. For the author, `scope` is null and every entry is visible. */
export function bestMatches(store: Store, match: string, scope: RecallScope | null, limit: number): Match[] {
  return best.all(store, { ...scopeParameters(scope), match, limit });
}

export function countMatches(store: Store, match: string, scope: RecallScope | null): number {
  return (scope ? matchesInScope.one(store, { ...scopeParameters(scope), match }) : allMatches.one(store, match)).n;
}

export function findEntry(store: Store, id: string, scope: RecallScope | null): Entry | null {
  return byId.get(store, { ...scopeParameters(scope), id });
}

export function countEntries(store: Store, scope: RecallScope | null): Record<EntryKind | 'withheld', number> {
  const counts = { item: 0, ruling: 0, report: 0, chapter: 0, artifact: 0, withheld: 0 };
  const rows = scope?.given ? countInScope.all(store, scopeParameters(scope)) : countByKind.all(store);
  for (const { kind, n } of rows) counts[kind] = n;
  return counts;
}

export function lastEntry(store: Store): number {
  return newest.one(store).n;
}

/** An entry that is already stored is not changed. */
export function insertArchivedEntry(store: Store, attempt: string, paper: ArchivedEntry): void {
  store.write(() => {
    insert.run(store, { ...paper, attempt });
    linkToAttempt.run(store, attempt, paper.id);
  });
}
