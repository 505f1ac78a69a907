/**
 * The ref holds files of lines. A push adds one file and changes no other, so whatever this version cannot read stays as
 * it is. No ref is kept in the clone, so its log shows none of this.
 */

import { StewardError } from '../../core/errors.js';
import { git, tryGit } from '../../core/git/git.js';
import { variablesFor } from '../../core/git/identity.js';
import { type RemoteAccess, runRemoteGit } from '../../core/git/remote.js';
import { sayBytes } from '../../core/limits.js';
import { STEWARD_IDENTITY } from '../../core/records/identity.js';
import { SYNC_LIMITS } from '../../core/records/sync-entry.js';
import { sha256 } from '../../core/text/text.js';
import { formatNumber } from '../../core/text/words.js';
import type { Destination } from './destination.js';

export interface RefTip {
  /** Null if the remote has no such ref. */
  commit: string | null;
  /** How many other names have rulings for this workspace on the remote. */
  otherNames: number;
}

export interface RefContent {
  lines: string[];
  /** The entries of its tree, as `git ls-tree` prints them. */
  tree: string[];
}

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--refmap='];
const PUSH = ['push', '--quiet', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];

export async function findTip(access: RemoteAccess, { remote, target, ref }: Destination): Promise<RefTip> {
  const listed = await runRemoteGit(access, ['ls-remote', '--refs', '--', target, ref.replace(/[^/]+$/, '*')]);
  if (!listed.ok) throw unreadable(remote, listed.cause);
  const refs = listed.stdout.split('\n').flatMap((line) => (line ? [line.split('\t')] : []));
  const commit = refs.find(([, name]) => name === ref)?.[0] ?? null;
  return { commit, otherNames: refs.length - (commit ? 1 : 0) };
}

export async function readRef(access: RemoteAccess, to: Destination, commit: string | null): Promise<RefContent> {
  if (commit === null) return { lines: [], tree: [] };
  const { root } = access;
  const fetched = await runRemoteGit(access, [...FETCH, '--', to.target, commit]);
  // A server may refuse to give a commit by its hash, once the ref has moved on.
  const retried = fetched.ok ? fetched : await runRemoteGit(access, [...FETCH, '--', to.target, to.ref]);
  if (!retried.ok) throw unreadable(to.remote, retried.cause);
  if ((await tryGit(root, ['cat-file', '-t', commit])) !== 'commit') throw unusable(to, 'is not a commit');

  const listing = await git(root, ['-c', 'core.quotePath=true', 'ls-tree', '--full-tree', '--long', commit]);
  const tree = listing.split('\n').filter(Boolean);
  const files = tree.flatMap((entry) => {
    const [, blob, bytes] = /^\d+ blob (\w+) +(\d+)\t.*\.jsonl$/.exec(entry) ?? [];
    return blob ? { blob, bytes: Number(bytes) } : [];
  });
  if (files.reduce((sum, { bytes }) => sum + bytes, 0) > SYNC_LIMITS.bytes)
    throw unusable(to, `holds more than ${sayBytes(SYNC_LIMITS.bytes)}`);
  const text = await git(root, ['cat-file', '--batch='], { input: files.map(({ blob }) => `${blob}\n`).join('') });
  const lines = text.split('\n').filter(Boolean);
  if (lines.length > SYNC_LIMITS.entries)
    throw unusable(to, `holds more than ${formatNumber(SYNC_LIMITS.entries)} entries`);
  return { lines, tree: tree.map((entry) => entry.replace(/ +\S+\t/, '\t')) };
}

/** Pushes without force. Returns why the remote did not take it, or null. */
export async function appendToRef(
  access: RemoteAccess,
  { target, ref }: Destination,
  parent: { commit: string | null; tree: readonly string[] },
  lines: readonly string[],
): Promise<string | null> {
  const { root } = access;
  const input = lines.map((line) => `${line}\n`).join('');
  const blob = await git(root, ['hash-object', '-w', '--stdin'], { input });
  const file = `100644 blob ${blob}\t${sha256(`${parent.commit}${blob}`).slice(0, 16)}.jsonl`;
  const tree = await git(root, ['mktree', '--missing'], { input: `${[...parent.tree, file].join('\n')}\n` });
  const parents = parent.commit ? ['-p', parent.commit] : [];
  const commit = await git(root, ['commit-tree', '--no-gpg-sign', ...parents, '-m', 'Sync rulings', tree], {
    env: variablesFor(STEWARD_IDENTITY),
  });
  const pushed = await runRemoteGit(access, [...PUSH, '--', target, `${commit}:${ref}`]);
  return pushed.ok ? null : pushed.cause;
}

function unreadable(remote: string, cause: string): StewardError {
  return new StewardError('unavailable', `${remote} could not be read, so nothing was sent: ${cause}`);
}

function unusable({ remote, ref }: Destination, fault: string): StewardError {
  const remedy = `Delete it with "git push ${remote} --delete ${ref}", and each clone will send its rulings again.`;
  return new StewardError('bad-file', `${ref} on ${remote} ${fault}, so nothing was taken or sent. ${remedy}`);
}
