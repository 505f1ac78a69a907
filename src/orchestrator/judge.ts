import { rmSync } from 'node:fs';
import { messageOf } from '../core/errors.js';
import type { Attempt } from '../core/records/attempt.js';
import type { Outcome } from '../core/records/order.js';
import type { Verdict } from '../core/records/verdict.js';
import type { Workspace } from '../core/workspace.js';
import { moveItem } from '../registry/items.js';
import { attemptsIn, markJudged } from '../store/attempts.js';
import { getCommission, setCommissionState } from '../store/commissions.js';
import { record } from '../store/events.js';
import { getItem } from '../store/items.js';
import { addSignal } from '../store/signals.js';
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
    const { branch, outcome } = await save(workspace, attempt, attempt.outcome);
    const verdict = gate(attempt.order, outcome);
    recordVerdict(store, attempt, verdict, branch);
    if (branch) rmSync(bundlePath(workspace, attempt.id), { force: true });
    judged.push({ attempt, verdict });
  }
  return judged;
}

/** Work that cannot be put on a branch is an outcome that broke, and its bundle is kept. */
async function save(
  workspace: Workspace,
  attempt: Attempt,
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

function recordVerdict(store: Store, attempt: Attempt, verdict: Verdict, branch: string | null): void {
  store.write(() => {
    const { id, item, terms, ownsItem } = getCommission(store, attempt.commission);
    markJudged(store, attempt.id, verdict, branch);
    setCommissionState(store, id, verdict.result);
    addSignal(store, { item, kind: 'verdict', at: store.clock.now(), text: `${id}: ${verdict.result}`, closes: false });
    record(store, { type: 'attempt.judged', attempt: attempt.id, verdict: verdict.result });
    // A change is finished only when the author merges it. A document is finished when it has passed.
    if (verdict.result === 'passed' && terms.kind === 'document' && ownsItem) {
      moveItem(store, getItem(store, item), 'done', 'gate');
    }
  });
}
