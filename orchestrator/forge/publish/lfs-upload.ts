import { existsSync } from 'node:fs';
import { readRepositoryDetails } from '../../../core/git/config.js';
import { git } from '../../../core/git/git.js';
import { lfsObjectPath, lfsStoreOf } from '../../../core/git/lfs.js';
import { type RemoteAccess, runRemoteGit } from '../../../core/git/remote.js';
import { remoteFailure } from './remote-failure.js';

const OBJECTS_PER_CALL = 100;

/** Does what git-lfs's pre-push hook would, since Steward runs no hooks. */
export async function uploadLfsObjects(
  access: RemoteAccess,
  remote: string,
  commit: string,
  upstream: string,
): Promise<void> {
  const { root } = access;
  const store = lfsStoreOf(await readRepositoryDetails(root));
  if (!existsSync(store)) return;
  const plainDiff = [
    '--patch',
    '--format=',
    '--no-ext-diff',
    '--no-textconv',
    '--no-renames',
    '--no-relative',
    '--text',
  ];
  const patch = await git(root, ['log', ...plainDiff, '-G^oid sha256:', commit, `^${upstream}`, '--']);
  const named = new Set([...patch.matchAll(/^\+oid sha256:([0-9a-f]{64})/gm)].flatMap(([, oid]) => oid ?? []));
  // An object that is not here was never downloaded, so the work did not make it.
  const objects = [...named].filter((oid) => existsSync(lfsObjectPath(store, oid)));
  for (let from = 0; from < objects.length; from += OBJECTS_PER_CALL) {
    const batch = objects.slice(from, from + OBJECTS_PER_CALL);
    const uploaded = await runRemoteGit(access, ['lfs', 'push', '--object-id', '--', remote, ...batch]);
    if (!uploaded.ok) throw remoteFailure(remote, `its LFS files were not uploaded: ${uploaded.cause}`);
  }
}
