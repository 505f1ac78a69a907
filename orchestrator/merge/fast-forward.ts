import { commitOf, git, isAncestor, runGit, tryGit } from '../../core/git/git.js';
import { sayEnding, succeeded } from '../../core/records/receipt.js';
import { clip, oneLine } from '../../core/text/text.js';
import { someOf } from '../../core/text/words.js';
import { MergeRefused } from './build.js';

/** The author's git settings must not turn the merge into a squash or a stash, or let it overwrite an ignored file. */
const FAST_FORWARD_FLAGS = ['--ff-only', '--no-squash', '--no-autostash', '--no-overwrite-ignore', '--quiet'];

/** Like the fast-forward, this keeps what is staged and edited, and refuses to overwrite any of it. */
const SWITCH_FLAGS = ['--no-track', '--no-overwrite-ignore', '--no-recurse-submodules', '--quiet'];

/** Fast-forwards a branch from the tip `from`. If `from` is null, the branch is made. */
export function fastForward(
  root: string,
  branch: string,
  from: string | null,
  to: string,
  reason: string,
): Promise<void> {
  return moveBranch(root, branch, from, reason, { inCheckout: ['merge', ...FAST_FORWARD_FLAGS, to], source: to });
}

/**
 * Moves a branch from the tip `from` back to an earlier commit. Neither a switch nor a forced fetch can be told which
 * tip to expect, so a commit that arrives just before the move is found in the reflog, and put back.
 */
export async function moveBack(root: string, branch: string, from: string, to: string, reason: string): Promise<void> {
  const ref = `refs/heads/${branch}`;
  await moveBranch(root, branch, from, reason, {
    inCheckout: ['-c', 'core.logAllRefUpdates=true', 'switch', ...SWITCH_FLAGS, '-C', branch, to],
    source: `+${to}`,
  });
  const replaced = await commitOf(root, `${ref}@{1}`);
  if (replaced && replaced !== from && (await isAncestor(root, to, replaced)))
    await fastForward(root, branch, to, replaced, `steward: keep what was committed to ${branch} meanwhile`);
}

/** Whether `moveBack` was what last took the branch off `from`, by its reflog. It may have new commits since. */
export async function wasMovedBack(root: string, branch: string, from: string, to: string): Promise<boolean> {
  const log = await tryGit(root, ['log', '--walk-reflogs', '--format=%H %gs', `refs/heads/${branch}`, '--']);
  const entries = log?.split('\n') ?? [];
  const next = entries[entries.findIndex((entry) => entry.startsWith(from)) - 1] ?? '';
  return next === `${to} branch: Reset to ${to}` || next.startsWith(`${to} steward: `);
}

/**
 * Runs `inCheckout` where the branch is checked out, which updates its files too, or else fetches `source` into it. If
 * the branch is not at `from`, this does nothing. git keeps running even if Steward is killed, so that no checkout is
 * left half updated.
 */
async function moveBranch(
  root: string,
  branch: string,
  from: string | null,
  reason: string,
  { inCheckout, source }: { inCheckout: string[]; source: string },
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const [, tip, checkout] =
    /^(\w+) (.*)$/m.exec(await git(root, ['for-each-ref', '--format=%(objectname) %(worktreepath)', ref])) ?? [];
  if ((tip ?? null) !== from) return;

  const options = { outlives: true, env: { GIT_REFLOG_ACTION: reason } };
  // Unlike update-ref, a fetch refuses a branch that is in the middle of a rebase or a bisection.
  const fetch = [
    'fetch',
    '--quiet',
    '--no-tags',
    '--no-prune',
    '--no-write-fetch-head',
    '--no-recurse-submodules',
    '.',
    `${source}:${ref}`,
  ];
  const { ending, stderr } = await runGit(checkout || root, checkout ? inCheckout : fetch, options);
  if (succeeded(ending) || (await commitOf(root, ref)) !== from) return;

  const blockingFiles = [...stderr.matchAll(/^\t(.+)$/gm)].flatMap(([, path]) => path ?? []);
  if (blockingFiles.length > 0)
    throw new MergeRefused(
      'unfinished',
      `it would overwrite what you have not committed in ${someOf(blockingFiles, 5)}. Commit or stash that first`,
    );
  const gitMessage = /refusing to fetch/.test(stderr)
    ? 'it is being rebased or bisected'
    : clip(oneLine(stderr.replace(/^(fatal|error): /gm, '')), 300).replace(/\.$/, '');
  throw new MergeRefused('unfinished', `git would not move ${branch}: ${gitMessage || `it ${sayEnding(ending)}`}`);
}
