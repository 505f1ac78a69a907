import { Freshness } from '../core/records/freshness.js';
import { readJson, Strings } from './json.js';
import { query } from './query.js';
import type { Store } from './store.js';

interface Row {
  compared: string | null;
  freshness: string | null;
  conflictsWith: string;
}

const byAttempt = query<[string], Row>(
  'SELECT compared, freshness, conflicts_with AS conflictsWith FROM waiting_changes WHERE attempt = ?',
);
const upsert = (column: string) =>
  query<[string, string | null]>(`
    INSERT INTO waiting_changes (attempt, ${column}) VALUES (?, ?)
    ON CONFLICT (attempt) DO UPDATE SET ${column} = excluded.${column}`);
const upsertCompared = upsert('compared');
const upsertFreshness = upsert('freshness');
const upsertConflictsWith = upsert('conflicts_with');
const mayLand = query<[], { id: string }>(`
  SELECT c.id FROM commissions c JOIN items ON items.id = c.item
  WHERE c.terms ->> 'kind' = 'change' AND c.origin <> 'trial' AND c.state NOT IN ('merged', 'unchanged')
    AND (c.state IN ('passed', 'unverified') OR items.state = 'open')
    AND EXISTS (SELECT 1 FROM attempts WHERE commission = c.id)
  ORDER BY c.n`);

/** The changes that the author may yet merge with git: those that wait, and any other whose item is open. */
export function changesThatMayLand(store: Store): string[] {
  return mayLand.all(store).map(({ id }) => id);
}

/** The commits that were last compared, without finding that the attempt's work had landed. */
export function lastCompared(store: Store, attempt: string): string | null {
  return byAttempt.get(store, attempt)?.compared ?? null;
}

export function setCompared(store: Store, attempt: string, commits: string): void {
  upsertCompared.run(store, attempt, commits);
}

/** Null if the attempt's base has not moved, or no night has checked it since. */
export function freshnessOf(store: Store, attempt: string): Freshness | null {
  const text = byAttempt.get(store, attempt)?.freshness;
  return text ? readJson(Freshness, text, `the freshness of ${attempt}`) : null;
}

export function setFreshness(store: Store, attempt: string, freshness: Freshness | null): void {
  upsertFreshness.run(store, attempt, freshness && JSON.stringify(freshness));
}

/** The attempts of other waiting changes that this one conflicted with, when a night last looked. */
export function conflictingAttempts(store: Store, attempt: string): string[] {
  return readJson(Strings, byAttempt.get(store, attempt)?.conflictsWith ?? '[]', `the conflicts of ${attempt}`);
}

export function setConflictingAttempts(store: Store, attempt: string, others: readonly string[]): void {
  upsertConflictsWith.run(store, attempt, JSON.stringify(others));
}
