import { z } from 'zod';
import type { ForgeCheck } from '../forge.js';
import { checkRuns } from './github-checks.js';
import { resolvedThreads } from './github-threads.js';
import { jobLog } from './job-log.js';
import { RestForge, type UserComment } from './rest-forge.js';
import { Comment, listOf, Permission, Pull, type Review, type User } from './shapes.js';

const InlineComment = Comment.extend({
  path: z.string(),
  /** Null once that line has changed, and for a comment on a whole file. */
  line: z.number().nullish(),
  pull_request_review_id: z.number().nullable(),
  in_reply_to_id: z.number().nullish(),
});

export class GitHubForge extends RestForge {
  async log({ url }: ForgeCheck): Promise<string | null> {
    const job = /\/actions\/runs\/\d+\/job\/(\d+)$/.exec(url ?? '')?.[1];
    return job ? jobLog(this.api, this.path, Number(job)) : null;
  }

  protected async pullsFrom(owner: string, branch: string): Promise<Pull[]> {
    const head = encodeURIComponent(`${owner}:${branch}`);
    const pulls = await this.api.list(`${this.path}/pulls?state=all&head=${head}`, listOf(Pull));
    return pulls.filter((pull) => pull.head.ref === branch);
  }

  protected async hasConflicts({ mergeable }: Pull): Promise<boolean | null> {
    return mergeable === null ? null : !mergeable;
  }

  protected awaitedReviewers(pull: Pull): User[] {
    return pull.requested_reviewers;
  }

  protected async inlineComments(number: number, reviews: readonly Review[]): Promise<UserComment[]> {
    const comments = await this.api.list(`${this.path}/pulls/${number}/comments`, listOf(InlineComment));
    if (comments.length === 0) return [];
    const resolved = await resolvedThreads(this.api, this.repository, number);
    const sent = new Map(reviews.map((review) => [review.id, review]));
    return comments.flatMap(({ id, user, body, created_at, path, line, pull_request_review_id, in_reply_to_id }) => {
      const review = pull_request_review_id === null ? null : sent.get(pull_request_review_id);
      if (review === undefined) return [];
      return {
        id: `inline-${id}`,
        user,
        body,
        at: created_at,
        place: { path, line: line ?? null },
        review: null,
        isResolved: review?.dismissed || resolved.has(in_reply_to_id ?? id),
      };
    });
  }

  /** A comment's `author_association` cannot say: a member or collaborator may have only the right to read. */
  protected async canWrite(login: string): Promise<boolean | null> {
    const path = `${this.path}/collaborators/${encodeURIComponent(login)}/permission`;
    const reply = await this.api.send({ method: 'GET', path }, [403, 404]);
    // Only a writer may ask, so in someone else's repository just its owner is known.
    if (reply.status === 403) return login.toLowerCase() === this.repository.owner.toLowerCase() ? true : null;
    return reply.status !== 404 && this.api.parse(reply, Permission);
  }

  protected async allChecks(commit: string): Promise<ForgeCheck[]> {
    const statuses = await this.statuses(`${this.path}/commits/${commit}/statuses`);
    return [...(await checkRuns(this.api, this.path, commit)), ...statuses];
  }
}
