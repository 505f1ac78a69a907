import { awaitsRatification } from '../../constitution/in-force.js';
import { messageOf } from '../../core/errors.js';
import { findBase } from '../../core/git/base-branch.js';
import { commitOf, git } from '../../core/git/git.js';
import { candidateOf, isForCommission, startOf } from '../../core/records/attempt.js';
import { type Change, type CheckbackResult, dueCheckbacks, unresolvedCheckbackOf } from '../../core/records/change.js';
import type { Merge } from '../../core/records/merge.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { testsOf } from '../../core/records/proof.js';
import { type CheckResult, checkResult, type ReceiptOf, sayEnding, succeeded } from '../../core/records/receipt.js';
import { whyNotInForce } from '../../core/records/ruling.js';
import { failingIn } from '../../core/records/test-results.js';
import { sayCheck } from '../../core/records/verdict.js';
import { asSentence, formatNumber, listOf, pluralize, someOf } from '../../core/text/words.js';
import { DAY, sayDuration } from '../../core/time/duration.js';
import { CONFIG_FILE, CONSTITUTION_FILE } from '../../core/workspace.js';
import { measureLesson } from '../../decisions/lessons.js';
import { readConstitution } from '../../decisions/read-constitution.js';
import { RECHECK_PERIOD } from '../../detectors/checkbacks.js';
import { recheck } from '../../jobs/worker/checks/recheck.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { getAttempt } from '../../store/attempts.js';
import { addCheckback, listChanges, markChangeFixed } from '../../store/changes.js';
import { getMerge } from '../../store/merges.js';
import { getRuling } from '../../store/rulings.js';
import { nameOfBase } from '../dispatch/base.js';
import { type BaseTip, tipsOf, tipWith } from '../merge/base-tips.js';
import { orderWithCurrentConfig } from '../merge/current-order.js';
import type { LeaseHolder } from '../runtime/context.js';
import { digestsOf } from './config-changes.js';
import { runCheck, runProbe } from './probes.js';

/**
 * Runs the check-backs that are due. It also measures again each change that did not hold, so that the finding can
 * close once the change is fixed.
 */
export async function checkBack(holder: LeaseHolder, signal: AbortSignal): Promise<void> {
  const { store } = holder;
  const now = store.clock.now();
  const rechecked = new Map<string, ReceiptOf<'check'>[]>();
  for (const change of listChanges(store)) {
    const due = dueCheckbacks(change, now);
    const doubt = unresolvedCheckbackOf(change);
    if (due.length === 0 && (!doubt || now - doubt.at >= RECHECK_PERIOD)) continue;
    const measured = await measure(holder, change, rechecked, signal).catch(
      (error): CheckbackResult => ({
        result: 'unknown',
        method: `It could not be measured: ${messageOf(error).replace(/\.$/, '')}.`,
        limit: 'That is no evidence either way.',
      }),
    );
    if (signal.aborted) return;
    for (const days of due) {
      const isLate = now - change.at - days * DAY >= 2 * DAY;
      const lateNote = isLate ? ` It was made late, ${sayDuration(now - change.at)} after the change.` : '';
      addCheckback(store, change.id, days, { ...measured, limit: measured.limit + lateNote });
    }
    if (due.length === 0 && (measured.result === 'holds' || measured.method === null))
      markChangeFixed(store, change.id);
  }
}

const unmeasured = (limit: string): CheckbackResult => ({ result: 'unknown', method: null, limit });
const RESULTS: Record<CheckResult, CheckbackResult['result']> = {
  pass: 'holds',
  fail: 'drifted',
  unavailable: 'unknown',
};

async function measure(
  holder: LeaseHolder,
  change: Change,
  rechecked: Map<string, ReceiptOf<'check'>[]>,
  signal: AbortSignal,
): Promise<CheckbackResult> {
  const { store, workspace, config } = holder;
  const { subject } = change;
  switch (subject.kind) {
    case 'stated': {
      if (subject.check === null) return unmeasured('It has no check, so nothing shows whether it did what was meant.');
      const { result, detail } = await runCheck(workspace, config, store.clock, subject.check, signal);
      return {
        result: RESULTS[result],
        method: asSentence(`${sayCheck(subject.check)} ${detail}`),
        limit: 'It shows only what that check covers, at that moment.',
      };
    }
    case 'merge':
      return measureMerge(holder, getMerge(store, subject.merge), rechecked, signal);
    case 'lesson':
    case 'ruling': {
      const ruling = getRuling(store, subject.ruling);
      if (ruling.end) return unmeasured(`The ruling ${whyNotInForce(ruling)}, so there is nothing to hold.`);
      if (subject.kind === 'lesson') return measureLesson(store, ruling, subject.signature, subject.event);
      if (!ruling.probe) return unmeasured('The ruling has no probe, so nothing shows whether it is kept.');
      const { result, places, examined, cause } = await runProbe(workspace, config, store.clock, ruling.probe, signal);
      const locations = places.map(({ where }) => where);
      const resultText = {
        pass: 'found nothing against it',
        fail: `found it broken at ${someOf(locations, 3)}`,
        unavailable: `could not tell: ${cause}`,
      };
      return {
        result: RESULTS[result],
        method: `Its probe examined ${formatNumber(examined)}, and ${resultText[result]}.`,
        limit: 'A probe sees the letter of a ruling, and not its intent.',
      };
    }
    case 'ratification': {
      const { clauses, fault } = readConstitution(store, workspace.root);
      const clause = clauses.find(({ id }) => id === subject.clause);
      if ((clause?.inForce?.hash ?? null) !== subject.hash)
        return unmeasured('A later ratification has taken its place.');
      if (fault) throw new Error(fault);
      const differs = clause !== undefined && awaitsRatification(clause);
      const method = `${CONSTITUTION_FILE} was compared with what you ratified, and ${differs ? 'says something else' : 'agrees'}.`;
      return {
        result: differs ? 'drifted' : 'holds',
        method,
        limit: 'That compares wording, and does not show that the clause does any good.',
      };
    }
    case 'configuration': {
      const current = digestsOf(config);
      const keys = Object.keys(subject.after);
      const undone = keys.filter((key) => current[key] === subject.before[key]);
      if (undone.length === 0 && keys.some((key) => current[key] !== subject.after[key]))
        return unmeasured('A later edit, or a new version of Steward, has changed those settings.');
      const editState = undone.length > 0 ? `has ${listOf(undone)} as before the edit` : 'still has the edit';
      const method = `${CONFIG_FILE} was read again, and ${editState}.`;
      return {
        result: undone.length > 0 ? 'drifted' : 'holds',
        method,
        limit: 'That shows whether the edit stands, and not whether it helped.',
      };
    }
  }
}

async function measureMerge(
  { store, workspace, config }: LeaseHolder,
  merge: Merge,
  rechecked: Map<string, ReceiptOf<'check'>[]>,
  signal: AbortSignal,
): Promise<CheckbackResult> {
  if (merge.state === 'undone') return unmeasured('You undid the merge, so there is nothing to hold.');
  const { root } = workspace;
  const attempt = getAttempt(store, merge.attempt);
  const commit = candidateOf(attempt)?.commit;
  if (!isForCommission(attempt) || !commit) throw new Error('it has no change');
  const { branch, tip } = await tipToMeasure(root, merge, attempt.order);

  // Compare content and not ancestry, because a rebase breaks the ancestry and a revert keeps it.
  const start = startOf(attempt.order, commit);
  const changedSinceBase = async (to: string): Promise<string[]> =>
    (await git(root, ['diff-tree', '-r', '--name-only', '-z', start, to])).split('\0').filter(Boolean);
  const touched = await changedSinceBase(commit);
  const differing = new Set(await changedSinceBase(tip));
  if (!touched.some((path) => differing.has(path))) {
    return {
      result: 'drifted',
      method: `Every file that it changed is, on ${branch}, as it was before.`,
      limit: 'That does not say who undid it, or why.',
    };
  }

  const order = orderWithCurrentConfig(store, config, attempt.order);
  if (order.terms.checks.length === 0)
    return unmeasured(`It is still on ${branch}, but it has no check to show that it works.`);
  const key = JSON.stringify([tip, order.terms.checks, order.terms.effects]);
  const checks = rechecked.get(key) ?? (await recheck(order, tip, localFolders(workspace), store.clock, signal));
  rechecked.set(key, checks);
  // Tests that failed before the change do not count against it.
  const alreadyRed = (attempt.verdict && testsOf(attempt.verdict)?.alreadyRed) ?? [];
  const isAsBefore = (run: ReceiptOf<'check'>): boolean =>
    failingIn(run).length > 0 && failingIn(run).every(({ title }) => alreadyRed.includes(title));
  const relevant = checks.filter((run) => !isAsBefore(run));
  const worst =
    relevant.find(({ ending }) => checkResult(ending) === 'fail') ?? relevant.find(({ ending }) => !succeeded(ending));
  const passText =
    relevant.length < checks.length
      ? 'only tests that were red before it fail'
      : `its ${pluralize(checks.length, 'check passes', 'checks pass')}`;
  const checksText = worst ? `${sayCheck(worst.name)} ${sayEnding(worst.ending)}` : passText;
  return {
    result: worst ? RESULTS[checkResult(worst.ending)] : 'holds',
    method: `It is still on ${branch}, where ${checksText} at ${tip.slice(0, 10)}.`,
    limit: worst ? 'Any later commit could be the cause.' : 'That shows only what the checks cover.',
  };
}

/** Work that landed on the remote is measured there until the author pulls it. */
async function tipToMeasure(root: string, merge: Merge, { base }: CommissionOrder): Promise<BaseTip> {
  const found = base.kind === 'git' ? await findBase(root, nameOfBase(base)) : null;
  const tips = tipsOf(found);
  const tip = (await tipWith(root, found, merge.newTip ?? '')) ?? tips.find(({ branch }) => branch === merge.branch);
  if (!tips[0]) throw new Error(`there is no branch ${merge.branch}`);
  if (!(await commitOf(root, merge.newTip ?? '')) && merge.branch !== found?.name)
    throw new Error(`its merge into ${merge.branch} has not been fetched`);
  return tip ?? tips[0];
}
