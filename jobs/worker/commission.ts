import { findRepository } from '../../core/git/git.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import { handsInNothing } from '../../core/records/account.js';
import { isReadOnly } from '../../core/records/commission.js';
import type { CommissionOrder, Outcome, OutcomeFiles } from '../../core/records/order.js';
import {
  accountIn,
  type CheckReceipt,
  deliverableIn,
  type Ran,
  type Receipt,
  type ReceiptOf,
  succeeded,
} from '../../core/records/receipt.js';
import { lookUpCitations } from './already-done.js';
import type { AttemptContext } from './attempt-context.js';
import type { SandboxedCheckout } from './bench.js';
import { installsPackages } from './checks/install-command.js';
import { prepareCheckout } from './checks/prepare.js';
import { runChecks, runOnBase } from './checks/runs.js';
import { commitMessageFor } from './commit-message.js';
import { watchEvidence } from './evidence.js';
import { FolderSite } from './folder-site.js';
import { type FetchBase, GitSite } from './git-site.js';
import { citedPaths } from './loop/paths.js';
import { probeAdditions } from './probes.js';
import type { CheckoutFactory, Sealed } from './site.js';

export interface Result {
  outcome: Outcome;
  cargo: OutcomeFiles;
}

/** Checkouts lie outside the workspace: from inside it, a tool that searches upward for `.git` would find the author's. */
export async function siteFor(
  order: CommissionOrder,
  source: string,
  scratch: string,
  fetchBase: FetchBase,
): Promise<CheckoutFactory> {
  if (order.base.kind === 'folder') return new FolderSite(source, scratch, order.link);
  const site = new GitSite((await findRepository(source))?.top ?? source, scratch, order, order.base, fetchBase);
  await site.fetch();
  return site;
}

const UNCHANGED: Sealed = {
  changes: { files: [], candidate: null },
  bundle: null,
  added: new Map(),
};

/**
 * Has a commission done in a checkout of its own, and runs its checks in others. It fills in `result` as it goes, so
 * that whatever was seen before a failure is still reported.
 */
export async function runCommission(
  order: CommissionOrder,
  workshop: AttemptContext,
  { outcome, cargo }: Result,
): Promise<void> {
  const { site, benches, checks } = workshop;
  const { receipts } = outcome;
  const { bench, setup } = await prepareCheckout(order, site, await site.open(), benches, {
    command: order.terms.run,
  });
  if (setup) receipts.push({ type: 'setup', ...setup });
  if (setup && !succeeded(setup.ending)) return;
  if (setup || order.link.length > 0) await site.afterSetup();

  const onBase = order.assignment && order.terms.kind === 'change' ? await runOnBase(order, checks) : [];
  // Both come before what is carried over, which is the commission's own work and not the author's.
  const collectEvidence = watchEvidence(bench.checkout, order.terms.evidence);
  const work = await prepareWork(order, bench, workshop, receipts, onBase);
  await site.carryOver();
  const done = await work();
  receipts.push(done);
  // A model's next attempt can go on from its files. A command's cannot.
  if (done.ending.kind === 'stopped' && done.type === 'command') return;

  const evidence = collectEvidence();
  const account = accountIn(receipts);
  const { changes, bundle, added } = isReadOnly(order.terms.kind)
    ? UNCHANGED
    : await site.seal(commitMessageFor(order, account));
  const bytes = evidence.files.reduce(
    (sum, { content }) => sum + Buffer.byteLength(content, 'base64'),
    bundle?.length ?? 0,
  );
  checkSize('its change, with its evidence,', bytes, LIMITS.outcomeBytes);

  const texts = new Map([
    ...added,
    [
      'its deliverable',
      [deliverableIn(receipts), account.notDone, ...account.followUps, ...account.evidence].join('\n'),
    ],
    ['its commit message', account.commitMessage],
  ]);
  for (const { path, content } of evidence.files)
    if (!added.has(path)) texts.set(path, Buffer.from(content, 'base64').toString());
  const { found, values } = await (await import('./secrets.js')).scanForSecrets(texts, workshop.secrets);
  workshop.secrets.push(...new Set(values));

  receipts.push(...evidence.receipts, { type: 'scan', found }, ...probeAdditions(order, added));
  outcome.changes = changes;
  cargo.bundle = bundle?.toString('base64') ?? null;
  cargo.evidence = evidence.files;

  const finished = done.type === 'loop' ? done.ending.kind === 'finished' : succeeded(done.ending);
  if (done.type === 'loop' && account.outcome === 'already-done') {
    const cited = account.evidence.length > 0 ? account.evidence : done.paths;
    const baseRuns = onBase.length > 0 ? onBase : await runOnBase(order, checks);
    receipts.push(...(await lookUpCitations(cited, site, baseRuns)));
  }
  const hasWork = !handsInNothing(account.outcome) && (changes.files.length > 0 || order.terms.kind !== 'change');
  if (finished && hasWork) receipts.push(...(await runChecks(order, changes, site, checks, onBase)));
}

async function prepareWork(
  order: CommissionOrder,
  bench: SandboxedCheckout,
  workshop: AttemptContext,
  receipts: Receipt[],
  onBase: readonly CheckReceipt[],
): Promise<() => Promise<ReceiptOf<'command' | 'loop'>>> {
  const { assignment, submission, terms } = order;
  if (submission) {
    // Its files are the ones that are carried over.
    receipts.push(...submission.receipts);
    return async () => ({
      type: 'loop',
      ending: { kind: 'finished' },
      text: submission.report,
      paths: citedPaths(bench.checkout, submission.report),
      checkpoint: null,
      account: submission.account,
    });
  }
  if (!assignment) return async () => ({ type: 'command', ...(await runCommand(bench, terms.run ?? '')) });
  const { agent } = assignment.endpoint;
  const work = agent
    ? (await import('./agent/work.js')).prepareAgent(order, assignment, agent, bench, workshop, onBase)
    : (await import('./loop/work.js')).prepareModel(order, assignment, bench, workshop, onBase);
  return () => work(receipts);
}

/** A command that installs packages, and has been granted the network, reaches the registry as the set-up does. */
function runCommand(bench: SandboxedCheckout, command: string): Promise<Ran> {
  const usesRegistry = bench.isOnline && installsPackages(command);
  return usesRegistry ? bench.runWithRegistry(command) : bench.run(command);
}
