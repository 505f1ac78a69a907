import type { ChecksResult, PullRequestState } from '../../core/records/pull-request.js';

/**
 * The pull requests of one repository on GitHub, Gitea or Forgejo. Each call throws a `ForgeError` if it fails, and every
 * text that it returns is redacted.
 */
export interface Forge {
  /** The pull requests from a branch, in any state, newest first. */
  pullRequestsFrom(head: Head): Promise<ForgePullRequest[]>;
  /** If one is already open from that branch into `base`, it is returned as it is. */
  open(head: Head, base: string, text: PullRequestText): Promise<ForgePullRequest>;
  edit(number: number, text: PullRequestText): Promise<void>;
  read(number: number): Promise<ForgePullRequest>;
  /** The latest result of each check on a commit. */
  checks(commit: string): Promise<ForgeCheck[]>;
  /** The end of a failed check's log. Null if the forge does not hold it. */
  log(check: ForgeCheck): Promise<string | null>;
  /** Every comment, review and inline comment, oldest first. */
  comments(number: number): Promise<ForgeComment[]>;
  /** The number of the issue at this address, if it is one of this repository's. */
  issueNumber(url: string): number | null;
  /** Whether the login may push to the repository of a remote. */
  canPush(remote: string): Promise<boolean>;
}

/** A pushed branch. `remote` is the git remote that holds it, which may be a fork of the repository. */
export interface Head {
  remote: string;
  branch: string;
}

export interface PullRequestText {
  title: string;
  body: string;
}

export interface ForgePullRequest extends PullRequestText {
  number: number;
  url: string;
  state: PullRequestState;
  isDraft: boolean;
  baseBranch: string;
  headCommit: string;
  mergeCommit: string | null;
  /** Null while the forge has not worked it out. */
  hasConflicts: boolean | null;
  review: 'approved' | 'changes-requested' | null;
  /** The people and teams whose review is asked for. */
  reviewers: string[];
}

export interface ForgeCheck {
  name: string;
  result: ChecksResult;
  description: string;
  url: string | null;
}

export interface ForgeComment {
  /** Unique within the pull request. */
  id: string;
  author: string;
  /** Whether its author has write access to the repository. Null if the forge would not say. */
  canWrite: boolean | null;
  body: string;
  /** Set for an inline comment. */
  place: { path: string; line: number | null } | null;
  /** Set for the text of a review. */
  review: 'approved' | 'changes-requested' | 'commented' | null;
  /** Its thread is resolved, or its review was dismissed. */
  isResolved: boolean;
  at: number;
}

/**
 * `login`: the token is missing or has expired. `refused`: the forge understood, and said no. `unreachable` and
 * `rate-limit` pass by themselves.
 */
export type ForgeFault = 'login' | 'refused' | 'not-found' | 'unreachable' | 'rate-limit';

/** Its message is for the author: what happened, and what to do. */
export class ForgeError extends Error {
  constructor(
    readonly fault: ForgeFault,
    message: string,
    /** When a rate limit ends, if the forge says. */
    readonly retryAt: number | null = null,
  ) {
    super(message);
  }
}
