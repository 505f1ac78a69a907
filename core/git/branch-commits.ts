import type { Identity } from '../records/identity.js';
import { isStewardsCommit } from '../records/trailers.js';
import { SECOND } from '../time/duration.js';
import { git, tryGit } from './git.js';

/** A commit's author is given as `.mailmap` has them. */
export interface LoggedCommit {
  hash: string;
  isMerge: boolean;
  name: string;
  email: string;
  authoredAt: number;
  committedAt: number;
  message: string;
  /** Empty unless `--name-only` was asked for. */
  files: string[];
}

/** No message or name can hold a NUL, so none can pass for another field or another commit. */
const FORMAT = '--format=%x00%H%x00%P%x00%aN%x00%aE%x00%at%x00%ct%x00%B%x00';
const FIELDS = 8;

/** `git log` of `revisions`, of which any that are gone are ignored. */
export async function logCommits(
  root: string,
  revisions: readonly string[],
  options: readonly string[],
): Promise<LoggedCommit[]> {
  const args = ['log', '--ignore-missing', '--stdin', '--encoding=UTF-8', '--no-renames', '--no-notes', FORMAT];
  const fields = (await git(root, [...args, ...options], { input: `${revisions.join('\n')}\n` })).split('\0').slice(1);
  return Array.from({ length: Math.floor(fields.length / FIELDS) }, (_, index) => {
    const [hash = '', parents = '', name = '', email = '', authored, committed, message = '', files = ''] =
      fields.slice(index * FIELDS, (index + 1) * FIELDS);
    return {
      hash,
      isMerge: parents.includes(' '),
      name,
      email: email.toLowerCase(),
      authoredAt: Number(authored) * SECOND,
      committedAt: Number(committed) * SECOND,
      message: message.trim(),
      files: files.split('\n').filter(Boolean),
    };
  });
}

export function subjectOf({ message }: Pick<LoggedCommit, 'message'>): string {
  return message.split('\n', 1)[0]?.trim() ?? '';
}

/** Who the author is to git, as `.mailmap` has them. Null if git has not been told. */
export async function ownIdentity(root: string): Promise<Identity | null> {
  const email = await tryGit(root, ['config', 'user.email']);
  if (!email) return null;
  const name = (await tryGit(root, ['config', 'user.name'])) ?? '';
  const mapped = await tryGit(root, ['check-mailmap', '--stdin'], { input: `${name} <${email}>\n` });
  const [, mappedName = name, mappedEmail = email] = /^(.*?) ?<(.*)>$/.exec(mapped ?? '') ?? [];
  return { name: mappedName, email: mappedEmail.toLowerCase() };
}

/** Steward's commits have the author's name, and are not theirs. A forge's squash has the name, and another address. */
export function isBy({ name, email }: Identity, commit: Identity & { message: string }): boolean {
  if (isStewardsCommit(commit)) return false;
  return commit.email === email || (name !== '' && commit.name === name);
}
