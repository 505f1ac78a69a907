import { git } from '../../core/git/git.js';
import type { CommitSummary } from '../../core/records/health.js';
import { STEWARD_IDENTITY } from '../../core/records/identity.js';
import { isStewardsCommit } from '../../core/records/trailers.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { clip, oneLine } from '../../core/text/text.js';

/** A commit and at most `depth` of its first parents, newest first. */
export async function firstParents(root: string, commit: string, depth: number): Promise<string[]> {
  return (await git(root, ['rev-list', '--first-parent', `--max-count=${depth + 1}`, commit, '--'])).split('\n');
}

/** How many first parents lead from `commit` back into the history of `other`. */
export async function distanceTo(root: string, commit: string, other: string): Promise<number> {
  return Number(await git(root, ['rev-list', '--count', '--first-parent', commit, `^${other}`, '--']));
}

export async function parentsOf(root: string, commit: string): Promise<string[]> {
  return (await git(root, ['rev-list', '--parents', '--max-count=1', commit, '--'])).split(' ').slice(1);
}

export async function isShallow(root: string): Promise<boolean> {
  return (await git(root, ['rev-parse', '--is-shallow-repository'])) === 'true';
}

export async function summaryOf(root: string, hash: string): Promise<CommitSummary> {
  const shown = await git(root, ['log', '-1', '--no-show-signature', '--format=%aN%x00%s%x00%aE%x00%B', hash, '--']);
  const [name = '', subject = '', email = '', message = ''] = redactorFor(root).redactAll(shown.split('\0'));
  const author = isStewardsCommit({ email, message }) ? STEWARD_IDENTITY.name : name;
  return { hash, subject: clip(oneLine(subject), 100), author: clip(oneLine(author), 40) };
}
