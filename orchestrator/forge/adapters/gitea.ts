import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { SECOND } from '../../../core/time/duration.js';
import type { ForgeCheck } from '../forge.js';
import { jobLog } from './job-log.js';
import { RestForge, type UserComment } from './rest-forge.js';
import { Comment, latestOf, listOf, Permission, Pull, type Review, text, User } from './shapes.js';

const InlineComment = Comment.extend({
  path: z.string(),
  position: z.number(),
  original_position: z.number(),
  resolver: z.unknown(),
});

const Jobs = z.object({ jobs: listOf(z.object({ id: z.int(), html_url: text })) }).transform(({ jobs }) => jobs);

/** Gitea cannot list by branch. Of the closed pull requests, only those that changed last are read. */
const CLOSED_PAGES = 10;
const CONFLICT_CHECK_WAITS = [SECOND / 2, SECOND, 2 * SECOND];

export class GiteaForge extends RestForge {
  async log({ url }: ForgeCheck): Promise<string | null> {
    const place = /\/actions\/runs\/\d+\/jobs\/\d+$/.exec(url ?? '')?.[0];
    if (!place) return null;
    // Forgejo and older Giteas have no such list.
    const path = `${this.path}/actions/jobs?status=failure`;
    if ((await this.api.send({ method: 'GET', path: `${path}&limit=1` }, [403, 404])).status >= 300) return null;
    const job = (await this.api.list(path, Jobs)).find(({ html_url }) => html_url.endsWith(place));
    return job ? jobLog(this.api, this.path, job.id) : null;
  }

  protected async pullsFrom(_owner: string, branch: string): Promise<Pull[]> {
    // In this order, one that is closed meanwhile is still seen.
    const open = await this.api.list(`${this.path}/pulls?state=open`, listOf(Pull));
    const closed = await this.api.list(`${this.path}/pulls?state=closed&sort=recentupdate`, listOf(Pull), CLOSED_PAGES);
    // Once the branch is deleted, only the label has its name.
    return [...open, ...closed].filter(({ head }) => head.label === branch);
  }

  /** Gitea also says "not mergeable" of a draft, and while it is checking after a push. */
  protected async hasConflicts({ number, mergeable, draft }: Pull): Promise<boolean | null> {
    if (mergeable) return false;
    if (draft) return null;
    for (const wait of CONFLICT_CHECK_WAITS) {
      await setTimeout(wait);
      if ((await this.api.get(`${this.path}/pulls/${number}`, Pull)).mergeable) return false;
    }
    return true;
  }

  /** Gitea's own list also has those who have answered, or were never asked. */
  protected awaitedReviewers(pull: Pull, reviews: readonly Review[]): User[] {
    const sent = reviews.filter(({ state }) => state !== 'PENDING');
    const requests = latestOf(sent, ({ user }) => user.login).filter(({ state }) => state === 'REQUEST_REVIEW');
    return pull.requested_reviewers.filter(({ login }) => requests.some(({ user }) => user.login === login));
  }

  protected async inlineComments(number: number, reviews: readonly Review[]): Promise<UserComment[]> {
    const found: UserComment[] = [];
    for (const review of reviews.filter(({ comments_count }) => comments_count !== 0)) {
      const path = `${this.path}/pulls/${number}/reviews/${review.id}/comments`;
      const comments = await this.api.get(path, listOf(InlineComment));
      // Only the first comment of a thread is marked as resolved.
      const resolved = new Set(comments.filter(({ resolver }) => resolver).map(threadOf));
      for (const comment of comments) {
        found.push({
          id: `inline-${comment.id}`,
          user: comment.user,
          body: comment.body,
          at: comment.created_at,
          place: { path: comment.path, line: comment.position || null },
          review: null,
          isResolved: review.dismissed || resolved.has(threadOf(comment)),
        });
      }
    }
    return found;
  }

  protected async canWrite(login: string): Promise<boolean | null> {
    const path = `${this.path}/collaborators/${encodeURIComponent(login)}/permission`;
    const reply = await this.api.send({ method: 'GET', path }, [403, 404]);
    if (reply.status === 404) return false;
    if (reply.status !== 403) return this.api.parse(reply, Permission);

    // Only a repository's admins may ask that. Whoever can write can be assigned, and in an organization, so can a team
    // that only reads.
    const assignees = await this.api.get(`${this.path}/assignees`, listOf(User));
    if (!assignees.some((user) => user.login === login)) return false;
    const teams = await this.api.send({ method: 'GET', path: `${this.path}/teams` }, [403, 404, 405]);
    const isOwnedByPerson = teams.status === 405;
    return isOwnedByPerson ? true : null;
  }

  protected async allChecks(commit: string): Promise<ForgeCheck[]> {
    // The usual order is by the second, in which pages can overlap.
    const checks = await this.statuses(`${this.path}/commits/${commit}/statuses?sort=highestindex`);
    const { origin } = this.api.transport;
    return checks.map((check) => (check.url?.startsWith('/') ? { ...check, url: origin + check.url } : check));
  }
}

function threadOf({ path, position, original_position }: z.output<typeof InlineComment>): string {
  return `${position} ${original_position} ${path}`;
}
