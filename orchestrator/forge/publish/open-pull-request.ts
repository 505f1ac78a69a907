import { type Push, PushRefused } from '../../../core/records/push.js';
import { record } from '../../../store/events.js';
import { pullRequestOf, savePullRequest } from '../../../store/pull-requests.js';
import { updatePush } from '../../../store/pushes.js';
import type { Store } from '../../../store/store.js';
import type { Forge, ForgePullRequest } from '../forge.js';
import { describeWork } from './describe-work.js';
import { firstText, updatedText } from './pull-request-text.js';
import type { PushContext } from './push-context.js';
import { refuseIfWithdrawn } from './push-withdrawn.js';

/** A commission has one pull request. Once that has ended, or is out of reach, nothing more is pushed for it. */
export async function refuseIfEnded({ store, forge }: PushContext, { commission, destination }: Push): Promise<void> {
  const known = pullRequestOf(store, commission);
  if (!known) return;
  if (!forge || known.baseRemote !== destination.baseRemote || known.headRemote !== destination.headRemote)
    throw new PushRefused(
      'refused',
      `its pull request, ${known.url}, was opened with other remotes or another forge. Put those settings back to update it`,
    );
  refuseUnlessOpen(await forge.read(known.number));
}

function refuseUnlessOpen({ state, url }: ForgePullRequest): void {
  if (state === 'merged')
    throw new PushRefused(
      'refused',
      `${url} is merged already. Order any further change with "steward commission add"`,
    );
  if (state === 'closed')
    throw new PushRefused(
      'refused',
      `${url} was closed without being merged, so no other is opened. If that was a mistake, reopen it there and publish again`,
    );
}

/** The last step of a push whose branch is on the remote. */
export async function openOrUpdate(context: PushContext, push: Push): Promise<void> {
  const { store, forge } = context;
  const pullRequest = forge && (await writePullRequest(context, forge, push));
  store.write(() => {
    if (pullRequest) recordOpen(store, push, pullRequest);
    updatePush(store, { ...push, state: 'published', fault: null, retryAt: null });
    record(store, { type: 'push.published', commission: push.commission, url: pullRequest?.url ?? null });
  });
}

async function writePullRequest(context: PushContext, forge: Forge, push: Push): Promise<ForgePullRequest> {
  const { store } = context;
  const { headRemote, baseBranch } = push.destination;
  const head = { remote: headRemote, branch: push.branch ?? '' };
  const parts = await describeWork(context, forge, push);
  const known = pullRequestOf(store, push.commission);
  // No one else's pull request had this branch when its name was chosen, so one that has it now is this work's.
  const existing = known ? await forge.read(known.number) : (await forge.pullRequestsFrom(head))[0];
  if (!existing) {
    refuseIfWithdrawn(store, push);
    return forge.open(head, baseBranch, firstText(parts));
  }
  // It is recorded as open even if it has ended, so that its end is followed up like any other.
  if (!known) store.write(() => recordOpen(store, push, existing));
  refuseUnlessOpen(existing);
  const text = updatedText(existing, parts);
  if (text.title !== existing.title || text.body !== existing.body) await forge.edit(existing.number, text);
  return existing;
}

function recordOpen(store: Store, push: Push, { number, url }: ForgePullRequest): void {
  const { commission, attempt, branch: headBranch, commit: pushedCommit, pushedAt } = push;
  const { baseRemote, baseBranch, headRemote } = push.destination;
  if (pullRequestOf(store, commission) || !headBranch || !pushedCommit || pushedAt === null) return;
  const place = { baseRemote, baseBranch, headRemote, headBranch, number, url };
  savePullRequest(store, { ...place, commission, attempt, pushedCommit, pushedAt, state: 'open', checks: null });
}
