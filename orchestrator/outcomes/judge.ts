import type { SeatSettings } from '../../core/config/seats.js';
import { messageOf } from '../../core/errors.js';
import { type Attempt, type CommissionAttempt, isForCommission } from '../../core/records/attempt.js';
import type { JobOrder, Outcome } from '../../core/records/order.js';
import { receiptsOf } from '../../core/records/receipt.js';
import type { Verdict } from '../../core/records/verdict.js';
import type { Workspace } from '../../core/workspace.js';
import { bundlePath } from '../../core/workspace.js';
import { useUpGrants } from '../../decisions/rulings.js';
import { attemptsIn, attemptsOf, getAttempt, markBranch, markJudged } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { endSlot } from '../../store/slots.js';
import type { LeasedStore, Store } from '../../store/store.js';
import { containsSecret } from '../gates/containment.js';
import { gate } from '../gates/gate.js';
import { applyVerdict } from './apply-verdict.js';
import { keepRechecked, saveBranch } from './branch.js';
import { workBeforeFailedRepair } from './failed-repair.js';
import { removeSavedChange, saveLfsObjects } from './files.js';
import { interruptionOf, pauseAttempt } from './pause.js';
import { putBackOnBranch } from './restore-branch.js';

/** An attempt's result, for progress output. */
export interface AttemptSummary {
  title: string;
  result: Verdict['result'] | 'paused' | 'unchanged';
  cause: string | null;
}

/** Puts each finished attempt's work on its branch, whatever the verdict will be, and records the verdict. */
export async function judgeFinished(
  store: LeasedStore,
  workspace: Workspace,
  settings: SeatSettings,
): Promise<AttemptSummary[]> {
  const finished = attemptsIn(store, 'finished');
  const jobs = finished.flatMap(({ order, outcome }) => (outcome && order.for === 'job' ? { order, outcome } : []));
  // All jobs share one transaction, because each commit waits for the disk.
  const judged =
    jobs.length > 0 ? store.write(() => jobs.map(({ order, outcome }) => judgeJob(store, order, outcome))) : [];
  for (const attempt of finished.filter(isForCommission)) {
    if (attempt.outcome) judged.push(await judgeCommission(store, workspace, settings, attempt, attempt.outcome));
  }
  return judged.filter((summary) => summary !== null);
}

export function judgeJob(store: Store, order: JobOrder, outcome: Outcome): AttemptSummary | null {
  return judgeIfStillFinished(store, order.attempt, () => {
    const verdict = gate(order, outcome);
    const cause = recordVerdict(store, order.attempt, verdict);
    endSlot(store, order.slot, verdict.result, cause);
    useUpGrants(store, { commission: null, job: order.job }, order.slot);
    return { title: order.title, result: verdict.result, cause };
  });
}

async function judgeCommission(
  store: Store,
  workspace: Workspace,
  settings: SeatSettings,
  finished: CommissionAttempt,
  reported: Outcome,
): Promise<AttemptSummary | null> {
  const { branch, outcome } = await saveWork(store, workspace, finished, reported);
  const attempt = { ...finished, branch };
  const { id, order } = attempt;
  if (branch) markBranch(store, id, branch);
  const ending = interruptionOf(attempt, outcome);
  const verdict = gate(order, outcome);
  // The branch goes back before the verdict is recorded, so that a crash between the two only repeats both.
  const earlier = ending ? undefined : workBeforeFailedRepair(store, { ...attempt, outcome, verdict });
  if (earlier) await putBackOnBranch(store, workspace.root, earlier);
  const judged = judgeIfStillFinished(store, id, (): AttemptSummary => {
    const { title, assignment } = order;
    for (const { tool, clause: ruling, target: question } of receiptsOf(outcome.receipts, 'tool')) {
      if (tool === 'ask' && ruling) record(store, { type: 'card.spared', ruling, question });
    }
    if (assignment && ending)
      return { title, result: 'paused', cause: pauseAttempt(store, settings, attempt, assignment, outcome, ending) };
    const cause = recordVerdict(store, id, verdict);
    const step = applyVerdict(store, settings, attempt, outcome, verdict);
    return {
      title,
      result: getCommission(store, order.commission).state === 'unchanged' ? 'unchanged' : verdict.result,
      cause: step === 'repair' || step === 'rerun' ? `${cause}. It gets one ${step}` : cause,
    };
  });
  if (branch) removeSavedChange(workspace, id);
  if (order.base.kind === 'folder') removeUnusedFiles(store, workspace, order.commission);
  return judged;
}

/** Without git, only the files that a next attempt or a revision could start from are kept. */
function removeUnusedFiles(store: Store, workspace: Workspace, commission: string): void {
  const { from, revisions = [] } = getCommission(store, commission).carryOver;
  const attempts = attemptsOf(store, commission);
  const kept = [from, attempts.at(-1)?.id, ...revisions.map(({ of }) => of)];
  for (const { id, order } of attempts)
    if (!kept.includes(id) && order.base.kind === 'folder') removeSavedChange(workspace, id);
}

/**
 * Saves the work on a branch. If that fails, the outcome becomes `broken` and its bundle is kept. Work that contains a
 * secret is never put on a branch.
 */
async function saveWork(
  store: Store,
  workspace: Workspace,
  attempt: CommissionAttempt,
  outcome: Outcome,
): Promise<{ branch: string | null; outcome: Outcome }> {
  const candidate = outcome.changes?.candidate;
  const bundle = bundlePath(workspace, attempt.id);
  if (!candidate || containsSecret(outcome.receipts)) return { branch: null, outcome };
  const attempts = attemptsOf(store, attempt.order.commission);
  const { recheck } = attempt.order;
  try {
    if (recheck) return { branch: await keepRechecked(workspace.root, attempt, recheck, candidate, attempts), outcome };
    await saveLfsObjects(workspace, attempt.id);
    return {
      branch: await saveBranch(workspace.root, attempt, candidate, bundle, attempts),
      outcome,
    };
  } catch (error) {
    const fault = recheck ? messageOf(error) : `${messageOf(error)}. The change is kept in ${bundle}`;
    return { branch: null, outcome: { ...outcome, status: 'broken', fault } };
  }
}

/** Null if the work has been cancelled in the meantime. */
function judgeIfStillFinished(
  store: Store,
  attempt: Attempt['id'],
  judge: () => AttemptSummary,
): AttemptSummary | null {
  return store.write(() => (getAttempt(store, attempt).state === 'finished' ? judge() : null));
}

/** Returns the verdict's reasons as text. */
function recordVerdict(store: Store, attempt: string, verdict: Verdict): string | null {
  markJudged(store, attempt, verdict);
  record(store, { type: 'attempt.judged', attempt, verdict: verdict.result });
  return verdict.reasons.map(({ message }) => message).join('; ') || null;
}
