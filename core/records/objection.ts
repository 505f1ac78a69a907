import { z } from 'zod';

/** What a reviewer holds against a change. It has a place, a test or both, and Steward has checked each. */
export const Objection = z.object({
  problem: z.string(),
  /** A line of the diff. For a removed line, `line` is where it would be in the new file. */
  place: z.object({ path: z.string(), line: z.number(), quote: z.string() }).nullable(),
  /** A new test file, which failed each time that Steward ran it on the change. */
  test: z.object({ path: z.string(), content: z.string(), command: z.string(), failure: z.string() }).nullable(),
});
export type Objection = z.infer<typeof Objection>;

/** The review of one tree. */
export const Review = z.object({
  type: z.literal('review'),
  tree: z.string(),
  /** The model that answered, as a byline. */
  model: z.string(),
  /** Each thing that was asked for, in the reviewer's opinion. */
  asked: z.array(z.object({ what: z.string(), isMet: z.boolean(), where: z.string() })),
  objections: z.array(Objection),
  /** Why each of the other objections was dropped. */
  dropped: z.array(z.string()),
});
export type Review = z.infer<typeof Review>;
