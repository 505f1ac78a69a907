import { z } from 'zod';
import { someOf } from '../text/words.js';
import type { CheckResult } from './receipt.js';
import type { Provision } from './rule.js';

/**
 * The source of a ruling's authority: the author stated it, the stand-in stated it under a mandate, or it was inferred
 * from what the author did.
 */
export const Warrant = z.enum(['author', 'stand-in', 'inferred']);
export type Warrant = z.infer<typeof Warrant>;

export const WARRANT_WORDS: Record<Warrant, string> = {
  author: 'stated by the author',
  'stand-in': 'stated by the stand-in, and open to the author’s veto',
  inferred: 'inferred from what the author did',
};

/** How a ruling reached Steward. */
export const RulingChannel = z.enum(['cli', 'review', 'web', 'model', 'git', 'sync']);
export type RulingChannel = z.infer<typeof RulingChannel>;

/** A pattern that must not appear in the files that match a glob. */
export const Forbid = z.object({ pattern: z.string(), globs: z.array(z.string()) });
export type Forbid = z.infer<typeof Forbid>;

/** How to check that a ruling is being followed. */
export const Probe = z.object({
  forbid: Forbid.nullable(),
  check: z.string().nullable(),
});
export type Probe = z.infer<typeof Probe>;

/** The result of a probe. `places` lists each line that contains the forbidden pattern, and the check if it failed. */
export interface ProbeResult {
  result: CheckResult;
  places: { where: string; text: string }[];
  examined: number;
  skipped: number;
  /** Why the probe has no result. */
  cause: string | null;
}

export const RulingEnd = z.object({
  /** `used`: the ruling granted something once, and that grant has been used. */
  how: z.enum(['revoked', 'superseded', 'vetoed', 'undone', 'used']),
  /** The ruling that replaced this one, the work that used it, or the author's reason. */
  note: z.string().nullable(),
  at: z.number(),
});
export type RulingEnd = z.infer<typeof RulingEnd>;

/** An answer to a card, or a rule that the author stated without being asked. Rulings are appended and never changed. */
export interface Ruling {
  id: string;
  /** The text makes sense without its card, and is always quoted verbatim. */
  text: string;
  warrant: Warrant;
  channel: RulingChannel;
  /** The clone that it was made in. Null if it was made here. */
  origin: string | null;
  card: string | null;
  /** The option chosen. Null for an answer in words. */
  move: string | null;
  choice: string;
  note: string | null;
  /** Rows that the author left out. They stay as they are. */
  except: string[];
  items: string[];
  /** The keys of the questions that the ruling answers if they are asked again. */
  settles: string[];
  /** True if the ruling still applies after it is carried out. "Use Postgres" does, and "Merge it" does not. */
  stands: boolean;
  /** True if every brief must include the ruling. This is the only field that can be changed later. */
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

/** Completes the sentence "The ruling …". Null for a ruling that is in force. */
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
