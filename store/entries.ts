import type { ArchivedEntry, Entry, EntryKind, Hit } from '../core/records/entry.js';
import { query } from './query.js';
import type { Store } from './store.js';

/**
 * The entries that a worker may see: those archived by `attempts`, and others up to `lastEntry`, except those of
 * `commission`.
 */
export interface RecallScope {
  attempts: string[];
  commission: string;
  /** Null for no limit. With a limit, the worker also cannot see entries that other work archived. */
  lastEntry: number | null;
}

type ScopeParameters = { attempts: string | null; commission: string | null; last: number | null };
type Match = Pick<Hit, 'kind' | 'id' | 'title' | 'excerpt'>;

// The table `papers` records which attempts archived each entry.
const IN_SCOPE = `(@attempts IS NULL OR e.id IN (SELECT entry FROM papers WHERE attempt IN (SELECT value FROM json_each(@attempts)))
  OR iif(@last IS NULL, e.attempt IS NULL OR e.attempt NOT LIKE @commission || '.%', e.attempt IS NULL AND e.n <= @last))`;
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
const newest = query<[], { n: number }>('SELECT coalesce(max(n), 0) AS n FROM entries');
const insert = query<[ArchivedEntry & { attempt: string }]>(`
  INSERT INTO entries (kind, id, attempt, title, text) VALUES (@kind, @id, @attempt, @title, @text) ON CONFLICT DO NOTHING`);

const linkToAttempt = query<[string, string]>('INSERT OR IGNORE INTO papers VALUES (?, ?)');

function scopeParameters(scope: RecallScope | null): ScopeParameters {
  return {
    attempts: scope && JSON.stringify(scope.attempts),
    commission: scope?.commission ?? null,
    last: scope?.lastEntry ?? null,
  };
}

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

export function countEntries(store: Store): Record<EntryKind | 'withheld', number> {
  const counts = { item: 0, ruling: 0, report: 0, chapter: 0, artifact: 0, withheld: 0 };
  for (const { kind, n } of countByKind.all(store)) counts[kind] = n;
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
