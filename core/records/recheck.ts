import { z } from 'zod';

/** An order to judge a commit as it is, with no work done on it. */
export const Recheck = z.object({
  /** The attempt whose work the commit holds. */
  of: z.string(),
  commit: z.string(),
  /** The author's branch that it is the tip of. Null if it came from elsewhere. */
  branch: z.string().nullable(),
  /** The commit of the base that it is now built on. Null if that is still the attempt's own base. */
  newBase: z.string().nullable(),
  /** It is not the one commit that Steward made, so nothing may replace or squash it. */
  isExtended: z.boolean(),
  /** Some of it is by neither Steward nor the author. */
  hasStrangersWork: z.boolean(),
});
export type Recheck = z.infer<typeof Recheck>;
