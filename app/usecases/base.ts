import { tryGit } from '../../core/git/git.js';
import { type BaseHealth, currentBreakages, currentChecks, resultOfBase } from '../../core/records/health.js';
import type { CheckResult } from '../../core/records/receipt.js';
import { listFailing, sayCause, sayFlaky, sayNotChecked, sayUnavailable, shortHash } from '../../core/text/health.js';
import { asSentence, count } from '../../core/text/words.js';
import { localStamp } from '../../core/time/calendar.js';
import { currentBase } from '../../orchestrator/dispatch/base.js';
import { seenBase, withCutShort } from '../../orchestrator/health/seen-base.js';
import { healthOf, lastSeenBase } from '../../store/health.js';
import type { Session } from '../session.js';

/** The base as git has it now, and what its checks showed at that commit. */
export interface BaseStatus {
  branch: string;
  commit: string;
  result: CheckResult | null;
  firstBad: string | null;
  /** How many commits of its upstream it lacks, as last fetched. Null if it has no upstream. */
  behind: number | null;
  /** The same in words. The first line is a summary. */
  lines: string[];
}

/** Null without a commit that git can read. */
export async function getBase(session: Session): Promise<BaseStatus | null> {
  const { store, config, workspace } = session.read();
  // The rest of the status must show even if git refuses the repository.
  const base = await currentBase(workspace.root, config.base).catch(() => null);
  if (base?.kind !== 'git') return null;
  const { branch, commit } = base;
  const health = healthOf(store, withCutShort(seenBase(base, config), lastSeenBase(store)));
  const lacking = await tryGit(workspace.root, ['rev-list', '--count', `${commit}..${branch}@{upstream}`, '--']);
  const behind = lacking === null ? null : Number(lacking);
  const blamed = currentBreakages(health).flatMap(({ cause }) => (cause.kind === 'commit' ? cause.commit.hash : []));
  const lag = behind ? `, ${count(behind, 'commit')} behind its upstream` : '';
  const summary = `${branch} at ${shortHash(commit)}${lag}: ${sayResult(health, config.timezone)}`;
  return {
    branch,
    commit,
    result: resultOfBase(health),
    firstBad: blamed.at(-1) ?? null,
    behind,
    lines: [summary, ...detailsOf(health)],
  };
}

function sayResult(health: BaseHealth, zone: string): string {
  const result = resultOfBase(health);
  if (result === null) return `not checked, as ${sayNotChecked(health)}`;
  const at = Math.min(...currentChecks(health).map(({ checkedAt }) => checkedAt));
  return `${{ pass: 'green', fail: 'red', unavailable: 'not known' }[result]} (checked ${localStamp(at, zone)})`;
}

function detailsOf(health: BaseHealth): string[] {
  const failures = currentBreakages(health).flatMap((breakage) => [listFailing(breakage), sayCause(breakage.cause)]);
  const unknowns = currentChecks(health).flatMap((checked) => {
    if (checked.result === 'flaky') return sayFlaky(checked);
    return checked.result === 'unavailable' ? sayUnavailable(checked) : [];
  });
  return [...failures, ...unknowns].map(asSentence);
}
