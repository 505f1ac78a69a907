import { z } from 'zod';

/** How a base's local branch stands to its upstream, as that was last fetched. */
export const Relation = z.enum([
  'level',
  'ahead',
  'behind',
  'diverged',
  /** The local branch has commits that the upstream once had, and has dropped. */
  'rewritten',
  'local-only',
  'remote-only',
]);
export type Relation = z.infer<typeof Relation>;

/** One try at fetching a branch. */
export const Fetch = z.object({
  remote: z.string(),
  branch: z.string(),
  /** `missing`: the remote answered, and has no such branch. */
  result: z.enum(['fetched', 'missing', 'failed']),
  /** Why it failed or, if it was fetched, why the content of some files was not. */
  cause: z.string().nullable(),
  /** The remote's default branch, if this one is missing. */
  defaultBranch: z.string().optional(),
});
export type Fetch = z.infer<typeof Fetch>;

/** A base beside its upstream, as it is told to the author. */
export const Comparison = z.object({
  /** Such as `origin/main`. */
  upstream: z.string(),
  relation: Relation.exclude(['local-only']),
  /** The author's commits that the upstream never had. */
  ahead: z.number(),
  /** The upstream's commits that the local branch lacks. */
  behind: z.number(),
});
export type Comparison = z.infer<typeof Comparison>;

/** Where the workspace's base stood when a night began. */
export const Standing = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('found'),
    branch: z.string(),
    commit: z.string(),
    committedAt: z.number(),
    /** Null if the remote has never had the branch. */
    comparison: Comparison.nullable(),
    /** Set if the base follows a fork, and the original has commits that it lacks. */
    original: z.object({ name: z.string(), behind: z.number() }).nullable(),
  }),
  z.object({ kind: z.literal('missing'), cause: z.string() }),
]);
export type Standing = z.infer<typeof Standing>;
