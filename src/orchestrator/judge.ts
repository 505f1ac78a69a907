import { rmSync } from 'node:fs';
import { messageOf } from '../core/errors.js';
import { type Attempt, type CommissionAttempt, isForCommission } from '../core/records/attempt.js';
import type { Outcome } from '../core/records/order.js';
import type { Verdict } from '../core/records/verdict.js';
import type { Workspace } from '../core/workspace.js';
import { moveItem } from '../registry/items.js';
import { attemptsIn, getAttempt, markJudged } from '../store/attempts.js';
import { getCommission, setCommissionState } from '../store/commissions.js';
import { record } from '../store/events.js';
import { getItem } from '../store/items.js';
import { addSignal } from '../store/signals.js';
import { endSlot } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { saveBranch } from './branch.js';
import { bundlePath } from './cargo.js';
import { gate } from './gates/gate.js';

export interface Judged {
  attempt: Attempt;
  verdict: Verdict;
}

/** Puts each finished attempt's work on its branch, whatever the verdict will be, and records the verdict. */
export async function judgeFinished(store: Store, workspace: Workspace): Promise<Judged[]> {
  const judged: Judged[] = [];
  for (const attempt of attemptsIn(store, 'finished')) {
    if (!attempt.outcome) continue;
    const unsaved = { branch: null, outcome: attempt.outcome };
    const { branch, outcome } = isForCommission(attempt) ? await save(workspace, attempt, attempt.outcome) : unsaved;
    const verdict = gate(attempt.order, outcome);
    if (recordVerdict(store, attempt, verdict, branch)) judged.push({ attempt, verdict });
    if (branch) rmSync(bundlePath(workspace, attempt.id), { force: true });
  }
  return judged;
}

/** Work that cannot be put on a branch is an outcome that broke, and its bundle is kept. */
async function save(
  workspace: Workspace,
  attempt: CommissionAttempt,
  outcome: Outcome,
): Promise<{ branch: string | null; outcome: Outcome }> {
  const candidate = outcome.changes?.candidate;
  const bundle = bundlePath(workspace, attempt.id);
  try {
    return { branch: candidate ? await saveBranch(workspace.root, attempt, candidate, bundle) : null, outcome };
  } catch (error) {
    const fault = `${messageOf(error)}. The change is kept in ${bundle}`;
    return { branch: null, outcome: { ...outcome, status: 'broken', fault } };
  }
}

/** False if the work was cancelled while it was being saved. */
export function recordVerdict(
  store: Store,
  { id, order }: Pick<Attempt, 'id' | 'order'>,
  verdict: Verdict,
  branch: string | null,
): boolean {
  return store.write(() => {
    if (getAttempt(store, id).state !== 'finished') return false;
    markJudged(store, id, verdict, branch);
    record(store, { type: 'attempt.judged', attempt: id, verdict: verdict.result });
    if (order.for === 'commission') endCommission(store, order.commission, verdict);
    else endSlot(store, order.slot, verdict.result, verdict.reasons.map(({ message }) => message).join('; ') || null);
    return true;
  });
}

function endCommission(store: Store, id: string, { result }: Verdict): void {
  const { item, terms, ownsItem } = getCommission(store, id);
  setCommissionState(store, id, result);
  addSignal(store, { item, kind: 'verdict', at: store.clock.now(), text: `${id}: ${result}`, closes: false });
  // A change is finished only when the author merges it. A document is finished when it has passed.
  if (result === 'passed' && terms.kind === 'document' && ownsItem)
    moveItem(store, getItem(store, item), 'done', 'gate');
}
