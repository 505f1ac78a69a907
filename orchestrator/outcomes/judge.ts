import { rmSync } from 'node:fs';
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
import { record } from '../../store/events.js';
import { endSlot } from '../../store/slots.js';
import type { LeasedStore, Store } from '../../store/store.js';
import { holdsSecret } from '../gates/containment.js';
import { gate } from '../gates/gate.js';
import { saveBranch } from './branch.js';
import { conclude } from './conclude.js';
import { pause, pauseOf } from './pause.js';

/** How an attempt came out, for someone who is watching. */
export interface Judged {
  title: string;
  result: Verdict['result'] | 'paused';
  cause: string | null;
}

/** Puts each finished attempt's work on its branch, whatever the verdict will be, and records the verdict. */
export async function judgeFinished(
  store: LeasedStore,
  workspace: Workspace,
  settings: SeatSettings,
): Promise<Judged[]> {
  const finished = attemptsIn(store, 'finished');
  const jobs = finished.flatMap(({ order, outcome }) => (outcome && order.for === 'job' ? { order, outcome } : []));
  // Together, since each commit waits for the disk.
  const judged =
    jobs.length > 0 ? store.write(() => jobs.map(({ order, outcome }) => judgeJob(store, order, outcome))) : [];
  for (const attempt of finished.filter(isForCommission)) {
    if (attempt.outcome) judged.push(await judgeCommission(store, workspace, settings, attempt, attempt.outcome));
  }
  return judged.filter((one) => one !== null);
}

export function judgeJob(store: Store, order: JobOrder, outcome: Outcome): Judged | null {
  return whileFinished(store, order.attempt, () => {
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
  brought: Outcome,
): Promise<Judged | null> {
  const { branch, outcome } = await save(store, workspace, finished, brought);
  const attempt = { ...finished, branch };
  const { id, order } = attempt;
  if (branch) markBranch(store, id, branch);
  const judged = whileFinished(store, id, (): Judged => {
    const { title, assignment } = order;
    for (const { tool, clause: ruling, target: question } of receiptsOf(outcome.receipts, 'tool')) {
      if (tool === 'ask' && ruling) record(store, { type: 'card.spared', ruling, question });
    }
    const ending = pauseOf(attempt, outcome);
    if (assignment && ending)
      return { title, result: 'paused', cause: pause(store, settings, attempt, assignment, outcome, ending) };
    const verdict = gate(order, outcome);
    const cause = recordVerdict(store, id, verdict);
    const step = conclude(store, settings, attempt, outcome, verdict);
    return {
      title,
      result: verdict.result,
      cause: step === 'repair' || step === 'rerun' ? `${cause}. It gets one ${step}` : cause,
    };
  });
  if (branch) rmSync(bundlePath(workspace, id), { force: true });
  return judged;
}

/** Work that cannot be put on a branch is an outcome that broke, and its bundle is kept. A secret is never put on one. */
async function save(
  store: Store,
  workspace: Workspace,
  attempt: CommissionAttempt,
  outcome: Outcome,
): Promise<{ branch: string | null; outcome: Outcome }> {
  const candidate = outcome.changes?.candidate;
  const bundle = bundlePath(workspace, attempt.id);
  if (!candidate || holdsSecret(outcome.receipts)) return { branch: null, outcome };
  try {
    return {
      branch: await saveBranch(workspace.root, attempt, candidate, bundle, attemptsOf(store, attempt.order.commission)),
      outcome,
    };
  } catch (error) {
    const fault = `${messageOf(error)}. The change is kept in ${bundle}`;
    return { branch: null, outcome: { ...outcome, status: 'broken', fault } };
  }
}

/** Null if the work has been cancelled in the meantime. */
function whileFinished(store: Store, attempt: Attempt['id'], judge: () => Judged): Judged | null {
  return store.write(() => (getAttempt(store, attempt).state === 'finished' ? judge() : null));
}

/** Returns its reasons, in words. */
function recordVerdict(store: Store, attempt: string, verdict: Verdict): string | null {
  markJudged(store, attempt, verdict);
  record(store, { type: 'attempt.judged', attempt, verdict: verdict.result });
  return verdict.reasons.map(({ message }) => message).join('; ') || null;
}
