import type { Clock } from '../../core/clock.js';
import { findRepository } from '../../core/git.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import { isReadOnly } from '../../core/records/commission.js';
import type { Cargo, CommissionOrder, Outcome } from '../../core/records/order.js';
import { deliverableIn, type Receipt, type ReceiptOf, succeeded } from '../../core/records/receipt.js';
import type { Bench } from './bench.js';
import { runChecks } from './checks.js';
import { watchEvidence } from './evidence.js';
import { FolderSite } from './folder-site.js';
import { type FetchBase, GitSite } from './git-site.js';
import type { Library } from './library.js';
import { probeAdditions } from './probes.js';
import type { Checkout, Sealed, Site } from './site.js';

export interface Result {
  outcome: Outcome;
  cargo: Cargo;
}

/** Checkouts lie outside the workspace: from inside it, a tool that searches upward for `.git` would find the author's. */
export async function siteFor(
  order: CommissionOrder,
  source: string,
  scratch: string,
  fetchBase: FetchBase,
): Promise<Site> {
  if (order.base.kind === 'folder') return new FolderSite(source, scratch, order.link);
  return new GitSite((await findRepository(source))?.top ?? source, scratch, order, order.base, fetchBase);
}

/** What an attempt is done with. */
export interface Workshop {
  site: Site;
  benchFor: (checkout: Checkout) => Bench;
  clock: Clock;
  signal: AbortSignal;
  /** Begins with the seats' keys, and gains whatever the scan finds. */
  secrets: string[];
  library: Library;
}

const UNCHANGED: Sealed = {
  changes: { files: [], substantive: false, candidate: null },
  bundle: null,
  added: new Map(),
};

/**
 * Has a commission done in a checkout of its own, and runs its checks in others. It fills in `result` as it goes, so
 * that whatever was seen before a failure is still reported.
 */
export async function runCommission(
  order: CommissionOrder,
  workshop: Workshop,
  { outcome, cargo }: Result,
): Promise<void> {
  const { site, benchFor } = workshop;
  const { receipts } = outcome;
  const bench = benchFor(await site.open());
  const setup = await bench.setUp();
  if (setup) receipts.push({ type: 'setup', ...setup });
  if (setup && !succeeded(setup.ending)) return;
  if (setup || order.link.length > 0) await site.afterSetup();

  // Both come before what is carried over, which is the commission's own work and not the author's.
  const collectEvidence = watchEvidence(bench.checkout, order.terms.evidence);
  const work = await prepareWork(order, bench, workshop, receipts);
  await site.carryOver();
  const done = await work();
  receipts.push(done);
  // A model's next attempt can go on from its files. A command's cannot.
  if (done.ending.kind === 'stopped' && done.type === 'command') return;

  const evidence = collectEvidence();
  const { changes, bundle, added } = isReadOnly(order.terms.kind) ? UNCHANGED : await site.seal();
  const bytes = evidence.files.reduce(
    (sum, { content }) => sum + Buffer.byteLength(content, 'base64'),
    bundle?.length ?? 0,
  );
  checkSize('its change, with its evidence,', bytes, LIMITS.outcomeBytes);

  const texts = new Map([...added, ['its deliverable', deliverableIn(receipts) ?? '']]);
  for (const { path, content } of evidence.files)
    if (!added.has(path)) texts.set(path, Buffer.from(content, 'base64').toString());
  const { found, values } = await (await import('./secrets.js')).scanForSecrets(texts, workshop.secrets);
  workshop.secrets.push(...new Set(values));

  receipts.push(...evidence.receipts, { type: 'scan', found }, ...probeAdditions(order, added));
  outcome.changes = changes;
  cargo.bundle = bundle?.toString('base64') ?? null;
  cargo.evidence = evidence.files;

  const finished = done.type === 'loop' ? done.ending.kind === 'finished' : succeeded(done.ending);
  if (finished && (changes.substantive || order.terms.kind !== 'change'))
    receipts.push(...(await runChecks(order, changes, site, benchFor)));
}

async function prepareWork(
  order: CommissionOrder,
  bench: Bench,
  workshop: Workshop,
  receipts: Receipt[],
): Promise<() => Promise<ReceiptOf<'command' | 'loop'>>> {
  const { assignment, submission, terms } = order;
  if (submission) {
    // Its files are the ones that are carried over.
    receipts.push(...submission.receipts);
    return async () => ({
      type: 'loop',
      ending: { kind: 'finished' },
      text: submission.report,
      paths: [],
      checkpoint: null,
    });
  }
  if (!assignment) return async () => ({ type: 'command', ...(await bench.run(terms.run ?? '')) });
  const { agent } = assignment.endpoint;
  const work = agent
    ? (await import('./agent/work.js')).prepareAgent(order, assignment, agent, bench, workshop)
    : (await import('./loop/work.js')).prepareModel(order, assignment, bench, workshop);
  return () => work(receipts);
}
