import { z } from 'zod';
import { someOf } from '../text/words.js';
import type { CheckResult } from './receipt.js';
import type { Provision } from './rule.js';

/** Why a ruling binds: the author stated it, the stand-in did under a mandate, or it follows from what the author did. */
export const Warrant = z.enum(['author', 'stand-in', 'inferred']);
export type Warrant = z.infer<typeof Warrant>;

export const WARRANT_WORDS: Record<Warrant, string> = {
  author: 'stated by the author',
  'stand-in': 'stated by the stand-in, and open to the author’s veto',
  inferred: 'inferred from what the author did',
};

/** How it reached Steward. */
export const RulingChannel = z.enum(['cli', 'review', 'web', 'model', 'git']);
export type RulingChannel = z.infer<typeof RulingChannel>;

/** A pattern that must not appear in the files that match a glob. */
export const Forbid = z.object({ pattern: z.string(), globs: z.array(z.string()) });
export type Forbid = z.infer<typeof Forbid>;

/** How to see whether a ruling is being kept. */
export const Probe = z.object({
  forbid: Forbid.nullable(),
  check: z.string().nullable(),
});
export type Probe = z.infer<typeof Probe>;

/** What a probe saw. `places` is every line that holds what it forbids, and the check if that fails. */
export interface Probed {
  result: CheckResult;
  places: { where: string; text: string }[];
  examined: number;
  skipped: number;
  /** Why it could not tell. */
  cause: string | null;
}

export const RulingEnd = z.object({
  /** `used`: it granted something once. */
  how: z.enum(['revoked', 'superseded', 'vetoed', 'used']),
  /** The ruling that took its place, the work that used it, or the author's reason. */
  note: z.string().nullable(),
  at: z.number(),
});
export type RulingEnd = z.infer<typeof RulingEnd>;

/** An answer to a card, or something that the author laid down unasked. It is appended, and never changed. */
export interface Ruling {
  id: string;
  /** It stands alone, and travels verbatim. */
  text: string;
  warrant: Warrant;
  channel: RulingChannel;
  card: string | null;
  /** The option chosen. Null for an answer in words. */
  move: string | null;
  choice: string;
  note: string | null;
  /** Rows that the author left out. They stay as they are. */
  except: string[];
  items: string[];
  /** The keys of the questions that it answers, whenever they are asked again. */
  settles: string[];
  /** It goes on binding after it is enacted. "Merge it" does not; "Use Postgres" does. */
  stands: boolean;
  /** Every brief must hold it, whatever that is about. This alone can be changed afterwards. */
  pinned: boolean;
  provision: Provision | null;
  probe: Probe | null;
  supersedes: string | null;
  at: number;
  end: RulingEnd | null;
}

export function isInForce({ stands, end }: Ruling): boolean {
  return stands && end === null;
}

/** Finishes the sentence "The ruling …", for one that is not in force. */
export function whyNotInForce({ stands, end }: Ruling): string | null {
  if (end?.how === 'superseded') return `was superseded by ${end.note}`;
  if (end) return `was ${end.how === 'used' ? 'used up' : end.how}`;
  return stands ? null : 'was carried out, and binds nothing further';
}

export function sayRuling({ id, warrant, items, text }: Ruling): string {
  return `${id} (${WARRANT_WORDS[warrant]}${items.length > 0 ? `, about ${someOf(items, 3)}` : ''}): ${text}`;
}

/** The stand-in's authority. */
export interface Mandate {
  id: string;
  /** Globs. */
  topics: string[];
  grantedAt: number;
  until: number;
  revokedAt: number | null;
}
