/** A `.steward` link that git does not track, and that does not lead to the workspace's state folder. */

import { existsSync, realpathSync, renameSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { StewardError } from '../../core/errors.js';
import { isAbsent, linkText, removeOldLink } from '../../core/state/link.js';
import { isNamedLikeState, workingTreesAround, workspacePathOf } from '../../core/state/location.js';
import { CONFIG_FILE, STATE_FOLDER, type Workspace, workspaceWithOwnState } from '../../core/workspace.js';
import { twoRecords } from './move-state.js';

/** Call it under the lock. */
export function followLink(workspace: Workspace, warn: (text: string) => void): void {
  const { root, state, stateLink } = workspace;
  const text = linkText(stateLink);
  if (text !== null && isNamedLikeState(text)) {
    const earlier = join(dirname(state), basename(text));
    if (isAbsent(state) && existsSync(earlier) && hasMovedFrom(root, earlier)) renameSync(earlier, state);
    if (existsSync(state)) removeOldLink(workspace);
    else warn(sayRecordIsGone(workspace));
  } else if (text === null || !existsSync(stateLink)) {
    throw new StewardError('refused', `${stateLink} is not a folder, and leads to none. Bring it back, or remove it.`);
  } else if (isAbsent(state)) {
    // The author keeps the state somewhere else. The git folder remembers where, for when the link is cleaned away.
    symlinkSync(realpathSync(stateLink), state);
  } else if (existsSync(workspaceWithOwnState(root).database)) throw twoRecords(workspace);
  else warn(`${stateLink} leads to ${text}, which is not used. This workspace’s record is in ${state}.`);
}

function sayRecordIsGone({ stateLink }: Workspace): string {
  return (
    `This workspace has no record now. ${stateLink} is left from one in ${linkText(stateLink)}, ` +
    'which was deleted or belongs to another folder. "steward restore" brings back a backup.'
  );
}

/** False if the folder that `earlier` is named after is still a workspace, of which `root` is a copy. */
function hasMovedFrom(root: string, earlier: string): boolean {
  const [tree] = workingTreesAround(root);
  if (!tree) return false;
  return [STATE_FOLDER, CONFIG_FILE].every((name) => isAbsent(join(tree.top, workspacePathOf(earlier), name)));
}
