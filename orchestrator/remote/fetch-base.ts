import { keyVariablesOf } from '../../core/config/key-variables.js';
import type { Config } from '../../core/config/schema.js';
import { findBase, upstreamOfBase } from '../../core/git/base-branch.js';
import { fetchBranch } from '../../core/git/fetch-branch.js';
import { fetchContent } from '../../core/git/fetch-content.js';
import { commitOf, findRepository } from '../../core/git/git.js';
import { type RemoteAccess, remotesOf, trackingRef } from '../../core/git/remote.js';
import { findBaseAgain } from '../../core/git/renamed-base.js';
import type { Progress } from '../../core/progress.js';
import type { Fetch } from '../../core/records/base.js';
import { PENDING_STATES } from '../../core/records/commission.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { sayFetchFault } from '../../core/text/base.js';
import { awaitsMerge } from '../../decisions/awaiting-merge.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { commissionsIn, unmergedChanges } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { nameOfBase } from '../dispatch/base.js';
import type { OpenWorkspace } from '../runtime/context.js';

export function remoteAccess(root: string, config: Config, signal?: AbortSignal): RemoteAccess {
  return { root, redactor: redactorFor(root), keyVariables: keyVariablesOf(config), signal };
}

/**
 * Fetches the upstream of the workspace's base, and of each base that unfinished or unmerged work has. A remote that
 * cannot be reached is recorded and returned, and is no error.
 */
export async function fetchBase(
  { store, workspace, config }: OpenWorkspace,
  progress: Progress,
  signal?: AbortSignal,
): Promise<Fetch[]> {
  const { root } = workspace;
  if (!config.fetch || !(await hasRemote(root))) return [];
  const access = remoteAccess(root, config, signal);
  const fetches: Fetch[] = [];
  for (const named of new Set([config.base, ...(await basesOfWork(store))])) {
    const upstream = await upstreamOfBase(root, named);
    if (!upstream || fetches.some((done) => trackingRef(done) === trackingRef(upstream))) continue;
    progress.doing(`Fetching ${upstream.remote}/${upstream.branch}`);
    // A remote that hangs costs one time limit, however many of its branches are wanted.
    const failed = fetches.find(({ remote, result }) => remote === upstream.remote && result === 'failed');
    const fetch = failed ? { ...failed, ...upstream } : await fetchBranch(access, upstream);
    const base = fetch.result === 'fetched' ? await findBase(root, named) : null;
    if (base) fetch.cause = await fetchContent(access, base);
    if (signal?.aborted) break;
    record(store, { type: 'base.fetched', ...fetch });
    fetches.push(fetch);
  }
  return fetches;
}

/** Brings one branch's remote-tracking ref up to date, if the remote can be reached. */
export async function fetchUpstreamOf(
  { workspace: { root }, config }: OpenWorkspace,
  branch: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  const upstream = config.fetch ? await upstreamOfBase(root, branch) : null;
  if (!upstream) return;
  progress.doing(`Fetching ${upstream.remote}/${upstream.branch}`);
  await fetchBranch(remoteAccess(root, config, signal), upstream);
}

/** What went wrong with these fetches, in sentences. A branch that was never pushed is not missing. */
export async function fetchFaults(root: string, fetches: readonly Fetch[]): Promise<string[]> {
  const faults: string[] = [];
  for (const fetch of fetches) {
    const fault = sayFetchFault(fetch);
    if (fault && (fetch.result !== 'missing' || (await commitOf(root, trackingRef(fetch))))) faults.push(`${fault}.`);
  }
  return faults;
}

/** False too for a repository that git refuses to open, which is reported by whatever reads it next. */
export async function hasRemote(root: string): Promise<boolean> {
  return (await findRepository(root).catch(() => null)) !== null && (await remotesOf(root)).length > 0;
}

async function basesOfWork(store: Store): Promise<string[]> {
  const pending = commissionsIn(store, PENDING_STATES).flatMap(({ terms }) => terms.base ?? []);
  const waiting = unmergedChanges(store)
    .filter((commission) => awaitsMerge(store, commission))
    .map(({ id }) => standingAttemptOf(store, id)?.order.base)
    .flatMap((base) => (base?.kind === 'git' ? nameOfBase(base) : []));
  const current = [...new Set(waiting)].map(async (named) => {
    const found = await findBaseAgain(store.workspace.root, named);
    return found && found.name !== (await findBase(store.workspace.root, named))?.name ? found.name : named;
  });
  return [...pending, ...(await Promise.all(current))];
}
