import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkSize, LIMITS } from '../../core/limits.js';
import { deliversNothing } from '../../core/records/account.js';
import { isReadOnly } from '../../core/records/commission.js';
import type { CommissionOrder, Outcome, OutcomeFiles } from '../../core/records/order.js';
import {
  accountIn,
  type CheckReceipt,
  type ProcessRun,
  type Receipt,
  type ReceiptOf,
  succeeded,
} from '../../core/records/receipt.js';
import { lookUpCitations } from './already-done.js';
import type { AttemptContext } from './attempt-context.js';
import type { CheckoutFactory, SavedChanges } from './checkout-factory.js';
import { usesRegistry } from './checks/install-command.js';
import { prepareCheckout } from './checks/prepare.js';
import { runChecks, runOnBase } from './checks/runs.js';
import type { Quotable } from './claims/look-up.js';
import { commitMessageFor } from './commit-message.js';
import { watchEvidence } from './evidence.js';
import { FolderCheckoutFactory } from './folder-checkout-factory.js';
import type { WorkerFolders } from './folders.js';
import { type FetchBase, GitCheckoutFactory } from './git-checkout-factory.js';
import { citedPaths } from './loop/paths.js';
import { findConflictMarkers, probeAdditions } from './probes.js';
import type { SandboxedCheckout } from './sandboxed-checkout.js';

export interface AttemptResult {
  outcome: Outcome;
  /** The files that come with the outcome. The worker protocol and the spool call them `cargo`. */
  cargo: OutcomeFiles;
}

/**
 * Checkouts are made outside the workspace. Inside it, a tool that searches upward for `.git` would find the author's.
 */
export async function checkoutFactoryFor(
  order: CommissionOrder,
  folders: WorkerFolders,
  scratch: string,
  fetchBase: FetchBase,
): Promise<CheckoutFactory> {
  return order.base.kind === 'folder'
    ? new FolderCheckoutFactory(folders.source, scratch, order)
    : GitCheckoutFactory.create(folders, scratch, order, order.base, fetchBase);
}

const UNCHANGED: SavedChanges = {
  changes: { files: [], candidate: null },
  bundle: null,
  added: new Map(),
};

/**
 * Runs a commission in its own checkout, and its checks in other checkouts. It fills in the result as it goes, so that
 * everything recorded before a failure is still reported.
 *
 * Returns `start-again` if the work's copy of a saved set-up may be faulty, and nothing has been spent or sent yet. Call
 * it again then, in a new temporary folder and without `mayReuseSetup`.
 */
export async function runCommission(
  order: CommissionOrder,
  context: AttemptContext,
  { outcome, cargo: files }: AttemptResult,
  mayReuseSetup: boolean,
): Promise<'done' | 'start-again'> {
  const { checkouts, sandboxes, checks } = context;
  const { receipts } = outcome;
  const checkout = await checkouts.open();
  const { sandboxed, setup, shared } = await prepareCheckout(order, checkouts, checkout, sandboxes, {
    command: order.terms.run,
    mayReuse: mayReuseSetup && checks.mayReuse,
  });
  if (setup) receipts.push({ type: 'setup', ...setup });
  if (setup && !succeeded(setup.ending)) return 'done';
  const hasSubmodules = existsSync(join(checkout.top, '.gitmodules'));
  if (setup || order.link.length > 0 || hasSubmodules) await checkouts.afterSetup();
  sandboxed.beginWork();

  const onBase = order.assignment && order.terms.kind === 'change' ? await runOnBase(order, checks) : [];
  const isOnCopy = setup?.reusedFrom !== undefined;
  if (isOnCopy && checks.hasOverruled) return 'start-again';
  // These two steps must read only the author's files, so they run before an earlier attempt's changes are carried
  // over.
  const collectEvidence = watchEvidence(sandboxed.checkout, order.terms.evidence);
  const work = await prepareWork(order, sandboxed, context, receipts, onBase);
  await checkouts.carryOver();
  const quotable = isReadOnly(order.terms.kind)
    ? await (await import('./claims/quotable.js')).startQuotable(order, sandboxed, context)
    : null;
  const workReceipt = await work(quotable);
  receipts.push(workReceipt);
  // A stopped model's files are saved, because its next attempt can continue from them. A stopped command's are not.
  if (workReceipt.ending.kind === 'stopped' && workReceipt.type === 'command') return 'done';
  if (isOnCopy && workReceipt.type === 'command' && !succeeded(workReceipt.ending)) {
    if (mayRunAgain(order, context, workReceipt)) return 'start-again';
    // Then at least a retry gets a set-up of its own.
    await shared?.distrust();
  }

  const evidence = collectEvidence();
  const account = accountIn(receipts);
  const saved = isReadOnly(order.terms.kind)
    ? UNCHANGED
    : await checkouts.saveChanges(commitMessageFor(order, receipts));
  const { changes, bundle, lfsObjects = [], added } = saved;
  const bytes = evidence.files.reduce(
    (sum, { content }) => sum + Buffer.byteLength(content, 'base64'),
    lfsObjects.reduce((sum, { length }) => sum + length, bundle?.length ?? 0),
  );
  checkSize('its change, with its evidence,', bytes, LIMITS.outcomeBytes);

  const { scanWork } = await import('./scan.js');
  const scan = await scanWork(order, context, receipts, saved, evidence.files);
  receipts.push(...evidence.receipts, scan, ...probeAdditions(order, added), ...findConflictMarkers(order, added));
  outcome.changes = changes;
  files.bundle = bundle?.toString('base64') ?? null;
  if (lfsObjects.length > 0) files.lfsObjects = lfsObjects.map((content) => content.toString('base64'));
  files.evidence = evidence.files;

  const finished = workReceipt.type === 'loop' ? workReceipt.ending.kind === 'finished' : succeeded(workReceipt.ending);
  if (workReceipt.type === 'loop' && account.outcome === 'already-done') {
    const cited = account.evidence.length > 0 ? account.evidence : workReceipt.paths;
    const baseRuns = onBase.length > 0 ? onBase : await runOnBase(order, checks);
    receipts.push(...(await lookUpCitations(cited, context, baseRuns)));
  }
  const hasWork = !deliversNothing(account.outcome) && (changes.files.length > 0 || order.terms.kind !== 'change');
  if (!finished || !hasWork) return 'done';
  receipts.push(...(await runChecks(order, changes, checkouts, checks, onBase)));
  if (order.terms.kind === 'change' && (order.reviewer || order.lastReview) && !context.signal.aborted)
    await (await import('./review/change.js')).reviewChange(order, outcome, context);
  if (quotable && !context.signal.aborted)
    await (await import('./claims/refute.js')).refuteClaims(order, outcome, context, quotable);
  return 'done';
}

/** Only the sandbox shows that a command has changed nothing outside its checkout. */
function mayRunAgain({ terms }: CommissionOrder, { sandboxes }: AttemptContext, { ending }: ProcessRun): boolean {
  const staysInCheckout = terms.effects.every((effect) => effect === 'workspace.write' || effect === 'history.write');
  return sandboxes.shell.isSandboxed && staysInCheckout && ending.kind !== 'timed-out';
}

async function prepareWork(
  order: CommissionOrder,
  sandboxed: SandboxedCheckout,
  context: AttemptContext,
  receipts: Receipt[],
  onBase: readonly CheckReceipt[],
): Promise<(quotable: Quotable | null) => Promise<ReceiptOf<'command' | 'loop'>>> {
  const { assignment, submission, recheck, terms } = order;
  const done = submission ?? (recheck && { report: recheck.report, account: order.revision?.account, receipts: [] });
  if (done) {
    // The files of a submission or a recheck arrive as the carried-over changes, so there is nothing to run.
    receipts.push(...done.receipts);
    return async () => ({
      type: 'loop',
      ending: { kind: 'finished' },
      text: done.report,
      paths: citedPaths(sandboxed.checkout, done.report),
      checkpoint: null,
      account: done.account,
    });
  }
  if (!assignment)
    return async () => {
      const keepLeftFiles = await sandboxed.watchLeftFiles();
      const ran = await runCommand(sandboxed, terms.run ?? '');
      receipts.push(...(await keepLeftFiles()));
      return { type: 'command', ...ran, ...(order.revision?.account && { account: order.revision.account }) };
    };
  const { fitToServer } = await import('../../models/window.js');
  const fitted = await fitToServer(assignment, context.sandboxes.source, context.signal);
  if ('fault' in fitted)
    return async () => ({ type: 'loop', ending: { kind: 'fault', ...fitted }, text: '', paths: [], checkpoint: null });
  const { agent } = assignment.endpoint;
  const work = agent
    ? (await import('./agent/work.js')).prepareAgent(order, fitted, agent, sandboxed, context, onBase)
    : (await import('./loop/work.js')).prepareModel(order, fitted, sandboxed, context, onBase);
  return (quotable) => work(receipts, quotable);
}

/** A command that installs packages, and has been granted the network, reaches the registry as the set-up does. */
function runCommand(checkout: SandboxedCheckout, command: string): Promise<ProcessRun> {
  return checkout.isOnline && usesRegistry(command) ? checkout.runWithRegistry(command) : checkout.run(command);
}
