/** GitHub's API, as far as Steward uses it, over real bare repositories. Its shapes follow GitHub's documentation. */
import { join } from 'node:path';
import { git } from './files.js';

export const WEB = 'http://github.localhost';
/** Fewer than Steward asks for, so that a test of paging is short. */
const PAGE = 5;

const json = (body, status = 200, headers = {}) => Response.json(body, { status, headers });
const notFound = () => json({ message: 'Not Found' }, 404);
const invalid = (error) => json({ message: 'Validation Failed', errors: [{ resource: 'PullRequest', ...error }] }, 422);

/** Null if git fails. */
function tryGit(...args) {
  try {
    return git(...args);
  } catch {
    return null;
  }
}

export class GitHubMock {
  /** Issues and pull requests, which share their numbers. */
  issues = [];
  statuses = [];
  checkRuns = [];
  deletedUsers = new Set();
  #lastId = 3_000_000_000;

  constructor(folder, owner, name, token) {
    Object.assign(this, { folder, owner, name, token, permissions: { writer: 'write', [owner]: 'admin' } });
    this.url = `${WEB}/${owner}/${name}`;
    this.bare = this.bareOf(owner);
  }

  bareOf = (user) => join(this.folder, user, `${this.name}.git`);
  tipOf = (user, branch) => tryGit(this.bareOf(user), 'rev-parse', '--verify', `refs/heads/${branch}`);

  /** An id, and a time that is a second after the last. */
  stamp() {
    this.#lastId += 1;
    return { id: this.#lastId, at: new Date((this.#lastId - 1_200_000_000) * 1000).toISOString() };
  }

  addIssue(fields) {
    const issue = { number: this.issues.length + 1, state: 'open', body: null, ...fields };
    this.issues.push({ ...issue, comments: [], reviews: [], inline: [], reviewers: [] });
    return this.issues.at(-1);
  }

  /** An open pull request follows its branch. */
  refresh(pull) {
    if (pull.state === 'open')
      tryGit(this.bare, 'fetch', this.bareOf(pull.from), `+refs/heads/${pull.head}:refs/pull/${pull.number}/head`);
    return git(this.bare, 'rev-parse', `refs/pull/${pull.number}/head`);
  }

  /** Null if there are conflicts. */
  mergedTree = (pull) => tryGit(this.bare, 'merge-tree', '--write-tree', pull.base, `refs/pull/${pull.number}/head`);

  #user(login) {
    if (this.deletedUsers.has(login)) return null;
    return { id: 1, login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
  }

  #repository(user) {
    const push = user === 'author' || (user === this.owner && this.permissions.author === 'write');
    return { full_name: `${user}/${this.name}`, archived: false, permissions: { pull: true, push } };
  }

  #pull(pull) {
    const sha = this.refresh(pull);
    const { number, title, body, state } = pull;
    return {
      ...{ number, title, body, state, draft: false, html_url: `${this.url}/pull/${number}` },
      merged_at: pull.mergeCommit ? '2026-01-01T00:00:00Z' : null,
      merge_commit_sha: pull.mergeCommit ?? 'f'.repeat(40),
      base: { ref: pull.base },
      head: { ref: pull.head, label: `${pull.from}:${pull.head}`, sha, repo: this.#repository(pull.from) },
      requested_reviewers: pull.reviewers.map((login) => this.#user(login)),
      requested_teams: [],
    };
  }

  #open({ head: label, base, title, body }) {
    const [head, from = this.owner] = label.split(':').reverse();
    if (!this.tipOf(from, head)) return invalid({ field: 'head', code: 'invalid' });
    if (!this.tipOf(this.owner, base)) return invalid({ field: 'base', code: 'invalid' });
    const isSame = (pull) => pull.state === 'open' && pull.from === from && pull.head === head && pull.base === base;
    if (this.issues.some(isSame))
      return invalid({ code: 'custom', message: `A pull request already exists for ${from}:${head}.` });
    if (title.length > 256 || body.length > 65_536) return invalid({ code: 'custom', message: 'body is too long' });
    return json(
      { ...this.#pull(this.addIssue({ from, head, base, title, body: body || null })), mergeable: null },
      201,
    );
  }

  #threads({ number, after }) {
    const threads = this.issues[number - 1].inline.filter((comment) => !comment.in_reply_to_id);
    const end = Number(after) + PAGE;
    const nodes = threads.slice(end - PAGE, end).map(({ id, isResolved = false }) => {
      return { isResolved, comments: { nodes: [{ fullDatabaseId: String(id) }] } };
    });
    const reviewThreads = { nodes, pageInfo: { hasNextPage: end < threads.length, endCursor: String(end) } };
    return json({ data: { repository: { pullRequest: { reviewThreads } } } });
  }

  async respond(request) {
    const { pathname, searchParams: query, host } = new URL(request.url);
    const body = JSON.parse((await request.text()) || 'null');
    if (host === 'logs.localhost') return new Response(this.checkRuns.find(({ id }) => pathname === `/${id}`).log);
    if (request.headers.get('authorization') !== `token ${this.token}`)
      return json({ message: 'Bad credentials' }, 401);
    if (pathname === '/graphql') return this.#threads(body.variables);

    const [, user, name, rest] = /^\/repos\/([^/]+)\/([^/]+)(.*)$/.exec(pathname) ?? [];
    if (name !== this.name || !tryGit(this.folder, '-C', this.bareOf(user), 'rev-parse', '--git-dir'))
      return notFound();
    if (rest === '') return json(this.#repository(user));
    const key = decodeURIComponent(/^\/(?:actions\/)?[^/]+\/([^/]+)/.exec(rest)?.[1] ?? '');
    const route = `${request.method} ${rest.replace(/^(\/(?:actions\/jobs|pulls|issues|commits|collaborators))\/[^/]+/, '$1/*')}`;
    const pull = this.issues[key - 1];
    if (user !== this.owner || (/ \/(pulls|issues)\/\*/.test(route) && !pull?.head)) return notFound();

    const paged = (entries, wrap = (page) => page) => {
      const page = Number(query.get('page') ?? 1);
      const next = new URL(request.url);
      next.searchParams.set('page', page + 1);
      const headers = page * PAGE < entries.length ? { link: `<${next}>; rel="next"` } : {};
      return json(wrap(entries.slice((page - 1) * PAGE, page * PAGE)), 200, headers);
    };
    const withUsers = (entries) => entries.map(({ as, ...entry }) => ({ ...entry, user: this.#user(as) }));
    const runsOn = (commit) => this.checkRuns.filter(({ head_sha }) => head_sha === commit);

    switch (route) {
      case 'GET /pulls': {
        const pulls = this.issues.filter(({ from, head }) => `${from}:${head}` === query.get('head')).reverse();
        const shown = pulls.filter(({ state }) => ['all', state].includes(query.get('state') ?? 'open'));
        return paged(shown, (page) => page.map((each) => this.#pull(each)));
      }
      case 'POST /pulls':
        return this.#open(body);
      case 'PATCH /pulls/*':
        return json(this.#pull(Object.assign(pull, { title: body.title, body: body.body })));
      case 'GET /pulls/*':
        return json({ ...this.#pull(pull), mergeable: pull.state === 'open' ? this.mergedTree(pull) !== null : null });
      case 'GET /issues/*/comments':
        return paged(withUsers(pull.comments));
      case 'GET /pulls/*/reviews':
        return paged(withUsers(pull.reviews.filter(({ state, as }) => state !== 'PENDING' || as === 'author')));
      case 'GET /pulls/*/comments':
        return paged(withUsers(pull.inline));
      case 'GET /collaborators/*/permission':
        if (!this.#repository(user).permissions.push)
          return json({ message: 'Must have push access to view collaborator permission.' }, 403);
        return json({ permission: this.permissions[key] ?? 'read' });
      case 'GET /commits/*/statuses':
        return paged(this.statuses.filter(({ commit }) => commit === key).reverse());
      case 'GET /commits/*/check-runs':
        return paged(runsOn(key), (check_runs) => ({ total_count: runsOn(key).length, check_runs }));
      case 'GET /actions/runs':
        return paged(runsOn(query.get('head_sha')), (runs) => ({
          workflow_runs: runs.map(({ check_suite, workflow_id }) => {
            return { check_suite_id: check_suite.id, workflow_id, event: 'pull_request' };
          }),
        }));
      case 'GET /actions/jobs/*/logs':
        if (!this.checkRuns.find(({ id }) => id === Number(key))?.log) return json({ message: 'Gone' }, 410);
        return new Response(null, { status: 302, headers: { location: `http://logs.localhost/${key}` } });
      default:
        return notFound();
    }
  }
}
