import { findRepository, git, isAncestor } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import { clip } from '../../core/text/text.js';
import { recordEnactment, writeRuling } from '../../decisions/rulings.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { markBranch } from '../../store/attempts.js';
import { getCommission, unmergedChanges } from '../../store/commissions.js';
import { insertMerge, isBeingMerged } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import { mergedByRewriting } from './rewritten.js';
import { completeMerge } from './settle.js';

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
      if (rewritten.has(commit)) inferMerge(store, commission, attempt, into, tip, 'its change');
      else if (!unmerged.has(commit) && (await isAncestor(root, commit, tip)))
        inferMerge(store, commission, attempt, into, tip, 'its commit');
      else if (!tips.has(attempt.branch ?? '')) {
        const renamed = [...tips].find(([, at]) => at === commit)?.[0] ?? null;
        if (renamed !== attempt.branch) markBranch(store, attempt.id, renamed);
      }
    }
  }
}

function inferMerge(
  store: Store,
  { id, item, title, state }: Commission,
  attempt: CommissionAttempt,
  branch: string,
  tip: string,
  held: 'its commit' | 'its change',
): void {
  store.write(() => {
    if (getCommission(store, id).state !== state || isBeingMerged(store, id)) return;
    const text = `${id}, “${clip(title, 100)}”, is merged: ${branch} holds ${held}`;
    const ruling = writeRuling(store, {
      text,
      move: 'merge',
      choice: 'merge',
      items: [item],
      warrant: 'inferred',
      channel: 'git',
    });
    const merge = insertMerge(store, {
      commission: id,
      attempt: attempt.id,
      ruling: ruling.id,
      forced: state !== 'passed',
      branch,
    });
    recordEnactment(store, ruling, { did: `${id} is on record as merged.` });
    completeMerge(store, merge, tip);
  });
}
