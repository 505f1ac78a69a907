import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Clock } from '../../core/clock.js';
import { messageOf } from '../../core/errors.js';
import { findRepository } from '../../core/git.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import type { Cargo, Order, Outcome } from '../../core/records/order.js';
import { succeeded } from '../../core/records/receipt.js';
import { makeScratch, type Scratch } from '../../core/scratch.js';
import { runChecks } from './checks.js';
import { watchEvidence } from './evidence.js';
import { FolderSite } from './folder-site.js';
import { GitSite } from './git-site.js';
import { Shell } from './shell.js';
import type { Site } from './site.js';
import type { Execute } from './worker.js';

export interface WorkerFolders {
  /** The workspace that checkouts are made from. It is only read. */
  source: string;
  /** The worker's own: the set-up's cache, and work that could not be saved. */
  home: string;
  /** The list of temporary folders. */
  ledger: string;
}

interface Result {
  outcome: Outcome;
  cargo: Cargo;
}

/**
 * Runs an order's command in a checkout of its own, and its checks in others. Checkouts lie outside the workspace:
 * from inside it, a tool that searches upward for `.git` or `package.json` would find the author's.
 */
export function commandExecutor(folders: WorkerFolders, clock: Clock): Execute {
  return async (order, signal) => {
    const outcome: Outcome = { status: 'completed', fault: null, containment: 'advisory', receipts: [], changes: null };
    const result: Result = { outcome, cargo: { bundle: null, evidence: [] } };
    let scratch: Scratch | undefined;
    try {
      scratch = makeScratch(folders.ledger);
      const shell = new Shell(order, scratch.path, join(folders.home, 'cache'), clock, signal);
      await work(order, await siteFor(order, folders.source, scratch.path), shell, result);
    } catch (error) {
      outcome.status = 'broken';
      outcome.fault = messageOf(error).replace(/\.$/, '');
      const unsaved = outcome.changes === null && outcome.receipts.some(({ type }) => type === 'command');
      if (scratch && unsaved) outcome.fault += await keep(scratch, join(folders.home, 'kept', order.attempt));
    }
    if (signal.aborted) outcome.status = 'stopped';
    await scratch?.remove();
    return result;
  };
}

async function siteFor(order: Order, source: string, scratch: string): Promise<Site> {
  if (order.base.kind === 'folder') return new FolderSite(source, scratch);
  return new GitSite((await findRepository(source))?.top ?? source, scratch, order, order.base);
}

/** Fills in `result` as it goes, so that whatever was seen before a failure is still reported. */
async function work(order: Order, site: Site, shell: Shell, { outcome, cargo }: Result): Promise<void> {
  const { cwd } = await site.open();
  const setup = await shell.setUp(cwd);
  if (setup) {
    outcome.receipts.push({ type: 'setup', ...setup });
    if (!succeeded(setup.ending)) return;
    await site.afterSetup();
  }

  const collectEvidence = watchEvidence(cwd, order.terms.evidence);
  const command = await shell.run(order.terms.run, cwd);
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
  if (worthChecking) outcome.receipts.push(...(await runChecks(order, changes, site, shell)));
}

/** Moves work that could not be saved to where it will last. Returns the words that say so. */
async function keep(scratch: Scratch, destination: string): Promise<string> {
  try {
    await cp(join(scratch.path, 'work'), destination, { recursive: true, verbatimSymlinks: true });
    return `. Its checkout is kept in ${destination}`;
  } catch (error) {
    return `. Its checkout could not be kept either: ${messageOf(error)}`;
  }
}
