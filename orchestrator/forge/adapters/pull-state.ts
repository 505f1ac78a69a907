import type { Redactor } from '../../../core/secrets/redactor.js';
import type { ForgePullRequest } from '../forge.js';
import { latestOf, type Pull, type Review } from './shapes.js';

/** Each person's last approval or request for changes, unless it was dismissed. */
export function standingReviews(reviews: readonly Review[]): Review[] {
  const given = reviews.filter(({ state, verdict }) => state === 'DISMISSED' || (verdict && verdict !== 'commented'));
  return latestOf(given, ({ user }) => user.login).filter(({ dismissed }) => !dismissed);
}

export function verdictOf(reviews: readonly Review[]): ForgePullRequest['review'] {
  const verdicts = reviews.map(({ verdict }) => verdict);
  return (['changes-requested', 'approved'] as const).find((verdict) => verdicts.includes(verdict)) ?? null;
}

export function describePull(
  pull: Pull,
  redactor: Redactor,
  hasConflicts: boolean | null,
  review: ForgePullRequest['review'],
): ForgePullRequest {
  const teams = [...pull.requested_teams, ...pull.requested_reviewers_teams].map(({ name }) => name);
  const reviewers = [...pull.requested_reviewers.map(({ login }) => login), ...teams];
  return {
    ...redactor.redactAll({ title: pull.title, body: pull.body, url: pull.html_url, reviewers }),
    number: pull.number,
    state: pull.merged_at ? 'merged' : pull.state,
    isDraft: pull.draft,
    baseBranch: pull.base.ref,
    headCommit: pull.head.sha,
    // Until it is merged, GitHub gives a trial merge here.
    mergeCommit: pull.merged_at ? pull.merge_commit_sha : null,
    hasConflicts,
    review,
  };
}
