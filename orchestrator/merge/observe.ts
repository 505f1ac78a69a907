import { findRepository, git } from '../../core/git/git.js';
import { findBaseAgain } from '../../core/git/renamed-base.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { attemptsOf, markBranch } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { changesThatMayLand, lastCompared, setCompared } from '../../store/waiting-changes.js';
import { nameOfBase } from '../dispatch/base.js';
import { type BaseTip, tipsOf } from './base-tips.js';
import { findLanded, type Work } from './landed-work.js';
import { recordLanded } from './record-landed.js';

type Branches = ReadonlyMap<string, string>;

/** Updates the store with what has been done in git: a change has landed, or its branch was renamed or deleted. */
export async function observeBranches(store: Store, root: string): Promise<void> {
  const attempts = changesThatMayLand(store).flatMap((id) => attemptsOf(store, id).filter(isFinished));
  const repository = attempts.length > 0 && (await findRepository(root));
  if (!repository) return;

  const listed = await git(root, ['for-each-ref', '--format=%(objectname) %(refname:lstrip=2)', 'refs/heads']);
  const branches = new Map([...listed.matchAll(/^(\w+) (.+)$/gm)].map(([, tip = '', name = '']) => [name, tip]));
  const works = attempts.flatMap((attempt) => workOf(attempt, branches));
  for (const name of new Set(works.map(({ base }) => nameOfBase(base)))) {
    const onBase = works.filter(({ base }) => nameOfBase(base) === name);
    await recordWhatLanded(store, repository.top, onBase, tipsOf(await findBaseAgain(root, name)));
  }
  for (const attempt of attempts) followRename(store, attempt, branches);
}

/** Half-done or failed work can be on the base without the commission being done. */
function isFinished({ verdict }: CommissionAttempt): boolean {
  return verdict !== null && verdict.result !== 'failed';
}

function workOf(attempt: CommissionAttempt, branches: Branches): Work[] {
  const { base, commission } = attempt.order;
  const commit = candidateOf(attempt)?.commit;
  if (!commit || base.kind !== 'git') return [];
  const tip = branches.get(attempt.branch ?? '') ?? commit;
  const files = attempt.outcome?.changes?.files ?? [];
  return [{ commission, attempt: attempt.id, base, commit, files, movedTo: tip === commit ? null : tip }];
}

async function recordWhatLanded(store: Store, top: string, works: Work[], tips: BaseTip[]): Promise<void> {
  const commitsFor = ({ commit, movedTo }: Work): string =>
    [movedTo ?? commit, ...tips.map(({ tip }) => tip)].join(' ');
  const due = works.filter((work) => lastCompared(store, work.attempt) !== commitsFor(work));
  if (due.length === 0) return;

  const landings = new Map<Work, BaseTip & { held: string }>();
  for (const { branch, tip } of tips) {
    const unfound = due.filter((work) => !landings.has(work));
    for (const [work, held] of await findLanded(top, unfound, tip)) landings.set(work, { branch, tip, held });
  }
  store.write(() => {
    for (const work of due) {
      const { commission, attempt } = work;
      const landing = landings.get(work);
      // A revision usually holds the earlier work too.
      const latest = due.findLast((other) => other.commission === commission && landings.has(other));
      if (!landing) setCompared(store, attempt, commitsFor(work));
      else if (work === latest) {
        const { branch, tip, held } = landing;
        recordLanded(store, { commission, attempt, branch, commit: tip, how: `${branch} holds ${held}` });
      }
    }
  });
}

function followRename(store: Store, attempt: CommissionAttempt, branches: Branches): void {
  if (branches.has(attempt.branch ?? '')) return;
  const commission = getCommission(store, attempt.order.commission);
  if (commission.state !== 'passed' && commission.state !== 'unverified') return;
  if (standingAttemptOf(store, commission.id)?.id !== attempt.id) return;
  const commit = candidateOf(attempt)?.commit;
  const { base } = attempt.order;
  const isRenamed = ([name, tip]: [string, string]): boolean =>
    tip === commit && base.kind === 'git' && name !== base.branch;
  const renamed = [...branches].find(isRenamed)?.[0] ?? null;
  if (renamed !== attempt.branch) markBranch(store, attempt.id, renamed);
}
