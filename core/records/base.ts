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
  /** Why it failed. */
  cause: z.string().nullable(),
});
export type Fetch = z.infer<typeof Fetch>;
