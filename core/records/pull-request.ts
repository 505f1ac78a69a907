export const PULL_REQUEST_STATES = ['open', 'merged', 'closed'] as const;
export type PullRequestState = (typeof PULL_REQUEST_STATES)[number];

/** What a pull request's checks come to. */
export const CHECKS_RESULTS = ['pass', 'fail', 'pending'] as const;
export type ChecksResult = (typeof CHECKS_RESULTS)[number];

/** A commission's one pull request, as Steward last saw it. */
export interface PullRequest {
  commission: string;
  /** The remote of the repository that it was opened in, and the branch there that it would be merged into. */
  baseRemote: string;
  baseBranch: string;
  /** Where its branch is pushed. In a fork, that is another remote. */
  headRemote: string;
  headBranch: string;
  number: number;
  url: string;
  state: PullRequestState;
  /** Null if it has none, or they have not been read since the last push. */
  checks: ChecksResult | null;
  /** The attempt whose work was pushed last. */
  attempt: string;
  /** The commit that Steward pushed last. If the branch is at any other, someone else has pushed to it. */
  pushedCommit: string;
  pushedAt: number;
}
