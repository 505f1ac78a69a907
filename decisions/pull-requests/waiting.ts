import { type Commission, PENDING_STATES } from '../../core/records/commission.js';
import { sayFeedback } from '../../core/records/feedback.js';
import type { FollowedPullRequest } from '../../core/records/pull-request-reading.js';
import { someOf } from '../../core/text/words.js';
import { MINUTE, sayDuration } from '../../core/time/duration.js';
import { getCommission } from '../../store/commissions.js';
import { followedPullRequests } from '../../store/pull-request-readings.js';
import { isBeingPushed } from '../../store/pushes.js';
import type { Store } from '../../store/store.js';
import { standingAttemptOf } from '../standing-attempt.js';
import { heldByPullRequestOf } from './held-work.js';
import { type OpenFeedback, openFeedback } from './open-feedback.js';

export interface Wait {
  on: 'you' | 'steward' | 'ci' | 'reviewers' | 'nobody' | 'merge' | 'unknown';
  /** What follows "it", such as "waits on CI". */
  text: string;
}

export interface WaitingPullRequest {
  pullRequest: FollowedPullRequest;
  commission: Commission;
  feedback: OpenFeedback;
  /** False if there is newer work here than what was pushed. */
  isLatestWork: boolean;
  wait: Wait;
  /** The commissions that cannot start until it is merged. */
  holdsUp: string[];
}

export function waitingPullRequests(store: Store): WaitingPullRequest[] {
  return followedPullRequests(store).map((pullRequest) => {
    const commission = getCommission(store, pullRequest.commission);
    const isLatestWork = standingAttemptOf(store, commission.id)?.id === pullRequest.attempt;
    const feedback = openFeedback(store, commission, pullRequest);
    const wait = waitHere(store, commission, isLatestWork, feedback) ?? waitOnForge(pullRequest, feedback);
    const holdsUp = commission.state === 'unverified' ? heldByPullRequestOf(store, commission.id) : [];
    return { pullRequest, commission, feedback, isLatestWork, wait, holdsUp };
  });
}

/** Whom it waits on, for how long and what waits on it, as what follows "it". */
export function sayWaiting({ wait, pullRequest, holdsUp }: WaitingPullRequest, now: number): string {
  const waited = now - pullRequest.waitingSince;
  const parts = [
    wait.text,
    waited >= MINUTE && wait.on !== 'unknown' && `it has waited ${sayDuration(waited)}`,
    holdsUp.length > 0 && `${someOf(holdsUp, 3)} cannot start until it is merged`,
  ];
  return parts.filter(Boolean).join('; ');
}

function onYou(why: string): Wait {
  return { on: 'you', text: `waits on you: ${why}` };
}

function waitHere(
  store: Store,
  { id, state }: Commission,
  isLatestWork: boolean,
  { undecided }: OpenFeedback,
): Wait | null {
  if (state === 'merged') return onYou('its work is merged here, so push that, or close it');
  if (state === 'cancelled') return onYou('its work is cancelled here, and Steward does not close it for you');
  if (state === 'waiting') return onYou('its revision has a question');
  if (PENDING_STATES.includes(state)) return { on: 'steward', text: 'waits on Steward’s revision' };
  if (isBeingPushed(store, id)) return { on: 'steward', text: 'waits for Steward to push newer work' };
  if (isLatestWork) return null;
  const why = state === 'passed' ? 'newer work has passed, and is not published' : 'its revision did not pass';
  // The card for the newer work does not show these.
  const added = undecided.filter(({ kind }) => kind === 'comment' || kind === 'commits');
  return onYou(added.length > 0 ? `${why}; it also has ${sayFeedback(added)}` : why);
}

function waitOnForge({ reading, checks }: FollowedPullRequest, open: OpenFeedback): Wait {
  if (!reading) return { on: 'unknown', text: 'has not been read since it was pushed' };
  const { isDraft, review, reviewers } = reading;
  // A failed check or a conflict that the author has chosen to leave still keeps it from being merged.
  const causes = open.all.filter(
    (each) => !['comment', 'commits'].includes(each.kind) || open.undecided.includes(each),
  );
  if (causes.length > 0) return onYou(`it has ${sayFeedback(causes)}`);
  if (checks === 'pending') return { on: 'ci', text: 'waits on CI' };
  if (isDraft) return onYou('it is a draft');
  if (reviewers.length > 0) return { on: 'reviewers', text: `waits on a review by ${someOf(reviewers, 3)}` };
  if (review === 'changes-requested') return { on: 'reviewers', text: 'waits on the reviewer who asked for changes' };
  if (review === 'approved') return { on: 'merge', text: 'is approved, and ready to merge' };
  return { on: 'nobody', text: 'waits for a review that nobody has been asked for' };
}
