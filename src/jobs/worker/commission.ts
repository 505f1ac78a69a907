import { findRepository } from '../../core/git.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import type { Cargo, CommissionOrder, Outcome } from '../../core/records/order.js';
import { succeeded } from '../../core/records/receipt.js';
import type { Bench } from './bench.js';
import { runChecks } from './checks.js';
import { watchEvidence } from './evidence.js';
import { FolderSite } from './folder-site.js';
import { type FetchBase, GitSite } from './git-site.js';
import type { Checkout, Site } from './site.js';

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

/**
 * Runs a commission's command in a checkout of its own, and its checks in others. It fills in `result` as it goes, so
 * that whatever was seen before a failure is still reported.
 */
export async function runCommission(
  order: CommissionOrder,
  site: Site,
  benchFor: (checkout: Checkout) => Bench,
  { outcome, cargo }: Result,
): Promise<void> {
  const checkout = await site.open();
  const bench = benchFor(checkout);
  const setup = await bench.setUp();
  if (setup) outcome.receipts.push({ type: 'setup', ...setup });
  if (setup && !succeeded(setup.ending)) return;
  if (setup || order.link.length > 0) await site.afterSetup();

  const collectEvidence = watchEvidence(checkout, order.terms.evidence);
  const command = await bench.run(order.terms.run);
  outcome.receipts.push({ type: 'command', ...command });
  if (command.ending.kind === 'stopped') return;

  const evidence = collectEvidence();
  const { changes, bundle } = await site.seal();
  const bytes = evidence.files.reduce(
    (sum, { content }) => sum + Buffer.byteLength(content, 'base64'),
    bundle?.length ?? 0,
  );
  checkSize('its change, with its evidence,', bytes, LIMITS.outcomeBytes);
  outcome.receipts.push(...evidence.receipts);
  outcome.changes = changes;
  cargo.bundle = bundle?.toString('base64') ?? null;
  cargo.evidence = evidence.files;

  const worthChecking = succeeded(command.ending) && (changes.substantive || order.terms.kind !== 'change');
  if (worthChecking) outcome.receipts.push(...(await runChecks(order, changes, site, benchFor)));
}
