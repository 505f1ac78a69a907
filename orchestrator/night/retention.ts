import { rmSync } from 'node:fs';
import type { Config } from '../../core/config/schema.js';
import { git, tryGit } from '../../core/git/git.js';
import { hasAudio, issuedAt } from '../../core/records/report.js';
import { clearDeadScratch } from '../../core/scratch.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { removeOldEntries } from '../../jobs/worker/reuse/cache.js';
import { writeFiles } from '../../reports/publish/stage.js';
import { reportPath } from '../../reports/render/files.js';
import { type AttemptBranch, branchesMadeBefore } from '../../store/attempts.js';
import { certainlyOlderThan } from '../../store/clock/gaps.js';
import { record } from '../../store/events.js';
import { mergesOf } from '../../store/merges.js';
import { getReport, listReports, markAudioRemoved } from '../../store/reports.js';
import type { Store } from '../../store/store.js';
import { baseFinder, tipWith } from '../merge/base-tips.js';
import { keepAttemptCommit } from '../outcomes/other-refs.js';

export interface Expired {
  /** The reports whose audio is to be removed. */
  audio: string[];
  branches: string[];
}

/** What is older than `retention` and can be removed without losing anything. */
export async function findExpired(store: Store, config: Pick<Config, 'retention'>): Promise<Expired> {
  const before = certainlyOlderThan(store, config.retention);
  const audio = listReports(store).filter((report) => hasAudio(report) && issuedAt(report) < before);
  const branches = await landedBranches(store, branchesMadeBefore(store, before));
  return { audio: audio.map(({ id }) => id), branches: [...new Set(branches.map(({ branch }) => branch))] };
}

/** Only a branch that is unchanged since Steward made it, and is not checked out anywhere. */
async function landedBranches(store: Store, made: readonly AttemptBranch[]): Promise<AttemptBranch[]> {
  if (made.length === 0) return [];
  const { root } = store.workspace;
  const format = '--format=%(refname:lstrip=2) %(objectname) %(worktreepath)';
  const lines = new Set((await tryGit(root, ['for-each-ref', format, 'refs/heads/steward/']))?.split('\n'));
  const baseOf = baseFinder(store);
  const landed: AttemptBranch[] = [];
  for (const each of made.filter(({ branch, tip }) => lines.has(`${branch} ${tip} `))) {
    // Squashed work is on its base as another commit.
    const merge = mergesOf(store, each.commission).find(
      ({ state, attempt }) => state === 'merged' && attempt === each.attempt,
    );
    const base = await baseOf(each.attempt);
    if ((await tipWith(root, base, each.tip)) || (merge?.newTip && (await tipWith(root, base, merge.newTip))))
      landed.push(each);
  }
  return landed;
}

/** Also removes and counts the checkouts of processes that died, and removes what earlier nights saved for reuse. It never removes a record. */
export async function removeExpired(store: Store, config: Config): Promise<Expired & { checkouts: number }> {
  const { workspace } = store;
  const { audio, branches } = await findExpired(store, config);
  for (const id of audio) {
    store.write(() => {
      markAudioRemoved(store, id);
      writeFiles({ store, workspace, config }, getReport(store, id));
      rmSync(reportPath(workspace, id, 'audio'), { force: true });
    });
  }
  const made = branchesMadeBefore(store, Number.MAX_SAFE_INTEGER);
  for (const branch of branches) {
    // The attempt's diff and its check-backs need its commit, which after a squash no other branch has.
    const last = made.findLast((each) => each.branch === branch);
    if (last && !(await tipWith(workspace.root, await baseFinder(store)(last.attempt), last.tip)))
      await keepAttemptCommit(workspace.root, last.attempt, last.tip);
    await git(workspace.root, ['branch', '--delete', '--force', branch]);
  }
  await removeOldEntries(localFolders(workspace), store.clock);
  const checkouts = await clearDeadScratch(workspace.scratch);
  if (audio.length + branches.length + checkouts > 0) {
    record(store, { type: 'retention.ran', audio: audio.length, branches: branches.length, checkouts });
  }
  return { audio, branches, checkouts };
}
