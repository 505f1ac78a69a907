import type { Entry, EntryKind, Hit, Paper } from '../core/records/entry.js';
import { query } from './query.js';
import type { Store } from './store.js';

/** What a worker may see: the papers of the attempts in `own`, and other entries up to `last` but for its commission's. */
export interface Sight {
  own: string[];
  commission: string;
  /** Null if there is no such bound. With one, it sees no other work's papers either. */
  last: number | null;
}

type Seen = { own: string | null; commission: string | null; last: number | null };
type Match = Pick<Hit, 'kind' | 'id' | 'title' | 'excerpt'>;

const IN_SIGHT = `(@own IS NULL OR e.id IN (SELECT entry FROM papers WHERE attempt IN (SELECT value FROM json_each(@own)))
  OR iif(@last IS NULL, e.attempt IS NULL OR e.attempt NOT LIKE @commission || '.%', e.attempt IS NULL AND e.n <= @last))`;
const MATCHES = `FROM entry_words JOIN entries e ON e.n = entry_words.rowid WHERE entry_words MATCH @match AND ${IN_SIGHT}`;

const best = query<[Seen & { match: string; most: number }], Match>(
  `SELECT e.kind, e.id, e.title, snippet(entry_words, 1, '', '', '…', 32) AS excerpt ${MATCHES} ORDER BY rank LIMIT @most`,
);
const seenMatches = query<[Seen & { match: string }], { n: number }>(`SELECT count(*) AS n ${MATCHES}`);
const allMatches = query<[string], { n: number }>('SELECT count(*) AS n FROM entry_words WHERE entry_words MATCH ?');
// An artifact's id is its hash, so whoever can name it has been shown it.
const byId = query<[Seen & { id: string }], Entry>(
  `SELECT kind, id, title, text FROM entries e WHERE id = @id AND (kind = 'artifact' OR ${IN_SIGHT})`,
);
const tally = query<[], { kind: EntryKind | 'withheld'; n: number }>('SELECT kind, n FROM entry_counts');
const newest = query<[], { n: number }>('SELECT coalesce(max(n), 0) AS n FROM entries');
const insert = query<[Paper & { attempt: string }]>(`
  INSERT INTO entries (kind, id, attempt, title, text) VALUES (@kind, @id, @attempt, @title, @text) ON CONFLICT DO NOTHING`);

const credit = query<[string, string]>('INSERT OR IGNORE INTO papers VALUES (?, ?)');

function seen(sight: Sight | null): Seen {
  return { own: sight && JSON.stringify(sight.own), commission: sight?.commission ?? null, last: sight?.last ?? null };
}

/** Each word is quoted, so that none is ever an operator. */
export function matchOf(words: readonly string[], needs: 'AND' | 'OR'): string {
  return words.map((word) => `"${word.replaceAll('"', '""')}"`).join(` ${needs} `);
}

/** The best first. The author has no `sight`, and sees all. */
export function bestMatches(store: Store, match: string, sight: Sight | null, most: number): Match[] {
  return best.all(store, { ...seen(sight), match, most });
}

export function countMatches(store: Store, match: string, sight: Sight | null): number {
  return (sight ? seenMatches.one(store, { ...seen(sight), match }) : allMatches.one(store, match)).n;
}

export function findEntry(store: Store, id: string, sight: Sight | null): Entry | null {
  return byId.get(store, { ...seen(sight), id });
}

export function countEntries(store: Store): Record<EntryKind | 'withheld', number> {
  const counts = { item: 0, ruling: 0, report: 0, chapter: 0, artifact: 0, withheld: 0 };
  for (const { kind, n } of tally.all(store)) counts[kind] = n;
  return counts;
}

export function lastEntry(store: Store): number {
  return newest.one(store).n;
}

/** One that is there already stays as it is. */
export function insertPaper(store: Store, attempt: string, paper: Paper): void {
  store.write(() => {
    insert.run(store, { ...paper, attempt });
    credit.run(store, attempt, paper.id);
  });
}
