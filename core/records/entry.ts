import { z } from 'zod';

export const ENTRY_KINDS = ['item', 'ruling', 'report', 'chapter', 'artifact'] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

/**
 * A document that recall can find. `text` is null for an artifact that a store of format 1 withheld for the secret in it.
 */
export const Entry = z.object({
  kind: z.enum(ENTRY_KINDS),
  id: z.string(),
  title: z.string(),
  text: z.string().nullable(),
});
export type Entry = z.infer<typeof Entry>;

/** An entry that a worker archives: old turns of its conversation, or a tool result that was too large for its context. */
export const ArchivedEntry = Entry.extend({
  kind: z.enum(['chapter', 'artifact']),
  id: z.string().regex(/^(chapter-[\d.]+|artifact-[0-9a-f]{16})$/),
});
export type ArchivedEntry = z.infer<typeof ArchivedEntry>;

/** A line of a table of contents. */
export const Chapter = z.object({ id: z.string(), title: z.string() });
export type Chapter = z.infer<typeof Chapter>;

/** The id prefix of a commission's chapters (`chapter-3.`) or of one attempt's chapters (`chapter-3.1.`). */
export function chapterPrefixOf(commissionOrAttempt: string): string {
  return `chapter-${commissionOrAttempt.replace(/^\D+/, '')}.`;
}

export function attemptOfChapter(chapter: string): string {
  return chapter.replace(/^chapter-(.*)\.\d+$/, 'commission-$1');
}

const Hit = Entry.omit({ text: true }).extend({
  excerpt: z.string(),
  /** For a ruling: who made it, and whether it is in force. */
  standing: z.string().nullable(),
  /** The ruling that replaced this ruling, or that this ruling replaced. */
  conflictsWith: z.string().nullable(),
});
export type Hit = z.infer<typeof Hit>;

export const RecallResult = z.object({
  result: z.enum(['found', 'nothing-matched', 'nothing-stored']),
  /** How many entries of each kind were searched. */
  searched: z.record(z.enum(ENTRY_KINDS), z.number()),
  /** How many artifacts were not searched, because they contain secrets. */
  withheld: z.number(),
  words: z.array(z.string()),
  hits: z.array(Hit),
  /** How many more matches there are than `hits` lists. */
  more: z.number(),
  /** The other fields, in words. */
  summary: z.string(),
});
export type RecallResult = z.infer<typeof RecallResult>;

export const WITHHELD = 'It holds a secret, so it is withheld.';
