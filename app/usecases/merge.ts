import type { ErrorCode } from '../../core/errors.js';
import { StewardError } from '../../core/errors.js';
import { commitOf } from '../../core/git/git.js';
import type { Progress } from '../../core/progress.js';
import { failedRunIn, sayFailedRun } from '../../core/records/failure.js';
import type { Merge, MergeFault } from '../../core/records/merge.js';
import { accountIn, succeeded } from '../../core/records/receipt.js';
import type { RulingChannel } from '../../core/records/ruling.js';
import { clip, splitLines } from '../../core/text/text.js';
import { pluralize } from '../../core/text/words.js';
import { followUpSubject } from '../../decisions/kinds/follow-ups.js';
import { planProgress, sayLanded } from '../../decisions/plans/progress.js';
import { requireShown } from '../../decisions/shown-work.js';
import { resolveCommission } from '../../orchestrator/dispatch/add-commission.js';
import { sayBrought } from '../../orchestrator/merge/from-upstream.js';
import { carryOutMerges } from '../../orchestrator/merge/merge.js';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import { requestMerge } from '../../orchestrator/merge/order.js';
import { refuseMerge } from '../../orchestrator/merge/settle.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { runAsHolder } from '../../orchestrator/runtime/holder-request.js';
import { prose } from '../../reports/render/markdown.js';
import { getAttempt } from '../../store/attempts.js';
import { openCardOn } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { getMerge, pendingMerges } from '../../store/merges.js';
import { stepOfItem } from '../../store/plans.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';
import { mergeJson } from '../views/commissions.js';
import { afterItemChange } from './after-item-change.js';
import type { CommissionDetails } from './details.js';
import { commissionDetails } from './details.js';

/** The result of a merge or an action: a message for the author, or the error. */
export type OperationResult = { said: string; fault: null } | { said: ''; fault: StewardError };

/** Merges a commission's change into the author's branch. Throws if the merge fails, or is not of the commit `shown`. */
export async function mergeCommission(
  session: Session,
  name: string,
  force: boolean,
  progress: Progress,
  signal: AbortSignal,
  shown?: string | null,
  channel: RulingChannel = 'cli',
): Promise<{ commission: CommissionDetails; said: string; next: string }> {
  const opened = session.amend();
  const { store, workspace } = opened;
  const { id } = resolveCommission(store, name);
  await observeBranches(store, workspace.root);
  const ordered = store.write(() => {
    requireShown(store, id, shown);
    return requestMerge(store, id, force, channel);
  });
  const result = ordered && (await waitForMerge(opened, ordered, progress, signal));
  const next = afterItemChange(opened, ordered?.ruling);
  if (result?.fault) throw result.fault;
  return { commission: commissionDetails(store, id), said: result?.said ?? `${id} is merged already.`, next };
}

/** Waits until a requested merge has ended. */
export async function waitForMerge(
  opened: OpenWorkspace,
  { id }: Merge,
  progress: Progress,
  signal: AbortSignal,
): Promise<OperationResult> {
  await waitForMerges(opened, [id], progress, signal);
  return mergeResult(opened.store, getMerge(opened.store, id));
}

/** The lease holder does the merges, and that may be this process. */
export async function waitForMerges(
  opened: OpenWorkspace,
  ids: readonly string[],
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  const { store, workspace, config } = opened;
  const pending = (): Merge[] => pendingMerges(store).filter(({ id }) => ids.includes(id));
  if (pending().length > 0) {
    await runAsHolder(opened, { kind: 'merge' }, progress, signal, async (holder) => {
      progress.doing('Merging');
      await carryOutMerges(holder.store, workspace, config, signal);
      for (const { id } of pending())
        refuseMerge(holder.store, id, { kind: 'unfinished', cause: 'you interrupted it' });
    });
  }
  // The commissions that a change was built on have been merged with it.
  await observeBranches(store, workspace.root);
}

const ERROR_CODE_BY_FAULT: Record<MergeFault['kind'], ErrorCode> = {
  failed: 'failed',
  refused: 'refused',
  unfinished: 'unavailable',
};

/** For one of several, what would be the same on every line is left out. */
export async function mergeResult(
  store: Store,
  merge: Merge,
  { isOneOfSeveral = false } = {},
): Promise<OperationResult> {
  if (merge.state === 'undone') return { said: `The merge of ${merge.commission} has been undone.`, fault: null };
  const { commission, branch, newTip, checks, forced, fault } = merge;
  if (fault) {
    const failure = failedRunIn(checks);
    const lines = failure ? splitLines(sayFailedRun(failure, 900)).filter(Boolean) : [];
    const message = [
      `${commission} was not merged${isOneOfSeveral ? '' : ', and nothing was changed'}: ${fault.cause}.`,
      ...lines.map((line) => `  ${clip(line, 200)}`),
    ].join('\n');
    return { said: '', fault: new StewardError(ERROR_CODE_BY_FAULT[fault.kind], message, { merge: mergeJson(merge) }) };
  }
  const item = getItem(store, getCommission(store, commission).item);
  const { outcome, verdict } = getAttempt(store, merge.attempt);
  const whyOpen =
    accountIn(outcome?.receipts ?? []).outcome === 'partial' ? 'this was only part of it' : 'it has more work to come';
  const next = openCardOn(store, followUpSubject(commission));
  const step = stepOfItem(store, item.id);
  const plan = step && planProgress(store, step.parent);
  let qualifier = '';
  if (verdict?.result === 'unverified') qualifier = ' (unverified)';
  else if (forced) qualifier = ' (by force)';
  const isAtTip = !isOneOfSeveral && (await commitOf(store.workspace.root, `refs/heads/${branch}`)) === newTip;
  const said = prose(
    `Merged ${commission}${qualifier} into ${branch}, ${isAtTip ? 'which is now at' : 'as'} ${newTip?.slice(0, 10)}.`,
    await sayBrought(store, merge),
    !isOneOfSeveral &&
      checks.length > 0 &&
      checks.every(({ ending }) => succeeded(ending)) &&
      `Its ${pluralize(checks.length, 'check was', 'checks were')} run again on the merged tree, and passed.`,
    item.state === 'done'
      ? `${item.id} is done.`
      : `${item.id} stays ${item.state}${item.state === 'open' ? `, since ${whyOpen}` : ''}.`,
    plan && `In the plan for ${plan.parent.id}, ${sayLanded(plan)}.`,
    next && `Next, ${next.id} asks: ${next.question}`,
  );
  return { said, fault: null };
}
