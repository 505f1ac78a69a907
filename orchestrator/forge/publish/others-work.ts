/** Commits that other people have pushed to a pull request stay on it, whatever becomes of the work. */

import { isBy, ownIdentity } from '../../../core/git/branch-commits.js';
import { git, isAncestor } from '../../../core/git/git.js';
import { isStewardsCommit } from '../../../core/records/trailers.js';
import { attemptsOf } from '../../../store/attempts.js';
import { copyToWorkspace, withPrivateRepository } from '../../dispatch/base.js';
import type { PushContext } from './push-context.js';
import { commitWriterLike } from './reapply.js';

/** A revision that took in someone else's commits is one commit. This gives it theirs as a parent, and keeps its files. */
export async function onTopOfOthers(context: PushContext, commit: string, forkPoint: string): Promise<string> {
  const { workspace, attempt } = context;
  const theirs = attempt.order.revision?.othersCommit;
  if (!theirs || (await isAncestor(workspace.root, theirs, commit))) return commit;
  const parents = (await isAncestor(workspace.root, forkPoint, theirs)) ? [theirs] : [theirs, forkPoint];
  return withPrivateRepository(workspace, async (repository) => {
    const writeCommit = await commitWriterLike(repository, commit);
    const onTop = await writeCommit(`${commit}^{tree}`, parents);
    await copyToWorkspace(workspace, repository, onTop, parents);
    return onTop;
  });
}

/** Whether replacing `tip`, which Steward pushed, with `commit` would drop commits of others that are under it. */
export async function dropsOthersWork(
  { store, workspace, commission }: PushContext,
  tip: string,
  commit: string,
  upstream: string,
): Promise<boolean> {
  const orders = attemptsOf(store, commission.id).map(({ order }) => order);
  const takenIn = orders.flatMap(({ revision }) => revision?.othersCommit ?? []);
  // A commit under an earlier base came from the upstream, even if that has been rewritten since.
  const bases = orders.flatMap(({ base }) => (base.kind === 'git' ? base.commit : []));
  const kept = [commit, upstream, ...bases].map((known) => `^${known}`);
  const format = ['-z', '--ignore-missing', '--no-notes', '--format=%H%n%aN%n%aE%n%B'];
  const dropped = (await git(workspace.root, ['log', ...format, tip, ...kept, '--'])).split('\0').filter(Boolean);
  const own = await ownIdentity(workspace.root);
  return dropped.some((entry) => {
    const [hash = '', name = '', email = '', ...lines] = entry.split('\n');
    const found = { name, email: email.toLowerCase(), message: lines.join('\n') };
    return takenIn.includes(hash) || !(isStewardsCommit(found) || (own && isBy(own, found)));
  });
}
