/** What GitHub and Gitea send. Gitea's API is modelled on GitHub's, so one shape reads both. */
import { z } from 'zod';
import { isWebAddress } from '../../../core/config/fields.js';
import type { ChecksResult } from '../../../core/records/pull-request.js';
import type { ForgeComment } from '../forge.js';

export const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');
const time = text.transform((written) => Date.parse(written) || 0);
const commit = z.string().regex(/^[\da-f]{40,64}$/);

/** Gitea sends null for an empty list. */
export function listOf<Entry>(entry: z.ZodType<Entry>): z.ZodType<Entry[]> {
  return z
    .array(entry)
    .nullish()
    .transform((entries) => entries ?? []);
}

/** For a deleted user, GitHub sends null or `ghost`. Gitea gives those and its own bots an id below one. */
export const User = z
  .object({ id: z.number(), login: z.string(), type: text })
  .nullish()
  .transform((user) => ({
    login: user?.login ?? 'ghost',
    isPerson: !!user && user.id > 0 && user.type !== 'Bot' && user.login !== 'ghost',
  }));
export type User = z.output<typeof User>;

export const Repository = z.object({
  full_name: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  archived: z.boolean().optional(),
  permissions: z.object({ push: z.boolean() }).nullish(),
});
export type Repository = z.output<typeof Repository>;

export const Permission = z
  .object({ permission: z.string() })
  .transform(({ permission }) => ['write', 'admin', 'owner'].includes(permission));

export const Pull = z.object({
  number: z.int(),
  html_url: z.string().refine(isWebAddress),
  title: z.string(),
  body: text,
  state: z.enum(['open', 'closed']),
  draft: z.boolean().default(false),
  merged_at: text,
  merge_commit_sha: commit.nullable().catch(null),
  mergeable: z.boolean().nullable().default(null),
  base: z.object({ ref: z.string() }),
  head: z.object({ ref: text, label: text, sha: commit.catch(''), repo: Repository.nullish() }),
  requested_reviewers: listOf(User),
  requested_teams: listOf(z.object({ name: z.string() })),
  requested_reviewers_teams: listOf(z.object({ name: z.string() })),
});
export type Pull = z.output<typeof Pull>;

export const Comment = z.object({ id: z.number(), user: User, body: text, created_at: time });

const VERDICTS: Record<string, ForgeComment['review']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes-requested',
  REQUEST_CHANGES: 'changes-requested',
  COMMENTED: 'commented',
  COMMENT: 'commented',
  DISMISSED: 'commented',
};

export const Review = z
  .object({
    id: z.number(),
    user: User,
    body: text,
    state: z.string(),
    submitted_at: time,
    dismissed: z.boolean().default(false),
    comments_count: z.number().optional(),
  })
  .transform((review) => ({
    ...review,
    /** Null for a review that is not sent yet, and for a request for one. */
    verdict: VERDICTS[review.state] ?? null,
    dismissed: review.dismissed || review.state === 'DISMISSED',
  }));
export type Review = z.output<typeof Review>;

/** GitHub calls it `state`, and Gitea `status`. */
export const Status = z.object({
  id: z.number(),
  context: text,
  state: text,
  status: text,
  description: text,
  target_url: text,
});

/** A word that Steward does not know is never a pass. */
export function resultOf(word: string): ChecksResult {
  if (['success', 'neutral', 'skipped', 'warning'].includes(word)) return 'pass';
  return ['failure', 'error', 'timed_out', 'cancelled', 'startup_failure'].includes(word) ? 'fail' : 'pending';
}

/** The entry with the highest id for each key. */
export function latestOf<Entry extends { id: number }>(entries: Entry[], keyOf: (entry: Entry) => string): Entry[] {
  return [...new Map(entries.toSorted((a, b) => a.id - b.id).map((entry) => [keyOf(entry), entry])).values()];
}
