import { z } from 'zod';

export const ENTRY_KINDS = ['item', 'ruling', 'report', 'chapter', 'artifact'] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

/** Something that recall can find. Its text is null for an artifact that holds a secret, which is never stored. */
export const Entry = z.object({
  kind: z.enum(ENTRY_KINDS),
  id: z.string(),
  title: z.string(),
  text: z.string().nullable(),
});
export type Entry = z.infer<typeof Entry>;

/** What a worker puts away: old turns of its conversation, or a result that was too large for it. */
export const Paper = Entry.extend({
  kind: z.enum(['chapter', 'artifact']),
  id: z.string().regex(/^(chapter-[\d.]+|artifact-[0-9a-f]{16})$/),
});
export type Paper = z.infer<typeof Paper>;

/** A line of a table of contents. */
export const Chapter = z.object({ id: z.string(), title: z.string() });
export type Chapter = z.infer<typeof Chapter>;

/** How the ids of a commission's chapters begin, or of one attempt's: `chapter-3.` and `chapter-3.1.`. */
export function chaptersOf(commissionOrAttempt: string): string {
  return `chapter-${commissionOrAttempt.replace(/^\D+/, '')}.`;
}

export function attemptBehind(chapter: string): string {
  return chapter.replace(/^chapter-(.*)\.\d+$/, 'commission-$1');
}

const Hit = Entry.omit({ text: true }).extend({
  excerpt: z.string(),
  /** For a ruling: its warrant, and whether it is in force. */
  standing: z.string().nullable(),
  /** The ruling that took its place, or whose place it took. */
  conflictsWith: z.string().nullable(),
});
export type Hit = z.infer<typeof Hit>;

export const Recalled = z.object({
  result: z.enum(['found', 'nothing-matched', 'nothing-stored']),
  /** How many of each kind there were to search. */
  searched: z.record(z.enum(ENTRY_KINDS), z.number()),
  /** The artifacts that were not searched, because they hold secrets. */
  withheld: z.number(),
  words: z.array(z.string()),
  hits: z.array(Hit),
  /** The matches that are not among the hits. */
  more: z.number(),
  /** All of that, in words. */
  summary: z.string(),
});
export type Recalled = z.infer<typeof Recalled>;

export const WITHHELD = 'It holds a secret, so it is withheld.';
