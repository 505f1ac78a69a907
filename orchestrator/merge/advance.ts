import { commitOf, git, runGit } from '../../core/git/git.js';
import { sayEnding, succeeded } from '../../core/records/receipt.js';
import { clip, oneLine } from '../../core/text/text.js';
import { someOf } from '../../core/text/words.js';
import { MergeRefused } from './build.js';

/** No setting of the author's may turn it into a squash or a stash, or let it overwrite a file that git ignores. */
const ONLY_FORWARD = ['--ff-only', '--no-squash', '--no-autostash', '--no-overwrite-ignore', '--quiet'];

/**
 * Fast-forwards a branch from the expected tip, and its files where it is checked out. If it is elsewhere, nothing is
 * done. git is left to finish even if Steward is killed, so that no checkout is left half updated.
 */
export async function advance(root: string, branch: string, from: string, to: string, reason: string): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const [, tip, checkout] =
    /^(\w+) (.*)$/m.exec(await git(root, ['for-each-ref', '--format=%(objectname) %(worktreepath)', ref])) ?? [];
  if (tip !== from) return;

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
    `${to}:${ref}`,
  ];
  const { ending, stderr } = await runGit(checkout || root, checkout ? ['merge', ...ONLY_FORWARD, to] : fetch, options);
  if (succeeded(ending) || (await commitOf(root, ref)) !== from) return;

  const inTheWay = [...stderr.matchAll(/^\t(.+)$/gm)].flatMap(([, path]) => path ?? []);
  if (inTheWay.length > 0)
    throw new MergeRefused(
      'unfinished',
      `it would overwrite what you have not committed in ${someOf(inTheWay, 5)}. Commit or stash that first`,
    );
  const said = /refusing to fetch/.test(stderr)
    ? 'it is being rebased or bisected'
    : clip(oneLine(stderr.replace(/^(fatal|error): /gm, '')), 300).replace(/\.$/, '');
  throw new MergeRefused('unfinished', `git would not move ${branch}: ${said || `it ${sayEnding(ending)}`}`);
}
