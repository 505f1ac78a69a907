/** A repository on a mock of GitHub, for the real gh. See hosted.ts. */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import which from 'which';
import { folder, git, write } from './files.js';
import { closedProxies, QUICK_GO } from './gitea-server.js';
import { GitHubMock, WEB } from './github-mock.js';
import { connect, gitFunctions, setVariables } from './hosted.js';
import { relayTo } from './network.js';
import { needs } from './programs.js';

const STATES = {
  approved: 'APPROVED',
  'changes-requested': 'CHANGES_REQUESTED',
  commented: 'COMMENTED',
  pending: 'PENDING',
};

const REFUSE_PROTECTED = `#!/bin/sh
while read -r old new ref; do
  while read -r pattern; do
    case $ref in refs/heads/$pattern) echo "error: GH006: Protected branch update failed for $ref." >&2; exit 1;; esac
  done < protected
done
`;

export const github = {
  name: 'github',
  setUp: () => needs('gh'),
  host,
};

/**
 * Puts a gh on the PATH that makes every connection to one Unix socket, whatever the host. It saves its environment
 * in `gh-environment`.
 */
async function confineGh(home, respond) {
  const socket = join(home, 'api');
  const server = createServer(relayTo(respond, ({ headers }) => `http://${headers.host}`));
  await once(server.listen(socket), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const variables = Object.entries({ ...(await closedProxies()), ...QUICK_GO, GH_CONFIG_DIR: join(home, 'config') });
  const real = which.sync('gh', { all: true }).find((path) => !path.endsWith('/confined/gh'));
  write(home, {
    'config/config.yml': `version: "1"\nhttp_unix_socket: ${socket}\n`,
    'confined/gh': `#!/bin/sh
env > '${home}/gh-environment'
exec env ${variables.map(([name, value]) => `${name}='${value}'`).join(' ')} '${real}' "$@"
`,
  });
  setVariables({ PATH: `${join(home, 'confined')}:${process.env.PATH}` });
}

/** With another `owner`, the author can only read the repository, and must fork it. */
async function host(root, { owner = 'author' } = {}) {
  const home = folder();
  const name = `project-${randomBytes(4).toString('hex')}`;
  const token = randomBytes(20).toString('hex');
  const mock = new GitHubMock(home, owner, name, token);
  const requests = [];
  const answers = [];
  await confineGh(home, async (request) => {
    requests.push({ method: request.method, url: request.url, headers: Object.fromEntries(request.headers) });
    const answer = answers.shift();
    return (await answer?.(request)) ?? mock.respond(request);
  });
  setVariables({ GH_TOKEN: token });

  // git goes straight to the bare repository, so a test may block on it.
  const remoteUrlOf = (user) => {
    const url = `${WEB}/${user}/${name}.git`;
    git(home, 'config', '--global', `url.${mock.bareOf(user)}.insteadOf`, url);
    return url;
  };
  git(home, 'init', '--bare', `--initial-branch=${git(root, 'branch', '--show-current')}`, mock.bare);
  write(mock.bare, { 'hooks/pre-receive': REFUSE_PROTECTED, protected: '' });
  const remoteUrl = remoteUrlOf(owner);
  connect(root, remoteUrl);

  const issue = (number) => mock.issues[number - 1];
  const said = (as, body) => {
    const { id, at } = mock.stamp();
    return { id, as, body, created_at: at, submitted_at: at };
  };
  const close = (number) => {
    mock.refresh(issue(number));
    issue(number).state = 'closed';
  };

  return {
    settings: { type: 'github', url: WEB },
    token,
    url: mock.url,
    remoteUrl,
    ...gitFunctions(mock.bare),

    /** Only this rig has these four. Each of `answers` may answer one request in the mock's place. */
    requests,
    answers,
    ghEnvironment: join(home, 'gh-environment'),
    /** A job of GitHub Actions. With no `conclusion`, it is still running. */
    async addCheckRun(commit, { name = 'test', conclusion = null, log = null, workflow = 1 }) {
      const { id } = mock.stamp();
      const run = { id, name, conclusion, log, head_sha: commit, workflow_id: workflow, check_suite: { id } };
      const output = { title: null, summary: null };
      mock.checkRuns.push({ ...run, output, html_url: `${mock.url}/actions/runs/7/job/${id}` });
    },

    async addUser(user, permission = null) {
      if (permission) mock.permissions[user] = permission;
    },
    deleteUser: async (user) => mock.deletedUsers.add(user),
    async revokeToken() {
      mock.token = null;
    },
    protect: async (pattern) => appendFileSync(join(mock.bare, 'protected'), `${pattern}\n`),
    async deleteBranch(branch) {
      for (const pull of mock.issues) if (pull.head === branch && pull.from === owner) close(pull.number);
      git(mock.bare, 'branch', '-D', branch);
    },
    async fork(as = 'author') {
      git(home, 'clone', '--bare', mock.bare, mock.bareOf(as));
      return { remoteUrl: remoteUrlOf(as), ...gitFunctions(mock.bareOf(as)) };
    },

    async openIssue(title) {
      const { number } = mock.addIssue({ title });
      return { number, url: `${mock.url}/issues/${number}` };
    },
    issueState: async (number) => issue(number).state,

    async openPullRequest(head, { as = 'writer', base = 'main', title = 'By hand', fork = false } = {}) {
      return mock.addIssue({ from: fork ? as : owner, head, base, title }).number;
    },
    async pullRequests() {
      return mock.issues
        .filter(({ head }) => head)
        .map(({ number, title, body, mergeCommit, state, head, base }) => {
          return { number, title, body: body ?? '', state: mergeCommit ? 'merged' : state, head, base };
        });
    },
    close: async (number) => close(number),
    async reopen(number) {
      issue(number).state = 'open';
    },
    async squashMerge(number) {
      const pull = issue(number);
      close(number);
      const message = `${pull.title} (#${number})\n\n${pull.body ?? ''}`;
      pull.mergeCommit = git(mock.bare, 'commit-tree', mock.mergedTree(pull), '-p', pull.base, '-m', message);
      git(mock.bare, 'update-ref', `refs/heads/${pull.base}`, pull.mergeCommit);
      for (const [, closed] of message.matchAll(/\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)/gi))
        if (issue(closed)) issue(closed).state = 'closed';
      return pull.mergeCommit;
    },

    comment: async (number, body, as = 'writer') => issue(number).comments.push(said(as, body)),
    async review(number, { as = 'writer', verdict = 'commented', body = '', comments = [] }) {
      const { reviews, inline } = issue(number);
      const review = { ...said(as, body), state: STATES[verdict] };
      reviews.push(review);
      for (const { path, line, body } of comments) {
        const thread = inline.find((first) => first.path === path && first.line === line);
        inline.push({ ...said(as, body), path, line, pull_request_review_id: review.id, in_reply_to_id: thread?.id });
      }
      return review.id;
    },
    async dismiss(number, review) {
      issue(number).reviews.find(({ id }) => id === review).state = 'DISMISSED';
    },
    requestReview: async (number, user) => issue(number).reviewers.push(user),
    async resolve(number, body) {
      issue(number).inline.find((comment) => comment.body === body).isResolved = true;
    },
    async setStatus(commit, { name: context = 'ci', state, description = null, url: target_url = null }) {
      mock.statuses.push({ id: mock.stamp().id, commit, context, state, description, target_url });
    },
  };
}
