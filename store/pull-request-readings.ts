import type { ChecksResult, PullRequestState } from '../core/records/pull-request.js';
import { type FollowedPullRequest, Reading } from '../core/records/pull-request-reading.js';
import { readJson } from './json.js';
import { PULL_REQUEST_COLUMNS } from './pull-requests.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

type Row = Stored<FollowedPullRequest>;

const SELECT = `
  SELECT ${PULL_REQUEST_COLUMNS}, reading, read_at AS readAt, fault, retry_at AS retryAt,
    max(pushed_at, coalesce(moved_at, 0)) AS movedAt, waits_on AS waitsOn,
    max(pushed_at, coalesce(waiting_since, 0)) AS waitingSince
  FROM pull_requests`;

const byCommission = query<[string], Row>(`${SELECT} WHERE commission = ?`);
const open = query<[], Row>(`${SELECT} WHERE state = 'open' ORDER BY n`);
const closedSince = query<[number], Row>(
  `${SELECT} WHERE state = 'closed' AND max(pushed_at, coalesce(moved_at, 0)) >= ? ORDER BY n`,
);
const byNumber = query<[number], { n: number }>('SELECT n FROM pull_requests WHERE number = ?');
const openOnItem = query<[string], { n: number }>(`
  SELECT pull_requests.n FROM pull_requests JOIN commissions ON commissions.id = commission
  WHERE item = ? AND pull_requests.state = 'open'`);
const read = query<[Pick<Row, 'commission' | 'state' | 'checks' | 'reading'> & { now: number }]>(`
  UPDATE pull_requests SET state = @state, checks = @checks, reading = @reading, read_at = @now,
    fault = NULL, retry_at = NULL,
    moved_at = iif(state = @state AND checks IS @checks AND reading IS @reading, moved_at, @now)
  WHERE commission = @commission`);
const failed = query<[string, number | null, string]>(
  'UPDATE pull_requests SET fault = ?, retry_at = ? WHERE commission = ?',
);
const waits = query<[string, number, string]>(
  'UPDATE pull_requests SET waits_on = ?, waiting_since = ? WHERE commission = ?',
);

function revive(row: Row): FollowedPullRequest {
  const reading = readJson(Reading, row.reading, `the pull request of ${row.commission}`);
  return { ...row, reading: reading?.pushedCommit === row.pushedCommit ? reading : null };
}

export function followedPullRequest(store: Store, commission: string): FollowedPullRequest | null {
  const row = byCommission.get(store, commission);
  return row && revive(row);
}

export function followedPullRequests(store: Store): FollowedPullRequest[] {
  return open.all(store).map(revive);
}

export function pullRequestsClosedSince(store: Store, since: number): FollowedPullRequest[] {
  return closedSince.all(store, since).map(revive);
}

export function isOwnPullRequest(store: Store, number: number): boolean {
  return byNumber.get(store, number) !== null;
}

export function hasOpenPullRequest(store: Store, item: string): boolean {
  return openOnItem.get(store, item) !== null;
}

/** One that is no longer open has no reading. */
export function saveReading(
  store: Store,
  commission: string,
  { state, checks, reading }: { state: PullRequestState; checks: ChecksResult | null; reading: Reading | null },
): void {
  read.run(store, { commission, state, checks, reading: reading && JSON.stringify(reading), now: store.clock.now() });
}

export function saveReadFault(store: Store, commission: string, fault: string, retryAt: number | null): void {
  failed.run(store, fault, retryAt, commission);
}

export function setWaitsOn(store: Store, commission: string, waitsOn: string, since: number): void {
  waits.run(store, waitsOn, since, commission);
}
