import { z } from 'zod';
import { patternFault } from '../text/pattern.js';
import { sha256 } from '../text/text.js';
import { Provision } from './rule.js';
import { Warrant } from './ruling.js';

export const SYNC_FORMAT = 1;

export const SYNC_LIMITS = { entryBytes: 32 * 1024, entries: 10_000, bytes: 16 * 1024 * 1024 } as const;

const Text = z.string().regex(/\S/);

/** A ruling as any clone can read it. Items are named by their source and ref, in `items`, `settles` and `provision`. */
const SyncedRuling = z
  .strictObject({
    /** Its id in the clone that made it. It tells apart equal rulings of one instant. */
    id: z.string().regex(/^ruling-\d+$/),
    text: Text,
    choice: z.string(),
    warrant: Warrant,
    at: z.int().min(0).max(Date.UTC(9999, 0)),
    items: z.array(z.string()),
    settles: z.array(z.string()),
    provision: Provision.extend({ commission: z.null() }).nullable(),
    probe: z
      .strictObject({
        forbid: z
          .strictObject({
            pattern: z.string().refine((pattern) => patternFault(pattern) === null),
            globs: z.array(Text).min(1),
          })
          .nullable(),
        check: Text.nullable(),
      })
      .nullable(),
  })
  // A model is told the choice and a card shows the text, so the choice may say nothing more.
  .refine(({ text, choice }) => text.includes(choice))
  .refine(({ provision, warrant }) => provision === null || warrant === 'author')
  .refine(({ provision, items }) => !provision || provision.item === null || items.includes(provision.item));
export type SyncedRuling = z.infer<typeof SyncedRuling>;

/** One line on the remote: a ruling, or a revocation. Entries are never changed. A later entry replaces them. */
export const SyncEntry = z.strictObject({
  format: z.literal(SYNC_FORMAT),
  /** Null for a revocation. */
  ruling: SyncedRuling.nullable(),
  /** The ids of all the entries that it takes the place of, directly or not. So those entries need not travel. */
  replaces: z.array(z.string().regex(/^[0-9a-f]{24}$/)),
  /** The clone that it says it comes from. Nothing proves that. */
  origin: z.string().regex(/^[\w./-]{1,100}$/),
  pinned: z.boolean(),
  /** The reason for a revocation. */
  because: z.string().nullable(),
});
export type SyncEntry = z.infer<typeof SyncEntry>;

/** `held`: made or accepted in this clone. */
export type SyncState = 'waiting' | 'held' | 'declined';

/** An entry that this clone knows. */
export interface KnownEntry extends SyncEntry {
  id: string;
  state: SyncState;
  /** The ruling here that a held entry stands for. Equal rulings of several clones share one. */
  local: string | null;
}

export function digestOf(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 24);
}

/** The id leaves out what can differ between two copies of a store, so both give a ruling the same id. */
export function entryId({ ruling, replaces }: SyncEntry): string {
  return digestOf([ruling, replaces]);
}

export function lineOf({ format, ruling, replaces, origin, pinned, because }: SyncEntry): string {
  return JSON.stringify({ format, ruling, replaces, origin, pinned, because });
}

const NewerEntry = z.object({ format: z.number().gt(SYNC_FORMAT) });

export function parseLine(line: string): SyncEntry | 'newer' | 'malformed' {
  if (Buffer.byteLength(line) > SYNC_LIMITS.entryBytes) return 'malformed';
  try {
    const value: unknown = JSON.parse(line);
    return SyncEntry.safeParse(value).data ?? (NewerEntry.safeParse(value).success ? 'newer' : 'malformed');
  } catch {
    return 'malformed';
  }
}

/** The entry as another clone will read it, so that both give it one id. Null if that clone would skip it. */
export function asReceived(entry: SyncEntry): SyncEntry | null {
  const parsed = parseLine(lineOf(entry));
  return typeof parsed === 'string' ? null : parsed;
}

/** The `replaces` of an entry that takes the place of these. */
export function idsReplacedWith(entries: readonly KnownEntry[]): string[] {
  return [...new Set(entries.flatMap(({ id, replaces }) => [id, ...replaces]))].sort();
}

/** The entries that none of `by` replaces. */
export function notReplaced(entries: readonly KnownEntry[], by: readonly SyncEntry[]): KnownEntry[] {
  const replaced = new Set(by.flatMap(({ replaces }) => replaces));
  return entries.filter(({ id }) => !replaced.has(id));
}

/** What this clone stands by: an entry for each synced ruling in force, and its revocations. Only these are sent. */
export function currentEntries(known: readonly KnownEntry[]): KnownEntry[] {
  const held = known.filter(({ state }) => state === 'held');
  return notReplaced(held, held);
}
