import { StewardError } from '../../core/errors.js';
import { commitOf, git } from '../../core/git/git.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import { listOf } from '../../core/text/words.js';

/** The branch of an attempt's `commit`, even if the author has renamed it and added to it. Throws if there is none. */
export async function findBranch(
  root: string,
  { branch, order }: CommissionAttempt,
  commit: string,
): Promise<{ branch: string; tip: string }> {
  const recordedTip = branch && (await commitOf(root, `refs/heads/${branch}`));
  if (branch && recordedTip) return { branch, tip: recordedTip };

  const id = order.commission;
  const prefix = `steward/${id.replace(/^\D+/, '')}-`;
  const found = await successorsOf(root, prefix, commit);
  const [only] = found;
  if (only && found.length === 1) return only;
  const name = branch ?? `${prefix}again`;
  if (only) {
    const names = listOf(found.map((other) => other.branch));
    throw new StewardError('refused', `The work of ${id} is on ${names}. Delete those that are not to be judged.`);
  }
  const remedy = (await commitOf(root, commit))
    ? `To bring it back, run "git branch ${name} ${commit.slice(0, 10)}".`
    : `Its commit is gone too. To have it done afresh, run "steward commission retry ${id}".`;
  throw new StewardError('not-found', `The branch of ${id} has been deleted. ${remedy}`);
}

/** A branch's reflog goes with it when it is renamed, and says what it was called and where it has been. */
async function successorsOf(root: string, prefix: string, commit: string): Promise<{ branch: string; tip: string }[]> {
  const listed = await git(root, ['for-each-ref', '--format=%(refname:lstrip=2) %(objectname)', 'refs/heads']);
  const branches = [...listed.matchAll(/^(\S+) (\w+)$/gm)].map(([, branch = '', tip = '']) => ({ branch, tip }));
  const log = await git(root, ['log', '--walk-reflogs', '--branches', '--format=%gD %H %gs']);
  const entries = [...log.matchAll(/^(?:refs\/heads\/)?(\S+)@\{[^}]*\} (\w+) (.*)$/gm)];
  const successors = branches.filter(({ branch }) => {
    const own = entries.filter(([, name]) => name === branch);
    const wasRenamed = own.some(([, , , action]) => action?.startsWith(`Branch: renamed refs/heads/${prefix}`));
    return (wasRenamed || branch.startsWith(prefix)) && own.some(([, , tip]) => tip === commit);
  });
  return successors.length > 0 ? successors : branches.filter(({ tip }) => tip === commit);
}
