import type { PullRequest } from '../core/records/pull-request.js';
import { query } from './query.js';
import type { Store } from './store.js';

export const PULL_REQUEST_COLUMNS = `
  commission, base_remote AS baseRemote, base_branch AS baseBranch, head_remote AS headRemote,
    head_branch AS headBranch, number, url, state, checks, attempt, pushed_commit AS pushedCommit, pushed_at AS pushedAt`;
const SELECT = `SELECT ${PULL_REQUEST_COLUMNS} FROM pull_requests`;

const byCommission = query<[string], PullRequest>(`${SELECT} WHERE commission = ?`);
const upsert = query<[PullRequest]>(`
  INSERT INTO pull_requests (commission, base_remote, base_branch, head_remote, head_branch, number, url, state, checks,
    attempt, pushed_commit, pushed_at)
  VALUES (@commission, @baseRemote, @baseBranch, @headRemote, @headBranch, @number, @url, @state, @checks, @attempt,
    @pushedCommit, @pushedAt)
  ON CONFLICT (commission) DO UPDATE SET base_remote = @baseRemote, base_branch = @baseBranch, head_remote = @headRemote,
    head_branch = @headBranch, number = @number, url = @url, state = @state, checks = @checks, attempt = @attempt,
    pushed_commit = @pushedCommit, pushed_at = @pushedAt`);

export function pullRequestOf(store: Store, commission: string): PullRequest | null {
  return byCommission.get(store, commission);
}

export function savePullRequest(store: Store, pullRequest: PullRequest): void {
  upsert.run(store, pullRequest);
}
