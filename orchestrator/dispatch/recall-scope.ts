import type { CommissionAttempt } from '../../core/records/attempt.js';
import { attemptOfChapter } from '../../core/records/entry.js';
import { rulingsSharedWithModel } from '../../decisions/shared-rulings.js';
import type { RecallScope } from '../../store/recall-scope.js';
import { listRulings } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { trialOfCell } from '../../store/trials.js';

/**
 * What an attempt can recall and open. Among its commission's attempts, it sees only those that it continues. The
 * others may come from another model, or may have lost their files.
 */
export function recallScopeOf(store: Store, { id, order }: CommissionAttempt): RecallScope {
  const { commission, item, assignment } = order;
  const earlier = assignment?.chapters.map((chapter) => attemptOfChapter(chapter.id)) ?? [];
  const given = {
    seat: assignment?.seat ?? '',
    model: assignment?.model ?? '',
    rulings: rulingsSharedWithModel(store, listRulings(store), [item]).map((ruling) => ruling.id),
  };
  const attempts = [...new Set([id, ...earlier])];
  // Even an old entry, such as an item, can be given a note that repeats what the other side of a blind audit found.
  if (order.terms.blindWith) return { attempts, commission, lastEntry: 0, given: { ...given, rulings: [] } };
  return {
    attempts,
    commission,
    lastEntry: trialOfCell(store, commission)?.lastEntry ?? null,
    given: assignment?.recallsAll ? null : given,
  };
}
