import type { Comparison, Fetch } from '../records/base.js';
import { CONFIG_FILE } from '../workspace.js';
import { count, pluralize } from './words.js';

/** How a branch stands to its upstream, which of them work starts from, and what the author can do. */
export function sayComparison(branch: string, { upstream, relation, ahead, behind }: Comparison): string {
  const fromUpstream = `so work starts from ${upstream}`;
  const without = ahead > 0 ? `, without your ${count(ahead, 'commit')}` : '';
  const rebase = sayPull(branch, upstream);
  switch (relation) {
    case 'level':
      return `${branch} is level with ${upstream}`;
    case 'ahead':
      return `${branch} is ${count(ahead, 'commit')} ahead of ${upstream}, so work starts from your own ${branch}`;
    case 'behind':
      return `${branch} is ${count(behind, 'commit')} behind ${upstream}, ${fromUpstream}`;
    case 'diverged':
      return `${branch} has diverged from ${upstream}, ${fromUpstream}${without}. To include ${pluralize(ahead, 'it', 'them')}, ${rebase}`;
    case 'rewritten':
      return `${upstream} was rewritten and has dropped commits that ${branch} still has, ${fromUpstream}${without}. To follow it, ${rebase}`;
    case 'remote-only':
      return `there is no local branch ${branch}, ${fromUpstream}`;
  }
}

function sayPull(branch: string, upstream: string): string {
  return `run "git pull --rebase ${upstream.replace('/', ' ')}" on ${branch}`;
}

/** For work that does not fit a branch that has diverged. */
export function sayPullFirst(branch: string, { upstream, ahead }: Comparison): string {
  return `A retry or revision would start from ${upstream}, without your ${count(ahead, 'commit')}, so first ${sayPull(branch, upstream)}`;
}

/** What a local merge does with work that started from the upstream. */
export function sayMergeFromUpstream(branch: string, { upstream, relation, ahead, behind }: Comparison): string {
  if (relation === 'remote-only') return `${upstream}. Merging it makes a local ${branch} from there`;
  if (relation === 'behind')
    return `${upstream}. Merging it also brings the ${count(behind, 'commit')} that ${branch} lacked, as a pull would. If ${branch} has gained other commits since, only this change is applied`;
  const without = ahead > 0 ? `, without ${count(ahead, 'commit')} of yours` : '';
  return `${upstream}${without}. Merging it applies only this change to ${branch}, and checks it again`;
}

/** What went wrong with a fetch. Null if nothing did. */
export function sayFetchFault({ remote, branch, result, cause, defaultBranch }: Fetch): string | null {
  if (result === 'missing' && defaultBranch)
    return `${remote} no longer has a branch ${branch}, and its default branch is ${defaultBranch}. If that is its new name, rename yours too, or set "base: ${defaultBranch}" in ${CONFIG_FILE}`;
  if (result === 'missing')
    return `${remote} no longer has a branch ${branch}. If it was renamed, set "base" in ${CONFIG_FILE} to the new name`;
  if (cause === null) return null;
  const what = result === 'failed' ? `${remote}/${branch}` : `some files of ${remote}/${branch}`;
  return `${what} could not be fetched (${cause.replace(/\.$/, '')})`;
}

/** For a base that follows a fork. `behind` is 0 if the original's branch has nothing new, or has not been fetched. */
export function sayOriginal(branch: string, { name, behind }: { name: string; behind: number }): string {
  const lag = behind > 0 ? `, which has ${count(behind, 'commit')} that the base lacks` : '';
  return `${branch} does not follow ${name}${lag}. To start from there, add "base: ${name}" to ${CONFIG_FILE}`;
}
