import { findRepository, git, isAncestor } from '../../core/git/git.js';
import { candidateOf } from '../../core/records/attempt.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { markBranch } from '../../store/attempts.js';
import { unmergedChanges } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { recordLanded } from './record-landed.js';
import { mergedByRewriting } from './rewritten.js';

/** Updates the store with what the author has done in git: merged a change, or renamed or deleted its branch. */
export async function observeBranches(store: Store, root: string): Promise<void> {
  const changes = unmergedChanges(store).flatMap((commission) => {
    const attempt = standingAttemptOf(store, commission.id);
    const commit = candidateOf(attempt)?.commit;
    const base = attempt?.order.base;
    const files = attempt?.outcome?.changes?.files ?? [];
    return attempt && commit && base?.kind === 'git' ? { commission, attempt, commit, base, files } : [];
  });
  if (changes.length === 0 || !(await findRepository(root))) return;

  const listed = await git(root, ['for-each-ref', '--format=%(objectname) %(refname:lstrip=2)', 'refs/heads']);
  const tips = new Map([...listed.matchAll(/^(\w+) (.+)$/gm)].map(([, tip = '', name = '']) => [name, tip]));
  for (const into of new Set(changes.map(({ base }) => base.branch))) {
    const branchChanges = changes.filter(({ base }) => base.branch === into);
    const tip = tips.get(into);
    if (!tip) continue;
    const input = `${[...branchChanges.map(({ commit }) => commit), `^${tip}`].join('\n')}\n`;
    const unmerged = new Set((await git(root, ['rev-list', '--ignore-missing', '--stdin'], { input })).split('\n'));
    const apart = branchChanges.filter(({ commit }) => unmerged.has(commit));
    const rewritten = await mergedByRewriting(store.workspace, apart, tip);
    for (const { commission, attempt, commit } of branchChanges) {
      const landing = { commission: commission.id, attempt: attempt.id, branch: into, commit: tip };
      if (rewritten.has(commit)) recordLanded(store, { ...landing, how: `${into} holds its change` });
      else if (!unmerged.has(commit) && (await isAncestor(root, commit, tip)))
        recordLanded(store, { ...landing, how: `${into} holds its commit` });
      else if (!tips.has(attempt.branch ?? '')) {
        const renamed = [...tips].find(([, at]) => at === commit)?.[0] ?? null;
        if (renamed !== attempt.branch) markBranch(store, attempt.id, renamed);
      }
    }
  }
}
