import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../../core/config/schema.js';
import { upstreamOfBase } from '../../../core/git/base-branch.js';
import { tryGit } from '../../../core/git/git.js';
import { pushRemoteOf, withoutLogins } from '../../../core/git/remote.js';
import type { GitBase } from '../../../core/records/order.js';
import type { Destination } from '../../../core/records/push.js';
import { redactorFor } from '../../../core/secrets/workspace-secrets.js';
import { standingAttemptOf } from '../../../decisions/standing-attempt.js';
import { unmergedChanges } from '../../../store/commissions.js';
import { record } from '../../../store/events.js';
import { knownDestinations } from '../../../store/pushes.js';
import type { Store } from '../../../store/store.js';
import { nameOfBase } from '../../dispatch/base.js';
import { type FoundForge, forgeFor } from '../forge-for.js';

export function forgeOn(store: Store, config: Config, remote: string, signal?: AbortSignal): Promise<FoundForge> {
  const { root } = store.workspace;
  return forgeFor({ config, root, redactor: redactorFor(root), remote, now: () => store.clock.now(), signal });
}

/** Null if the repository has no remote for this base. It contacts no remote. */
export async function destinationFor(store: Store, config: Config, base: GitBase): Promise<Destination | null> {
  const { root } = store.workspace;
  const upstream = await upstreamOfBase(root, nameOfBase(base));
  if (!upstream) return null;
  const headRemote = (await pushRemoteOf(root, base.branch)) ?? upstream.remote;
  const addressOf = async (...args: string[]): Promise<string> =>
    withoutLogins((await tryGit(root, ['remote', 'get-url', ...args])) ?? '').replaceAll('\n', ' and ');
  return {
    base: nameOfBase(base),
    baseRemote: upstream.remote,
    baseBranch: upstream.branch,
    headRemote,
    baseAddress: await addressOf('--', upstream.remote),
    headAddress: await addressOf('--push', '--all', '--', headRemote),
    whyNoForge: (await forgeOn(store, config, upstream.remote)).why,
  };
}

/** Records where the waiting changes would be published, because cards are made without running git. */
export async function observeDestinations(store: Store, config: Config): Promise<void> {
  const bases = new Map<string, GitBase>();
  for (const { id } of unmergedChanges(store)) {
    const base = standingAttemptOf(store, id)?.order.base;
    if (base?.kind === 'git') bases.set(nameOfBase(base), base);
  }
  if (bases.size === 0) return;
  const found = await Promise.all([...bases.values()].map((base) => destinationFor(store, config, base)));
  const destinations = found.filter((destination) => destination !== null);
  if (!isDeepStrictEqual(destinations, knownDestinations(store)))
    record(store, { type: 'destinations.seen', destinations });
}
