import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitOf, defaultBranch, isAncestor } from '../../core/git/git.js';
import { receiptsOf } from '../../core/records/receipt.js';
import { hasAudio } from '../../core/records/report.js';
import { sha256 } from '../../core/text/text.js';
import { count, someOf } from '../../core/text/words.js';
import { evidenceFolder } from '../../core/workspace.js';
import { reportPath } from '../../reports/render/files.js';
import { attemptsOf, branchesMadeBefore } from '../../store/attempts.js';
import { historyFaults, passedWithoutVerdict } from '../../store/audit.js';
import { integrityFaults } from '../../store/backup.js';
import { commissionsIn } from '../../store/commissions.js';
import { lastEventId } from '../../store/events.js';
import { getReport, listReports } from '../../store/reports.js';
import type { Store } from '../../store/store.js';
import { type Examination, fail, pass, type Seen } from './examination.js';

const RESTORE = 'Restore a backup, with "steward restore FILE"';

function seen(faults: readonly string[], examined: string, fix = RESTORE): Seen {
  return faults.length === 0 ? pass(examined) : fail(someOf(faults, 5), fix);
}

/** Checks that the record is whole, and that the files and branches that it names still are what it says. */
export async function verify(store: Store): Promise<Examination[]> {
  const whole: Examination = {
    check: 'store',
    ...seen(integrityFaults(store.db), 'every page, index and reference is whole'),
  };
  if (whole.result !== 'pass') return [whole];
  const unproven = passedWithoutVerdict(store).map((id) => `${id} stands as passed with no such verdict`);
  return [
    whole,
    { check: 'history', ...seen(historyFaults(store), `${count(lastEventId(store), 'event')}, with no gap`) },
    { check: 'verdicts', ...seen(unproven, 'all that stands as passed has a verdict that says so') },
    { check: 'evidence', ...evidence(store) },
    { check: 'reports', ...reports(store) },
    { check: 'branches', ...(await branches(store)) },
  ];
}

function evidence(store: Store): Seen {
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
  return seen(faults, `${count(files.length, 'file')}, each with the hash that was judged`);
}

function reports(store: Store): Seen {
  const { workspace } = store;
  const all = listReports(store);
  const faults = all.flatMap((report) => {
    const paths = (
      hasAudio(report) ? (['markdown', 'html', 'audio', 'transcript'] as const) : (['markdown', 'html'] as const)
    ).map((file) => reportPath(workspace, report.id, file));
    const missing = paths.filter((path) => !existsSync(path)).map((path) => `${path} is missing`);
    const markdown = reportPath(workspace, report.id, 'markdown');
    return missing.length > 0 || readFileSync(markdown, 'utf8') === getReport(store, report.id).markdown
      ? missing
      : `${markdown} has been edited`;
  });
  return seen(
    faults,
    `${count(all.length, 'report')}, with every file`,
    `"steward report show ID" still has the text. ${RESTORE}`,
  );
}

/** A branch may be merged or deleted. One that has moved no longer holds what was judged. */
async function branches(store: Store): Promise<Seen> {
  const { root } = store.workspace;
  const passed = new Set(commissionsIn(store, ['passed']).map(({ id }) => id));
  const made = branchesMadeBefore(store, Number.MAX_SAFE_INTEGER).filter(
    ({ attempt, commission }) => passed.has(commission) && attemptsOf(store, commission).at(-1)?.id === attempt,
  );
  const main = await defaultBranch(root);
  const faults: string[] = [];
  let gone = 0;
  for (const { branch, tip, commission } of made) {
    const now = await commitOf(root, `refs/heads/${branch}`);
    if (now === null) gone += 1;
    if (now === null || now === tip || (main && (await isAncestor(root, now, main.commit)))) continue;
    faults.push(`${branch} has moved since ${commission} passed at ${tip.slice(0, 10)}`);
  }
  const examined = `${count(made.length - gone, 'branch', 'branches')} of passed work, as judged or merged${gone > 0 ? `; ${gone} deleted` : ''}`;
  return seen(faults, examined, 'The verdict covers only the commit named. Read the later commits before you merge');
}
