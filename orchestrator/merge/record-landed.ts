import { clip } from '../../core/text/text.js';
import { recordEnactment, writeRuling } from '../../decisions/rulings.js';
import { endRevision, standingAttemptOf } from '../../decisions/standing-attempt.js';
import { requestCommissionStop } from '../../decisions/work.js';
import { getAttempt } from '../../store/attempts.js';
import { getCommission, setCarryOver } from '../../store/commissions.js';
import { insertMerge, isBeingMerged } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import { completeMerge } from './settle.js';

export interface Landing {
  commission: string;
  /** The attempt whose work landed. It need not be the last. */
  attempt: string;
  /** The branch that holds the work, as the author knows it: `main`, or `origin/main`. */
  branch: string;
  /** A commit of that branch that holds the work. It need not be in the local repository. */
  commit: string;
  /** How Steward knows, as a clause: "main holds its commit". */
  how: string;
}

/**
 * Records a merge that Steward did not make, whatever state the commission is in. Work on it that is under way is
 * stopped. Returns whether it is now on record as merged, which it is not while Steward's own merge of it is pending.
 */
export function recordLanded(store: Store, { commission: id, attempt, branch, commit, how }: Landing): boolean {
  return store.write(() => {
    const { item, title, state } = getCommission(store, id);
    if (state === 'merged') return true;
    if (isBeingMerged(store, id)) return false;

    const isEarlierWork = standingAttemptOf(store, id)?.id !== attempt;
    endRevision(store, id);
    if (isEarlierWork) setCarryOver(store, id, { ...getCommission(store, id).carryOver, restored: attempt });
    const which = isEarlierWork ? `. That is the work of ${attempt}, without what was done since` : '';
    const ruling = writeRuling(store, {
      text: `${id}, “${clip(title, 100)}”, is merged: ${how}${which}`,
      move: 'merge',
      choice: 'merge',
      items: [item],
      warrant: 'inferred',
      channel: 'git',
    });
    const forced = getAttempt(store, attempt).verdict?.result !== 'passed';
    const merge = insertMerge(store, { commission: id, attempt, ruling: ruling.id, forced, branch });
    recordEnactment(store, ruling, { did: `${id} is on record as merged.` });
    completeMerge(store, merge, commit);
    requestCommissionStop(store, id, `its work was merged into ${branch}`);
    return true;
  });
}
