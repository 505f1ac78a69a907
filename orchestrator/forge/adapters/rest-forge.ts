import { isWebAddress } from '../../../core/config/fields.js';
import type { ForgeCheck, ForgeComment, ForgePullRequest, Head, PullRequestText } from '../forge.js';
import { type Forge, ForgeError } from '../forge.js';
import { addressesOf, addressOn, fullNameOf, hostnameOf, type RepositoryAddress } from './address.js';
import type { ForgeApi } from './api.js';
import { Comment, latestOf, listOf, Pull, Repository, Review, resultOf, Status, type User } from './shapes.js';

/** A comment whose author's rights have not been looked up. */
export type UserComment = Omit<ForgeComment, 'author' | 'canWrite'> & { user: User };

/** What the two adapters share. */
export abstract class RestForge implements Forge {
  protected readonly path: string;

  constructor(
    protected readonly api: ForgeApi,
    private readonly root: string,
    /** Its host is the forge's own, and no alias. */
    protected readonly repository: RepositoryAddress,
  ) {
    this.path = `repos/${fullNameOf(repository)}`;
  }

  abstract log(check: ForgeCheck): Promise<string | null>;
  /** The pull requests from a branch of this name. Those from other repositories may be among them. */
  protected abstract pullsFrom(owner: string, branch: string): Promise<Pull[]>;
  protected abstract hasConflicts(pull: Pull): Promise<boolean | null>;
  protected abstract awaitedReviewers(pull: Pull, reviews: readonly Review[]): User[];
  protected abstract inlineComments(number: number, reviews: readonly Review[]): Promise<UserComment[]>;
  protected abstract canWrite(login: string): Promise<boolean | null>;
  protected abstract allChecks(commit: string): Promise<ForgeCheck[]>;

  async pullRequestsFrom({ remote, branch }: Head): Promise<ForgePullRequest[]> {
    const { full_name: source } = await this.repositoryOf(remote);
    const pulls = await this.pullsFrom(ownerOf(source), branch);
    const numbers = new Set(pulls.filter(({ head }) => head.repo?.full_name === source).map(({ number }) => number));
    const found: ForgePullRequest[] = [];
    for (const number of [...numbers].sort((a, b) => b - a)) found.push(await this.read(number));
    return found;
  }

  async open(head: Head, base: string, { title, body }: PullRequestText): Promise<ForgePullRequest> {
    const { full_name: source } = await this.repositoryOf(head.remote);
    const { full_name: target } = await this.api.get(this.path, Repository);
    const from =
      source === target ? { head: head.branch } : { head: `${ownerOf(source)}:${head.branch}`, head_repo: source };
    const fields = { ...this.api.redactor.redactAll({ title, body }), ...from, base };
    try {
      const reply = await this.api.send({ method: 'POST', path: `repos/${target}/pulls`, body: fields });
      // Nothing more is asked, so that no failure can hide that it was opened.
      return this.describe(this.api.parse(reply, Pull), null, null);
    } catch (error) {
      if (!(error instanceof ForgeError) || error.fault !== 'refused') throw error;
      const earlier = await this.pullRequestsFrom(head);
      const existing = earlier.find(({ state, baseBranch }) => state === 'open' && baseBranch === base);
      if (existing) return existing;
      throw error;
    }
  }

  async edit(number: number, { title, body }: PullRequestText): Promise<void> {
    const fields = this.api.redactor.redactAll({ title, body });
    this.api.parse(await this.api.send({ method: 'PATCH', path: `${this.path}/pulls/${number}`, body: fields }), Pull);
  }

  async read(number: number): Promise<ForgePullRequest> {
    const pull = await this.api.get(`${this.path}/pulls/${number}`, Pull);
    if (pull.state === 'closed') return this.describe(pull, null, null);
    const reviews = await this.reviewsOf(number);
    const awaited = { ...pull, requested_reviewers: this.awaitedReviewers(pull, reviews) };
    return this.describe(awaited, await this.hasConflicts(pull), await this.verdictOf(reviews));
  }

  async checks(commit: string): Promise<ForgeCheck[]> {
    const checks = await this.allChecks(commit);
    return this.api.redactor.redactAll(
      checks.map((check) => ({ ...check, url: check.url && isWebAddress(check.url) ? check.url : null })),
    );
  }

  async comments(number: number): Promise<ForgeComment[]> {
    const reviews = (await this.reviewsOf(number)).filter(({ verdict }) => verdict !== null);
    const plain = await this.api.list(`${this.path}/issues/${number}/comments`, listOf(Comment));
    const all: UserComment[] = [
      ...plain.map(({ id, user, body, created_at: at }) => {
        return { id: `comment-${id}`, user, body, at, place: null, review: null, isResolved: false };
      }),
      ...reviews.map(({ id, user, body, verdict, dismissed, submitted_at: at }) => {
        return { id: `review-${id}`, user, body, at, place: null, review: verdict, isResolved: dismissed };
      }),
      ...(await this.inlineComments(number, reviews)),
    ];
    // Each inline comment comes in a review, which often has no words of its own.
    const said = all.filter(({ review, body }) => review !== 'commented' || body.trim() !== '');
    const rights = await this.rightsOf(said);
    return said
      .sort((a, b) => a.at - b.at)
      .map(({ user, ...comment }) => ({ ...comment, author: user.login, canWrite: rights(user) }))
      .map((comment) => this.api.redactor.redactAll(comment, /^id$/));
  }

  issueNumber(url: string): number | null {
    if (!isWebAddress(url)) return null;
    const { hostname, pathname } = new URL(url);
    const [, fullName, number] = /\/([^/]+\/[^/]+)\/issues\/([1-9]\d{0,9})\/?$/.exec(pathname) ?? [];
    const isHere = fullName?.toLowerCase() === fullNameOf(this.repository).toLowerCase();
    return isHere && hostnameOf(hostname) === this.repository.hostname ? Number(number) : null;
  }

  async canPush(remote: string): Promise<boolean> {
    const { permissions, archived } = await this.repositoryOf(remote);
    return permissions?.push === true && !archived;
  }

  protected async statuses(path: string): Promise<ForgeCheck[]> {
    return latestOf(await this.api.list(path, listOf(Status)), ({ context }) => context).map((status) => ({
      name: status.context,
      result: resultOf(status.state || status.status),
      description: status.description,
      url: status.target_url,
    }));
  }

  /** The forge is asked, since a repository may have been renamed and its remote left as it was. */
  private async repositoryOf(remote: string): Promise<Repository> {
    const { hostname } = this.repository;
    const address = addressOn(hostname, await addressesOf(this.root, remote, 'push'));
    if (address) return this.api.get(`repos/${fullNameOf(address)}`, Repository);
    throw new ForgeError(
      'refused',
      `The remote ${remote} is not on ${hostname}. Set remote.pushDefault to one that is.`,
    );
  }

  private reviewsOf(number: number): Promise<Review[]> {
    return this.api.list(`${this.path}/pulls/${number}/reviews`, listOf(Review));
  }

  /** Each writer's last verdict counts. On a public repository, anyone can give one. */
  private async verdictOf(reviews: readonly Review[]): Promise<ForgePullRequest['review']> {
    const given = reviews.filter(({ state, verdict }) => state === 'DISMISSED' || (verdict && verdict !== 'commented'));
    const standing = latestOf(given, ({ user }) => user.login).filter(({ dismissed }) => !dismissed);
    const rights = await this.rightsOf(standing);
    const verdicts = standing.filter(({ user }) => rights(user)).map(({ verdict }) => verdict);
    return (['changes-requested', 'approved'] as const).find((verdict) => verdicts.includes(verdict)) ?? null;
  }

  private async rightsOf(entries: readonly { user: User }[]): Promise<(user: User) => boolean | null> {
    const rights = new Map<string, boolean | null>();
    for (const { user } of entries)
      if (user.isPerson && !rights.has(user.login)) rights.set(user.login, await this.canWrite(user.login));
    return ({ login, isPerson }) => isPerson && (rights.get(login) ?? null);
  }

  private describe(pull: Pull, hasConflicts: boolean | null, review: ForgePullRequest['review']): ForgePullRequest {
    const teams = [...pull.requested_teams, ...pull.requested_reviewers_teams].map(({ name }) => name);
    const reviewers = [...pull.requested_reviewers.map(({ login }) => login), ...teams];
    return {
      ...this.api.redactor.redactAll({ title: pull.title, body: pull.body, url: pull.html_url, reviewers }),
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
}

function ownerOf(fullName: string): string {
  return fullName.replace(/\/.*/, '');
}
