import type { SourceFormat } from '../core/records/item.js';
import { readJson, Strings } from './json.js';
import { query } from './query.js';
import type { Store } from './store.js';

export interface Commit {
  hash: string;
  at: number;
  message: string;
}

/** How far the git history has been read: the branch tips, and the last item that was searched for. */
export interface HistoryCursor {
  tips: string[];
  lastItem: number;
}

/** The names by which a commit message could refer to an item. */
export interface ItemName {
  n: number;
  id: string;
  ref: string | null;
  title: string;
  seenAt: number;
  format: SourceFormat | null;
}

const insert = query<[Commit]>('INSERT OR IGNORE INTO commits (hash, at, message) VALUES (@hash, @at, @message)');
const every = query<[], Commit>('SELECT hash, at, message FROM commits ORDER BY n');
const byHash = query<[string], Commit>('SELECT hash, at, message FROM commits WHERE hash = ?');
const cursor = query<[], { tips: string; lastItem: number }>('SELECT tips, last_item AS lastItem FROM history_cursor');
const replaceCursor = query<[string, number]>('REPLACE INTO history_cursor VALUES (1, ?, ?)');
const names = query<[number], ItemName>(`
  SELECT n, id, ref, title, seen_at AS seenAt, format FROM items LEFT JOIN sources ON sources.path = source WHERE n > ? ORDER BY n`);

/** Returns false if the commit was already stored. */
export function addCommit(store: Store, commit: Commit): boolean {
  return insert.run(store, commit) > 0;
}

export function storedCommit(store: Store, hash: string): Commit | undefined {
  return byHash.get(store, hash) ?? undefined;
}

export function storedCommits(store: Store): Commit[] {
  return every.all(store);
}

export function historyCursor(store: Store): HistoryCursor {
  const row = cursor.get(store);
  if (!row) return { tips: [], lastItem: 0 };
  return { tips: readJson(Strings, row.tips, 'the branch tips that were last read'), lastItem: row.lastItem };
}

export function setHistoryCursor(store: Store, { tips, lastItem }: HistoryCursor): void {
  replaceCursor.run(store, JSON.stringify(tips), lastItem);
}

export function itemNamesAfter(store: Store, n: number): ItemName[] {
  return names.all(store, n);
}
