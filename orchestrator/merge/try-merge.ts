import { codeOf, messageOf } from '../../core/errors.js';
import { git } from '../../core/git/git.js';
import type { Freshness } from '../../core/records/freshness.js';
import { testsOf } from '../../core/records/proof.js';
import { someOf } from '../../core/text/words.js';
import { recheck } from '../../jobs/worker/checks/recheck.js';
import { localFolders } from '../../jobs/worker/folders.js';
import type { LeaseHolder } from '../runtime/context.js';
import { buildMerged, MergeRefused } from './build.js';
import { checkMerged, definitionOfChecks, refuseUnlessPassed } from './check.js';
import { orderForMerge } from './current-order.js';
import { isReverted } from './landed-work.js';
import type { WaitingChange } from './waiting.js';

/** Builds what a merge would, and moves no branch. No check is run, so the result is `conflicts` or `unknown`. */
export async function tryBuild(holder: LeaseHolder, change: WaitingChange): Promise<Freshness> {
  const { store, workspace, config } = holder;
  const { commission, attempt, base, commit, branch, tip, diverged } = change;
  const order = orderForMerge(store, config, attempt);
  const definition = definitionOfChecks(order);
  const unbuilt = { branch, tip, ...(diverged && { diverged }), conflicts: [], merged: null, definition, checks: [] };
  if (await isReverted(workspace.root, base, commit, tip))
    return { ...unbuilt, result: 'fails', cause: `${branch} has its commit, and has since reverted it` };
  try {
    const into = { commission: commission.id, branch: change.into };
    const built = await buildMerged(store, workspace, into, order, commit, tip);
    const tree = await git(workspace.root, ['rev-parse', `${built}^{tree}`]);
    return { ...unbuilt, result: 'unknown', cause: null, merged: { commit: built, tree } };
  } catch (error) {
    if (!(error instanceof MergeRefused) && codeOf(error) !== 'git-failed') throw error;
    const conflicts = error instanceof MergeRefused ? error.conflicts : [];
    if (conflicts.length === 0) return { ...unbuilt, result: 'unknown', cause: causeOf(error) };
    const cause = `it conflicts with ${branch}, in ${someOf(conflicts, 5)}`;
    return { ...unbuilt, result: 'conflicts', cause, conflicts };
  }
}

/** Builds and checks what a merge would. Throws if `signal` aborts. */
export async function tryMerge(holder: LeaseHolder, change: WaitingChange, signal: AbortSignal): Promise<Freshness> {
  const { store, workspace, config } = holder;
  const { attempt, branch, tip } = change;
  const built = await tryBuild(holder, change);
  if (!built.merged) return built;
  const fixed = (attempt.verdict && testsOf(attempt.verdict)?.fixed) ?? [];
  let checks: Freshness['checks'] = [];
  try {
    checks = await checkMerged(
      orderForMerge(store, config, attempt),
      { tip, merged: built.merged.commit },
      fixed,
      (...run) => recheck(...run, localFolders(workspace), store.clock, signal),
    );
    signal.throwIfAborted();
    refuseUnlessPassed({ checks, forced: false, branch });
    return { ...built, checks, result: 'holds' };
  } catch (error) {
    signal.throwIfAborted();
    const hasFailed = error instanceof MergeRefused && error.kind === 'failed';
    const cause = causeOf(error).replace(/\. Add --force to merge it unchecked/, '');
    return { ...built, checks, result: hasFailed ? 'fails' : 'unknown', cause };
  }
}

function causeOf(error: unknown): string {
  return messageOf(error).replace(/\.$/, '');
}
