import type { Commission } from '../../core/records/commission.js';
import { commitsKey, type Feedback, feedbackOf } from '../../core/records/feedback.js';
import type { FollowedPullRequest } from '../../core/records/pull-request-reading.js';
import { cardsFrom } from '../../store/cards.js';
import { followedPullRequest } from '../../store/pull-request-readings.js';
import { rulingOn } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { freshnessOf } from '../../store/waiting-changes.js';
import { pullRequestCard, pullRequestSubject } from '../kinds/pull-request.js';
import { standingAttemptOf } from '../standing-attempt.js';

/** How much text one card shows, and so how much one revision is given. */
const MOST_CHARACTERS = 24_000;

export interface OpenFeedback {
  /** What a revision would be given. It always has someone else's commits, because no push can succeed without them. */
  shown: Feedback[];
  /** How much more there is, which the next card asks about. */
  withheld: number;
  /** What the author has yet to decide about. */
  undecided: Feedback[];
  /** With what they have decided about. */
  all: Feedback[];
}

/** The feedback that no revision was given, and that the author has not chosen to leave. */
export function openFeedback(store: Store, commission: Commission, pullRequest: FollowedPullRequest): OpenFeedback {
  const all = [...staleFeedback(store, pullRequest), ...(pullRequest.reading?.feedback ?? [])];
  const decided = all.length > 0 ? decidedKeys(store, commission) : [];
  const undecided = all.filter(({ key }) => !decided.includes(key));
  const shown = feedbackOf(all, 'commits');
  let room = MOST_CHARACTERS;
  for (const feedback of undecided.filter(({ kind }) => kind !== 'commits')) {
    room -= feedback.name.length + feedback.text.length;
    if (room >= 0) shown.push(feedback);
  }
  const withheld = undecided.filter((feedback) => !shown.includes(feedback)).length;
  return { shown, withheld, undecided, all };
}

/** A forge does not run its checks again when the base moves, so only the night's own check finds this. */
function staleFeedback(store: Store, { attempt, reading }: FollowedPullRequest): Feedback[] {
  const freshness = freshnessOf(store, attempt);
  // A conflict is for the forge to tell, because the night's may be with commits that the author has not pushed.
  if (freshness?.result !== 'fails' || !freshness.cause) return [];
  // A conflict is newer than the night's check, which also did not have someone else's commits.
  const isOutdated = reading?.feedback.some(({ kind }) => kind === 'conflict' || kind === 'commits');
  return isOutdated ? [] : [{ kind: 'stale', key: `stale/${attempt}`, name: freshness.branch, text: freshness.cause }];
}

/** What goes with a revision that the author orders in some other way than on the pull request's card. */
export function feedbackForRevision(store: Store, commission: Commission, by: 'model' | 'command'): Feedback[] {
  const pullRequest = followedPullRequest(store, commission.id);
  if (pullRequest?.state !== 'open') return [];
  const { shown } = openFeedback(store, commission, pullRequest);
  return by === 'model' ? shown : feedbackOf(shown, 'commits');
}

/** Undoing a revision or revoking an answer makes its feedback open again. */
function decidedKeys(store: Store, { id, carryOver }: Commission): string[] {
  const given = (carryOver.revisions ?? []).flatMap(({ feedback = [] }) => feedback);
  const left = cardsFrom(store, 'merge').flatMap((card) => {
    const ruling = card.subject === pullRequestSubject(id) && card.state === 'answered' && rulingOn(store, card.id);
    return ruling && ruling.move === 'keep' && !ruling.end ? (pullRequestCard.payloadOf(card)?.feedback ?? []) : [];
  });
  const rechecked = standingAttemptOf(store, id)?.order.revision?.othersCommit;
  return [...[...given, ...left].map(({ key }) => key), ...(rechecked ? [commitsKey(rechecked)] : [])];
}
