import { NO_PROGRESS } from '../../../core/progress.js';
import type { FollowedPullRequest } from '../../../core/records/pull-request-reading.js';
import { getCommission } from '../../../store/commissions.js';
import { followedPullRequest, saveReading } from '../../../store/pull-request-readings.js';
import { isBeingPushed } from '../../../store/pushes.js';
import type { Store } from '../../../store/store.js';
import { observeBranches } from '../../merge/observe.js';
import { fetchBase, remoteAccess } from '../../remote/fetch-base.js';
import type { OpenWorkspace } from '../../runtime/context.js';
import { type Forge, ForgeError, type ForgePullRequest } from '../forge.js';
import { readOpenPullRequest } from './read-pull-request.js';
import { recordClosed, recordMerged, recordReopened } from './record-state.js';

/** Reads one pull request, and records what has become of it. */
export async function followOne(
  opened: OpenWorkspace,
  forge: Forge,
  known: FollowedPullRequest,
  signal?: AbortSignal,
): Promise<void> {
  const { store, workspace, config } = opened;
  const { commission } = known;
  const current = await readUnlessGone(store, forge, known);
  if (!current) return store.write(() => recordClosed(store, known));
  const access = remoteAccess(workspace.root, config, signal);
  const open = current.state === 'open' ? await readOpenPullRequest(forge, access, known, current) : null;
  if (current.state === 'closed' && known.state === 'open') {
    // A maintainer may apply the work by hand and then close its pull request, which is no decline.
    await fetchBase(opened, NO_PROGRESS, signal);
    await observeBranches(store, workspace.root);
  }
  store.write(() => {
    const latest = followedPullRequest(store, commission);
    const isOvertaken =
      latest?.state !== known.state || latest.pushedCommit !== known.pushedCommit || latest.readAt !== known.readAt;
    if (isOvertaken) return;
    if (current.state === 'merged') return recordMerged(store, known, current);
    if (!open) return recordClosed(store, known);
    // Until a push is on record, its commit would look like someone else's.
    if (isBeingPushed(store, commission)) return;
    if (known.state === 'closed') recordReopened(store, known);
    saveReading(store, commission, { state: 'open', ...open });
  });
}

/** A forge also says "not found" to a login that has lost its access, so that alone ends nothing. */
async function readUnlessGone(
  store: Store,
  forge: Forge,
  known: FollowedPullRequest,
): Promise<ForgePullRequest | null> {
  try {
    return await forge.read(known.number);
  } catch (error) {
    if (!(error instanceof ForgeError) || error.fault !== 'not-found') throw error;
    const { id, state } = getCommission(store, known.commission);
    if (state === 'cancelled' || state === 'merged') return null;
    throw new ForgeError(
      'not-found',
      `${error.message} If it is gone for good, run "steward commission cancel ${id}".`,
    );
  }
}
