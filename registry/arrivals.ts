import { type BaseBranch, findBase } from '../core/git/base-branch.js';
import { type LoggedCommit, logCommits, ownIdentity } from '../core/git/branch-commits.js';
import { findRepository, git, tryGit } from '../core/git/git.js';
import { trackingRef } from '../core/git/remote.js';
import { eventsOf } from '../core/records/event.js';
import { readTrailers } from '../core/records/trailers.js';
import { redactorFor } from '../core/secrets/workspace-secrets.js';
import { DAY, SECOND } from '../core/time/duration.js';
import { lastEvent, recentEvents, record } from '../store/events.js';
import { isOwnPullRequest } from '../store/pull-request-readings.js';
import type { Store } from '../store/store.js';
import { describeCommit, withoutRewrites } from './arrival-log.js';
import { idsMeantBy } from './trailers.js';

/** Any more are only counted. */
const MAX_COMMITS = 500;
/** More than the last tip is kept, so that a branch that is reset and then restored brings nothing new. */
const TIPS_KEPT = 5;
const FIRST_READ_PERIOD = 7 * DAY;

/** Records the commits that have reached the base since it was last read. If it has not moved, git is asked only that. */
export async function readArrivals(store: Store, root: string, named: string | undefined): Promise<void> {
  const repository = await findRepository(root);
  const base = repository && (await findBase(root, named));
  const last = lastEvent(store, 'commits.arrived');
  if (!repository || !base || last?.tip === base.commit) return;

  const now = store.clock.now();
  const tips = eventsOf(recentEvents(store, ['commits.arrived'], TIPS_KEPT), 'commits.arrived').map(({ tip }) => tip);
  const lastTipExists = last !== null && (await tryGit(root, ['cat-file', '-e', last.tip])) !== null;
  const isFirst = last?.branch !== base.name;
  const since = last && !isFirst ? Math.max(last.at, lastWholeNight(store)) : now - FIRST_READ_PERIOD;
  // With no tip to compare with, only the dates can tell what is new.
  const goesByDate = isFirst || !lastTipExists;
  const range = [base.commit, ...tips.map((tip) => `^${tip}`)];
  const limits = [
    ...(goesByDate ? [`--since=${new Date(since).toISOString()}`] : []),
    // A workspace in a folder of a larger repository hears only of that folder.
    ...(repository.prefix ? ['--relative', '--', '.'] : []),
  ];
  const logged = await logCommits(root, range, [`-n${MAX_COMMITS}`, '--date-order', '--name-only', ...limits]);
  const replaced = await logCommits(root, [...tips, `^${base.commit}`], [`-n${MAX_COMMITS}`]);
  const isWithin = (at: number): boolean => at > since && at <= now;
  const arrived = withoutRewrites(logged, replaced).filter(
    (commit) => !isStewardCommit(store, commit) && (!goesByDate || isWithin(commit.authoredAt)),
  );

  const movedAt = await lastMoved(root, base);
  const author = await ownIdentity(root);
  const redactor = redactorFor(root);
  let at = movedAt !== null && isWithin(movedAt) ? movedAt : now;
  const commits = arrived.flatMap((commit) => {
    // An older commit arrived with the newer one above it, or else when the branch last moved.
    if (isWithin(commit.committedAt)) at = commit.committedAt;
    else if (goesByDate) at = commit.authoredAt;
    return describeCommit(commit, at, author, redactor) ?? [];
  });
  const isCut = logged.length === MAX_COMMITS && !goesByDate;
  const unread = isCut
    ? (await countCommits(root, range, limits)) - logged.filter(({ isMerge }) => !isMerge).length
    : 0;
  store.write(() => {
    // Another process may have read the same commits meanwhile.
    if (lastEvent(store, 'commits.arrived')?.id !== last?.id) return;
    record(store, { type: 'commits.arrived', branch: base.name, tip: base.commit, isFirst, commits, unread });
  });
}

/** A night that found the base unmoved recorded nothing, and still shows that nothing had arrived by its start. */
function lastWholeNight(store: Store): number {
  const finished = lastEvent(store, 'night.finished');
  return (finished && lastEvent(store, 'night.started', finished.id)?.at) ?? 0;
}

/** Another store's Steward is one more contributor. A forge's squash may drop the trailers, but names the pull request. */
function isStewardCommit(store: Store, { hash, authoredAt, message }: LoggedCommit): boolean {
  const hasTrailer = readTrailers(message).commissions.length > 0;
  if (hasTrailer) return idsMeantBy(store, { hash, at: authoredAt, message })('');
  const squashed = /^.* \(#(\d+)\)(\n|$)/.exec(message)?.[1];
  return squashed !== undefined && isOwnPullRequest(store, Number(squashed));
}

async function lastMoved(root: string, { name, upstream, localTip, commit }: BaseBranch): Promise<number | null> {
  const ref = upstream && commit !== localTip ? trackingRef(upstream) : `refs/heads/${name}`;
  const entry = await tryGit(root, ['log', '-g', '-n1', '--date=unix', '--format=%gd', ref, '--']);
  const seconds = /@\{(\d+)\}$/.exec(entry ?? '')?.[1];
  return seconds ? Number(seconds) * SECOND : null;
}

async function countCommits(root: string, range: readonly string[], limits: readonly string[]): Promise<number> {
  const args = ['rev-list', '--count', '--no-merges', '--ignore-missing', '--stdin', ...limits];
  return Number(await git(root, args, { input: `${range.join('\n')}\n` }));
}
