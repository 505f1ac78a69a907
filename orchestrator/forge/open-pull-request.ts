import { isDeepStrictEqual } from 'node:util';
import { type Push, PushRefused } from '../../core/records/push.js';
import { record } from '../../store/events.js';
import { pullRequestOf, savePullRequest } from '../../store/pull-requests.js';
import { updatePush } from '../../store/pushes.js';
import { describeWork } from './describe-work.js';
import type { Forge, ForgePullRequest } from './forge.js';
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
    throw new PushRefused('refused', `${url} is merged already. Order any further change with "steward commission add"`);
  if (state === 'closed')
    throw new PushRefused(
      'refused',
      `${url} was closed without being merged, so no other is opened. If that was a mistake, reopen it there and publish again`,
    );
}

/** The last step of a push whose branch is on the remote. */
export async function openOrUpdate(context: PushContext, push: Push): Promise<void> {
  const { store, forge } = context;
  const url = forge && (await keepPullRequest(context, forge, push));
  store.write(() => {
    updatePush(store, { ...push, state: 'published', fault: null, retryAt: null });
    record(store, { type: 'push.published', commission: push.commission, url });
  });
}

async function keepPullRequest(context: PushContext, forge: Forge, push: Push): Promise<string> {
  const { store } = context;
  const { commission, attempt, branch, commit, pushedAt } = push;
  const { baseRemote, baseBranch, headRemote } = push.destination;
  if (!branch || !commit || pushedAt === null) throw new Error(`the push of ${commission} has no branch on record`);
  const head = { remote: headRemote, branch };
  const parts = await describeWork(context, forge, push);
  const known = pullRequestOf(store, commission);
  // No pull request had this branch when its name was chosen, so one that has it now is this work's.
  const existing = known ? await forge.read(known.number) : (await forge.pullRequestsFrom(head))[0];
  if (!existing) refuseIfWithdrawn(store, push);
  const { number, url } = existing ?? (await forge.open(head, baseBranch, firstText(parts)));

  // It is recorded as open even if it has just ended, so that its end is followed up like any other.
  if (!known || existing?.state === 'open')
    store.write(() => {
      const first = { commission, baseRemote, baseBranch, headRemote, headBranch: branch, number, url, checks: null };
      const latest = pullRequestOf(store, commission) ?? { ...first, attempt, pushedCommit: commit, pushedAt };
      savePullRequest(store, { ...latest, state: 'open' });
    });
  if (!existing) return url;
  refuseUnlessOpen(existing);
  const text = updatedText(existing, parts);
  if (!isDeepStrictEqual(text, { title: existing.title, body: existing.body })) await forge.edit(number, text);
  return url;
}
