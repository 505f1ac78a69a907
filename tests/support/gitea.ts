/** A repository on a real Gitea. See hosted.ts. */
import Database from 'better-sqlite3';
import { afterAll, expect } from 'vitest';
import { git } from './files.js';
import { PASSWORD, startGitea } from './gitea-server.js';
import { connect, gitFunctions, setVariables } from './hosted.js';
import { needs } from './programs.js';

const EVENTS = {
  approved: 'APPROVED',
  'changes-requested': 'REQUEST_CHANGES',
  commented: 'COMMENT',
  pending: 'PENDING',
};

let starting = null;
let repositories = 0;

export const gitea = {
  name: 'gitea',
  /** Call this in a `describe`. Its tests share one server, which starts when it is first used. */
  setUp() {
    needs('gitea');
    afterAll(async () => {
      const server = starting;
      starting = null;
      await (await server)?.stop();
    });
  },
  host,
};

async function start() {
  const server = await startGitea();
  const call = async (as, method, path, body) => {
    const response = await fetch(`${server.url}/api/v1/${path}`, {
      method,
      // A connection kept open would be stale after a test has blocked on git.
      headers: {
        authorization: `Basic ${btoa(`${as}:${PASSWORD}`)}`,
        'content-type': 'application/json',
        connection: 'close',
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return JSON.parse(text || 'null');
  };
  const addUser = (username) => {
    const user = { username, email: `${username}@example.com`, password: PASSWORD, must_change_password: false };
    return call('admin', 'POST', 'admin/users', user);
  };
  for (const name of ['author', 'writer', 'outsider']) await addUser(name);
  const helper = `!f() { echo username=author; echo password=${PASSWORD}; }; f`;
  git(process.env.HOME, 'config', '--global', `credential.${server.url}.helper`, helper);
  return { ...server, call, addUser };
}

/** With another `owner`, the author can only read the repository, and must fork it. */
async function host(root, { owner = 'author' } = {}) {
  starting ??= start();
  const { url, database, call, addUser } = await starting;
  repositories += 1;
  const name = `project-${repositories}`;
  const repo = `repos/${owner}/${name}`;
  const urlOf = (user, as) => `${url.replace('//', as ? `//${as}:${PASSWORD}@` : '//')}/${user}/${name}.git`;
  const allow = (user, permission) => call(owner, 'PUT', `${repo}/collaborators/${user}`, { permission });

  await call(owner, 'POST', 'user/repos', { name, default_branch: git(root, 'branch', '--show-current') });
  if (owner !== 'writer') await allow('writer', 'write');
  connect(root, urlOf(owner, owner));
  git(root, 'remote', 'set-url', 'origin', urlOf(owner));
  await expect.poll(async () => (await call(owner, 'GET', repo)).empty).toBe(false);
  const scopes = ['write:repository', 'read:issue'];
  const { sha1: token } = await call('author', 'POST', 'users/author/tokens', { name, scopes });
  setVariables({ FORGE_LOGIN: token });

  const all = async (path, page = 1) => {
    const entries = await call(owner, 'GET', `${path}&page=${page}&limit=5`);
    return entries.length === 0 ? [] : [...entries, ...(await all(path, page + 1))];
  };
  // Gitea learns of a pushed branch a moment after the push.
  const knows = (user, branch) =>
    expect.poll(() => call(user, 'GET', `repos/${user}/${name}/branches/${branch}`)).toBeTruthy();

  return {
    settings: { type: 'gitea', url, tokenEnv: 'FORGE_LOGIN' },
    token,
    url: `${url}/${owner}/${name}`,
    remoteUrl: urlOf(owner),
    /** Calls the API as a user. Only this rig has it. */
    call: (as, method, path, body) => call(as, method, path.replace(/^\./, repo), body),
    ...gitFunctions(urlOf(owner, 'writer')),

    async addUser(user, permission = null) {
      if (!['author', 'writer', 'outsider'].includes(user)) await addUser(user);
      if (permission) await allow(user, permission);
    },
    deleteUser: (user) => call('admin', 'DELETE', `admin/users/${user}`),
    revokeToken: () => call('author', 'DELETE', `users/author/tokens/${name}`),
    /** Nobody may push to the branches that match. */
    protect: (pattern) => call(owner, 'POST', `${repo}/branch_protections`, { rule_name: pattern, enable_push: false }),
    deleteBranch: (branch) => call(owner, 'DELETE', `${repo}/branches/${branch}`),
    async fork(as = 'author') {
      await call(as, 'POST', `${repo}/forks`, {});
      return { remoteUrl: urlOf(as), ...gitFunctions(urlOf(as, as)) };
    },

    async openIssue(title) {
      const issue = await call(owner, 'POST', `${repo}/issues`, { title });
      return { number: issue.number, url: issue.html_url };
    },
    issueState: async (number) => (await call(owner, 'GET', `${repo}/issues/${number}`)).state,

    /** From the fork of `as`, if `fork` is true. */
    async openPullRequest(branch, { as = 'writer', base = 'main', title = 'By hand', fork = false } = {}) {
      await knows(fork ? as : owner, branch);
      return (await call(as, 'POST', `${repo}/pulls`, { head: fork ? `${as}:${branch}` : branch, base, title })).number;
    },
    /** Oldest first. */
    async pullRequests() {
      return (await all(`${repo}/pulls?state=all&sort=oldest`))
        .sort((a, b) => a.number - b.number)
        .map(({ number, title, body, merged, state, head, base }) => {
          return { number, title, body, state: merged ? 'merged' : state, head: head.label, base: base.ref };
        });
    },
    close: (number) => call(owner, 'PATCH', `${repo}/pulls/${number}`, { state: 'closed' }),
    reopen: (number) => call(owner, 'PATCH', `${repo}/pulls/${number}`, { state: 'open' }),
    /** The commit's message is the title and body. Returns the commit. */
    async squashMerge(number) {
      const pull = () => call(owner, 'GET', `${repo}/pulls/${number}`);
      const merge = { Do: 'squash', MergeMessageField: (await pull()).body };
      // It refuses while it is still looking for conflicts.
      await expect.poll(() => call(owner, 'POST', `${repo}/pulls/${number}/merge`, merge)).toBe(null);
      return (await pull()).merge_commit_sha;
    },

    comment: (number, body, as = 'writer') => call(as, 'POST', `${repo}/issues/${number}/comments`, { body }),
    /** `verdict` may also be `pending`. Each of `comments` is `{ path, line, body }`. Returns the review's id. */
    async review(number, { as = 'writer', verdict = 'commented', body = '', comments = [] }) {
      const inline = comments.map(({ line, ...comment }) => ({ ...comment, new_position: line }));
      const review = { event: EVENTS[verdict], body, comments: inline };
      return (await call(as, 'POST', `${repo}/pulls/${number}/reviews`, review)).id;
    },
    dismiss: (number, review) =>
      call(owner, 'POST', `${repo}/pulls/${number}/reviews/${review}/dismissals`, { message: '' }),
    requestReview: (number, user) =>
      call(owner, 'POST', `${repo}/pulls/${number}/requested_reviewers`, { reviewers: [user] }),
    /** Resolves the thread that begins with these words. The API has no call for it. */
    async resolve(_number, body) {
      const db = new Database(database);
      db.prepare('UPDATE comment SET resolve_doer_id = poster_id WHERE content = ?').run(body);
      db.close();
    },
    /** `state` is success, failure, error or pending. */
    setStatus: (commit, { name: context = 'ci', state, description = '', url: target_url = '' }) =>
      call('writer', 'POST', `${repo}/statuses/${commit}`, { context, state, description, target_url }),
  };
}
