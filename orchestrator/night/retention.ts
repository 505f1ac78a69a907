import { rmSync } from 'node:fs';
import type { Config } from '../../core/config/schema.js';
import { defaultBranch, git, tryGit } from '../../core/git/git.js';
import { hasAudio, issuedAt } from '../../core/records/report.js';
import { clearDeadScratch } from '../../core/scratch.js';
import { writeFiles } from '../../reports/publish/stage.js';
import { reportPath } from '../../reports/render/files.js';
import { branchesMadeBefore } from '../../store/attempts.js';
import { certainlyOlderThan } from '../../store/clock/gaps.js';
import { record } from '../../store/events.js';
import { getReport, listReports, markAudioRemoved } from '../../store/reports.js';
import type { Store } from '../../store/store.js';

export interface Expired {
  /** The reports whose audio is to be removed. */
  audio: string[];
  branches: string[];
}

/** What is older than `retention` and can be removed without losing anything. */
export async function findExpired(store: Store, config: Pick<Config, 'retention'>): Promise<Expired> {
  const { root } = store.workspace;
  const before = certainlyOlderThan(store, config.retention);
  const audio = listReports(store).filter((report) => hasAudio(report) && issuedAt(report) < before);
  const oldBranches = branchesMadeBefore(store, before);
  const main = oldBranches.length > 0 ? await defaultBranch(root) : null;
  const format = '--format=%(refname:lstrip=2) %(objectname) %(worktreepath)';
  const merged = main && (await tryGit(root, ['for-each-ref', format, '--merged', main.commit, 'refs/heads/steward/']));
  // Only a branch that is unchanged since Steward made it, and is not checked out anywhere.
  const mergedLines = new Set(merged?.split('\n'));
  return {
    audio: audio.map(({ id }) => id),
    branches: [
      ...new Set(
        oldBranches.filter(({ branch, tip }) => mergedLines.has(`${branch} ${tip} `)).map(({ branch }) => branch),
      ),
    ],
  };
}

/** Also removes and counts the checkouts of processes that died. It never removes a record. */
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
  for (const branch of branches) await git(workspace.root, ['branch', '--delete', '--force', branch]);
  const checkouts = await clearDeadScratch(workspace.scratch);
  if (audio.length + branches.length + checkouts > 0) {
    record(store, { type: 'retention.ran', audio: audio.length, branches: branches.length, checkouts });
  }
  return { audio, branches, checkouts };
}
