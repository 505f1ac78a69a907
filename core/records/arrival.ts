import { z } from 'zod';

export const ArrivedCommit = z.object({
  hash: z.string(),
  /** When it reached the base, as nearly as git shows. */
  at: z.number(),
  /** By `.mailmap`. */
  author: z.string(),
  by: z.enum(['you', 'other', 'bot']),
  /** For the merge of a pull request, the request's title. */
  subject: z.string(),
  isMerge: z.boolean(),
  /** The folder or file that it touched most. Null if none stands out. */
  place: z.string().nullable(),
  files: z.number(),
});
export type ArrivedCommit = z.infer<typeof ArrivedCommit>;

/** The base has moved to `tip`. Commits that were only rewritten, and Steward's own, are left out. */
export const Arrival = z.lazy(() =>
  z.object({
    branch: z.string(),
    tip: z.string(),
    /** True if there was no earlier tip to compare with. `commits` are then those of the last week. */
    isFirst: z.boolean(),
    /** Newest first. */
    commits: z.array(ArrivedCommit),
    /** How many more arrived than were read. */
    unread: z.number(),
  }),
);
export type Arrival = z.infer<typeof Arrival>;
