import { StewardError } from '../../core/errors.js';
import { git, tryGit } from '../../core/git/git.js';
import type { Progress } from '../../core/progress.js';
import { isBeingRebased } from '../../orchestrator/chores/branches.js';
import { resolveCommission } from '../../orchestrator/dispatch/add-commission.js';
import { othersCommitToRecheck } from '../../orchestrator/forge/follow/recheck-others.js';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import { requestRecheck } from '../../orchestrator/recheck/request.js';
import { runWithWorkers } from '../../orchestrator/runtime/run-with-workers.js';
import { judgeSubmission } from '../../orchestrator/runtime/run-work.js';
import { getCommission } from '../../store/commissions.js';
import { haltedAt } from '../../store/halt.js';
import { servicesFor } from '../services.js';
import type { Session } from '../session.js';
import { afterItemChange } from './after-item-change.js';
import { type CommissionDetails, commissionDetails } from './details.js';

export interface RecheckResult {
  commission: CommissionDetails;
  /** What the verdict does not cover. */
  warnings: string[];
}

/** Judges a commission's branch as it now stands, and waits for the verdict. */
export async function recheckCommission(
  session: Session,
  name: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<RecheckResult> {
  const opened = session.amend();
  const { store, workspace, config } = opened;
  const { id } = resolveCommission(store, name);
  if (haltedAt(store) !== null)
    throw new StewardError('refused', 'Steward is stopped, so no check can run. "steward resume" lifts that.');
  const waitForVerdict = (): Promise<void> =>
    runWithWorkers(opened, { kind: 'submit', commission: id }, servicesFor(session), progress, signal, (handler) =>
      judgeSubmission(handler.orchestrator, id, progress),
    );
  // A recheck that is already running may be of an older commit.
  const { state, carryOver } = getCommission(store, id);
  if (state === 'running' && carryOver.revising?.recheck) await waitForVerdict();

  await observeBranches(store, workspace.root);
  const { commit, warning } = await othersCommitToRecheck(opened, id, progress, signal);
  const { branch } = await requestRecheck(store, config, id, commit);
  await waitForVerdict();
  afterItemChange(opened);
  const warnings = branch === null ? [] : await sayUnjudged(workspace.root, branch);
  if (warning) warnings.push(warning);
  return { commission: commissionDetails(store, id), warnings };
}

async function sayUnjudged(root: string, branch: string): Promise<string[]> {
  if (await isBeingRebased(root, branch)) return [`${branch} is being rebased, and was judged as it was before that.`];
  const checkout = await git(root, ['for-each-ref', '--format=%(worktreepath)', `refs/heads/${branch}`]);
  const edits = checkout && (await tryGit(checkout, ['status', '--porcelain']));
  return edits ? [`${branch} has edits that are not committed, in ${checkout}. They were not judged.`] : [];
}
