import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import type { Merge } from '../../core/records/merge.js';
import { count } from '../../core/text/words.js';
import { requireShown } from '../../decisions/shown-work.js';
import { resolveCommission } from '../../orchestrator/dispatch/add-commission.js';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import { requestMerge } from '../../orchestrator/merge/order.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { prose } from '../../reports/render/markdown.js';
import { allEvents } from '../../store/events.js';
import { getMerge, mergesOf } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';
import { afterItemChange } from './after-item-change.js';
import { type CommissionDetails, commissionDetails } from './details.js';
import { mergeResult, type OperationResult, waitForMerges } from './merge.js';

export interface SeveralMerged {
  /** One for each change, in the order in which they were named. */
  results: (OperationResult & { commission: CommissionDetails })[];
  checkRuns: number;
  /** How many were merged, and what follows from that. */
  summary: string;
}

/** What came of asking for one merge. `ordered` is null if the work was merged already. */
interface MergeRequest {
  id: string;
  ordered: Merge | StewardError | null;
}

/**
 * Merges several changes, in order. One that is refused does not stop the others. `shown` is empty, or has a commit for
 * each of `names`. If a name or a commit is mistyped, this throws and merges nothing.
 */
export async function mergeCommissions(
  session: Session,
  names: readonly string[],
  { force, shown }: { force: boolean; shown: readonly string[] },
  progress: Progress,
  signal: AbortSignal,
): Promise<SeveralMerged> {
  const opened = session.amend();
  const { store, workspace } = opened;
  const ids = names.map((name) => resolveCommission(store, name).id);
  const twice = ids.find((id, index) => ids.indexOf(id) < index);
  if (twice) throw new StewardError('usage', `${twice} is named twice, so nothing was merged.`);
  await observeBranches(store, workspace.root);
  // In one transaction, so that a running `up` finds them all waiting.
  const requests = store.write(() => ids.map((id, index) => request(store, id, force, shown[index])));
  return finish(opened, requests, progress, signal);
}

/** Carries out the merges that `answerCard` has ordered for these commissions, and was told to leave waiting. */
export function finishMerges(
  session: Session,
  ids: readonly string[],
  progress: Progress,
  signal: AbortSignal,
): Promise<SeveralMerged> {
  const opened = session.amend();
  const requests = ids.map((id) => ({ id, ordered: mergesOf(opened.store, id).at(-1) ?? null }));
  return finish(opened, requests, progress, signal);
}

function request(store: Store, id: string, force: boolean, shown: string | undefined): MergeRequest {
  try {
    requireShown(store, id, shown);
    return { id, ordered: requestMerge(store, id, force) };
  } catch (error) {
    if (error instanceof StewardError && (error.code === 'refused' || error.code === 'failed'))
      return { id, ordered: error };
    throw error;
  }
}

async function finish(
  opened: OpenWorkspace,
  requests: readonly MergeRequest[],
  progress: Progress,
  signal: AbortSignal,
): Promise<SeveralMerged> {
  const { store } = opened;
  const mergeIds = requests.flatMap(({ ordered }) => (ordered && !(ordered instanceof StewardError) ? ordered.id : []));
  await waitForMerges(opened, mergeIds, progress, signal);
  const results: SeveralMerged['results'] = [];
  for (const each of requests)
    results.push({ ...(await resultOf(store, each)), commission: commissionDetails(store, each.id) });

  const merged = mergeIds.map((id) => getMerge(store, id)).filter(({ state }) => state === 'merged');
  const checkRuns = allEvents(store, 'merge.checked')
    .filter(({ merges }) => merges.some((id) => mergeIds.includes(id)))
    .reduce((sum, { runs }) => sum + runs, 0);
  const total = results.filter(({ commission }) => commission.state === 'merged').length;
  const summary = prose(
    `${total} of ${results.length} merged${checkRuns > 0 ? `, with ${count(checkRuns, 'check run')}` : ''}.`,
    afterItemChange(opened, merged.at(-1)?.ruling),
  );
  return { results, checkRuns, summary };
}

async function resultOf(store: Store, { id, ordered }: MergeRequest): Promise<OperationResult> {
  if (ordered === null) return { said: `${id} is merged already.`, fault: null };
  if (ordered instanceof StewardError) return { said: '', fault: ordered };
  return mergeResult(store, getMerge(store, ordered.id), { isOneOfSeveral: true });
}
