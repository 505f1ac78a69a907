import { z } from 'zod';
import { Feedback, SkippedComments } from './feedback.js';
import type { PullRequest } from './pull-request.js';

/** What the forge said of an open pull request. */
export const Reading = z.object({
  /** What Steward had pushed by then. After another push, the reading is out of date. */
  pushedCommit: z.string(),
  isDraft: z.boolean(),
  review: z.enum(['approved', 'changes-requested']).nullable(),
  reviewers: z.array(z.string()),
  feedback: z.array(Feedback),
  skipped: SkippedComments,
});
export type Reading = z.infer<typeof Reading>;

export interface FollowedPullRequest extends PullRequest {
  /** Null until it has been read since the last push. */
  reading: Reading | null;
  readAt: number | null;
  /** Why the last try failed, for the author. Null if it did not. */
  fault: string | null;
  /** When the rate limit that it met ends. */
  retryAt: number | null;
  /** The last time that it was pushed to, or was seen to have changed. */
  movedAt: number;
  /** Whom it was last seen to wait on, and since when. */
  waitsOn: string | null;
  waitingSince: number;
}

/** What follows "the pull request" when it has come into a state. */
export const PULL_REQUEST_MOVES = {
  merged: 'was merged',
  closed: 'was closed without being merged',
  open: 'was reopened',
} as const;
