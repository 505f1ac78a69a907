import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitOf } from '../../core/git/git.js';
import { baseFinder, tipWith } from '../../orchestrator/merge/base-tips.js';
import { receiptsOf } from '../../core/records/receipt.js';
import { hasAudio } from '../../core/records/report.js';
import { sha256 } from '../../core/text/text.js';
import { count, someOf } from '../../core/text/words.js';
import { evidenceFolder } from '../../core/workspace.js';
import { cardRules } from '../../decisions/card-rules.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { reportPath } from '../../reports/render/files.js';
import { attemptsOf, branchesMadeBefore } from '../../store/attempts.js';
import { historyFaults, passedWithoutVerdict } from '../../store/audit.js';
import { integrityFaults } from '../../store/backup.js';
import { allCards } from '../../store/cards.js';
import { commissionsIn } from '../../store/commissions.js';
import { lastEventId } from '../../store/events.js';
import { DamagedStoreError } from '../../store/json.js';
import { getReport, listReports } from '../../store/reports.js';
import type { Store } from '../../store/store.js';
import { type Diagnostic, type DiagnosticResult, fail, pass } from './diagnostic.js';

const RESTORE_HINT = 'Restore a backup, with "steward restore FILE"';
const REPORT_FILES = ['markdown', 'html'] as const;
const NARRATED_REPORT_FILES = [...REPORT_FILES, 'audio', 'transcript'] as const;

function resultFrom(faults: readonly string[], examined: string, fix = RESTORE_HINT): DiagnosticResult {
  return faults.length === 0 ? pass(examined) : fail(someOf(faults, 5), fix);
}

/** Checks that the store is intact, and that the files and branches that it names have not changed. */
export async function verify(store: Store): Promise<Diagnostic[]> {
  const faults = integrityFaults(store.db);
  const integrity: Diagnostic = {
    check: 'store',
    ...resultFrom(faults.length > 0 ? faults : cardFaults(store), 'every page, index and reference is whole'),
  };
  if (integrity.result !== 'pass') return [integrity];
  const unproven = passedWithoutVerdict(store).map((id) => `${id} stands as passed with no such verdict`);
  return [
    integrity,
    { check: 'history', ...resultFrom(historyFaults(store), `${count(lastEventId(store), 'event')}, with no gap`) },
    { check: 'verdicts', ...resultFrom(unproven, 'all that stands as passed has a verdict that says so') },
    { check: 'evidence', ...verifyEvidence(store) },
    { check: 'reports', ...verifyReports(store) },
    { check: 'branches', ...(await verifyBranches(store)) },
  ];
}

/** The store checks only that a card has a kind. The kind checks the rest. */
function cardFaults(store: Store): string[] {
  return allCards(store).flatMap((card) => {
    try {
      cardRules(card);
      return [];
    } catch (error) {
      if (!(error instanceof DamagedStoreError)) throw error;
      return error.fault;
    }
  });
}

function verifyEvidence(store: Store): DiagnosticResult {
  const { workspace } = store;
  const files = commissionsIn(store, ['passed', 'failed', 'unverified', 'merged'])
    .flatMap(({ id }) => attemptsOf(store, id))
    .flatMap(({ id, outcome, verdict }) =>
      receiptsOf((verdict && outcome?.receipts) || [], 'evidence')
        .filter(({ found }) => found === 'written')
        .map((receipt) => ({ path: join(evidenceFolder(workspace, id), receipt.path), hash: receipt.sha256 })),
    );
  const faults = files.flatMap(({ path, hash }) => {
    if (!existsSync(path)) return `${path} is missing`;
    return sha256(readFileSync(path)) === hash ? [] : `${path} has changed since it was judged`;
  });
  return resultFrom(faults, `${count(files.length, 'file')}, each with the hash that was judged`);
}

function verifyReports(store: Store): DiagnosticResult {
  const { workspace } = store;
  const all = listReports(store);
  const faults = all.flatMap((report) => {
    const files = hasAudio(report) ? NARRATED_REPORT_FILES : REPORT_FILES;
    const paths = files.map((file) => reportPath(workspace, report.id, file));
    const missing = paths.filter((path) => !existsSync(path));
    if (missing.length > 0) return missing.map((path) => `${path} is missing`);
    const markdown = reportPath(workspace, report.id, 'markdown');
    const isUnchanged = readFileSync(markdown, 'utf8') === getReport(store, report.id).markdown;
    return isUnchanged ? [] : `${markdown} has been edited`;
  });
  return resultFrom(
    faults,
    `${count(all.length, 'report')}, with every file`,
    `"steward report show ID" still has the text. ${RESTORE_HINT}`,
  );
}

/**
 * A branch may be merged or deleted. A branch that has moved is a fault, because it no longer holds the judged commit.
 */
async function verifyBranches(store: Store): Promise<DiagnosticResult> {
  const { root } = store.workspace;
  const passed = new Set(commissionsIn(store, ['passed']).map(({ id }) => id));
  const passedBranches = branchesMadeBefore(store, Number.MAX_SAFE_INTEGER).filter(
    ({ attempt, commission }) => passed.has(commission) && standingAttemptOf(store, commission)?.id === attempt,
  );
  const baseOf = baseFinder(store);
  const faults: string[] = [];
  let deleted = 0;
  for (const { attempt, branch, tip, commission } of passedBranches) {
    const currentTip = await commitOf(root, `refs/heads/${branch}`);
    if (currentTip === null) {
      deleted += 1;
      continue;
    }
    if (currentTip === tip) continue;
    if (await tipWith(root, await baseOf(attempt), currentTip)) continue;
    faults.push(`${branch} has moved since ${commission} passed at ${tip.slice(0, 10)}`);
  }
  const examined = `${count(passedBranches.length - deleted, 'branch', 'branches')} of passed work, as judged or merged${deleted > 0 ? `; ${deleted} deleted` : ''}`;
  return resultFrom(
    faults,
    examined,
    'The verdict covers only the commit named. To judge the later commits, run "steward commission recheck ID"',
  );
}
