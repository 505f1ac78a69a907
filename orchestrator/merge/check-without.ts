import { failedChecksIn } from '../../core/records/failure.js';
import type { Merge } from '../../core/records/merge.js';
import { checkResult, sayEnding } from '../../core/records/receipt.js';
import { sayCheck } from '../../core/records/verdict.js';
import { someOf } from '../../core/text/words.js';
import { allEvents } from '../../store/events.js';
import { getMerge } from '../../store/merges.js';
import { type BuiltMerge, builtAs, type MergeContext, workOf } from './batch.js';
import { checkBatch } from './check-batch.js';

/**
 * Undoing a merge leaves its branch at the commit before. If that is in the middle of a batch, nothing has checked it, so
 * this does. Returns why the branch must not go there, or null if it may.
 */
export async function whyEarlierMergesNeed(context: MergeContext, { id }: Merge): Promise<string | null> {
  const { store, workspace } = context;
  const together = allEvents(store, 'merge.checked').findLast(({ merges }) => merges.includes(id))?.merges ?? [id];
  const earlier: BuiltMerge[] = [];
  for (const merge of together.slice(0, together.indexOf(id)).map((each) => getMerge(store, each))) {
    if (merge.state === 'merged' && merge.oldTip && merge.newTip)
      earlier.push(await builtAs(workspace.root, workOf(context, merge), merge.oldTip, merge.newTip));
  }
  const [first, ...rest] = earlier;
  if (!first) return null;

  const [failure] = failedChecksIn((await checkBatch(context, [first, ...rest])).checks);
  if (!failure) return null;
  const { name, ending } = failure.ran;
  const commissions = earlier.map(({ merge }) => merge.commission);
  const result = checkResult(ending) === 'unavailable' ? sayEnding(ending) : 'fails';
  return `it was checked together with ${someOf(commissions, 3)}, and without it ${sayCheck(name)} ${result}`;
}
