import { fetchBranch } from '../../../core/git/fetch-branch.js';
import { commitOf, tryGit } from '../../../core/git/git.js';
import { type RemoteAccess, trackingRef } from '../../../core/git/remote.js';
import { commitsKey, type Feedback } from '../../../core/records/feedback.js';
import type { ChecksResult } from '../../../core/records/pull-request.js';
import type { FollowedPullRequest, Reading } from '../../../core/records/pull-request-reading.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { type Forge, type ForgeCheck, ForgeError, type ForgePullRequest } from '../forge.js';
import { checkFeedback, checkKey, resultOfChecks, sortComments } from './feedback.js';

/** In a matrix of failed jobs, a few logs say as much as all of them. */
const MOST_LOGS = 3;
const MOST_COMMITS_SHOWN = 10;

/** Reads the checks and comments of an open pull request, and fetches any commits that someone else has pushed. */
export async function readOpenPullRequest(
  forge: Forge,
  access: RemoteAccess,
  known: FollowedPullRequest,
  current: ForgePullRequest,
): Promise<{ checks: ChecksResult | null; reading: Reading }> {
  const { pushedCommit } = known;
  const { isDraft, review, baseBranch } = current;
  // For a moment after a push, a forge may still name the commit before it. The remote itself does not.
  const head = current.headCommit === pushedCommit ? pushedCommit : await fetchHead(access, known);
  const checks = await forge.checks(head);
  const comments = sortComments(await forge.comments(known.number));
  const feedback: Feedback[] = [];
  if (head !== pushedCommit) feedback.push(await othersCommits(access, known, head));
  // A forge that is working it out again has not said that the conflict is gone.
  const conflictKey = `conflict/${head}`;
  const hasConflicts = current.headCommit === head && (current.hasConflicts ?? earlier(known, conflictKey));
  if (hasConflicts) {
    const name = oneLine(baseBranch);
    feedback.push({ kind: 'conflict', key: conflictKey, name, text: `It can no longer be merged into ${name}` });
  }
  const failed = checks.filter(({ result }) => result === 'fail');
  for (const [index, check] of failed.entries()) {
    const log = (): Promise<string | null> | null => (index < MOST_LOGS ? logOf(forge, check) : null);
    feedback.push(earlier(known, checkKey(check, head)) ?? checkFeedback(check, head, await log()));
  }
  feedback.push(...comments.feedback);
  const reviewers = current.reviewers.map((name) => clip(oneLine(name), 100));
  return {
    checks: resultOfChecks(checks),
    reading: { pushedCommit, isDraft, review, reviewers, feedback, skipped: comments.skipped },
  };
}

function earlier({ reading }: FollowedPullRequest, key: string): Feedback | undefined {
  return reading?.feedback.find((feedback) => feedback.key === key);
}

/** A token may be allowed to read checks and not their logs, and logs expire. */
async function logOf(forge: Forge, check: ForgeCheck): Promise<string | null> {
  try {
    return await forge.log(check);
  } catch (error) {
    if (error instanceof ForgeError && (error.fault === 'refused' || error.fault === 'not-found')) return null;
    throw error;
  }
}

async function fetchHead(access: RemoteAccess, { headRemote, headBranch }: FollowedPullRequest): Promise<string> {
  const branch = { remote: headRemote, branch: headBranch };
  const { result, cause } = await fetchBranch(access, branch);
  const head = result === 'fetched' && (await commitOf(access.root, trackingRef(branch)));
  if (head) return head;
  const why = cause ?? `${headRemote} no longer has ${headBranch}`;
  throw new ForgeError('refused', `Its branch is not where Steward left it, and could not be fetched: ${why}`);
}

async function othersCommits(
  { root, redactor }: RemoteAccess,
  { pushedCommit }: FollowedPullRequest,
  head: string,
): Promise<Feedback> {
  const options = ['--first-parent', '--no-show-signature', '--format=%h %an: %s'];
  const listed = await tryGit(root, ['log', ...options, head, `^${pushedCommit}`, '--']);
  const commits = redactor
    .redact(listed ?? '')
    .split('\n')
    .filter(Boolean);
  const lines = commits.slice(0, MOST_COMMITS_SHOWN).map((line) => clip(oneLine(line), 200));
  if (commits.length > lines.length) lines.push(`and ${commits.length - lines.length} more`);
  const text = lines.join('\n') || `The branch was moved to ${head.slice(0, 12)}`;
  return { kind: 'commits', key: commitsKey(head), name: head, text };
}
