import { isDeepStrictEqual } from 'node:util';
import { codeOf, messageOf } from '../../core/errors.js';
import { runGit } from '../../core/git/git.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { succeeded } from '../../core/records/receipt.js';
import { clip, oneLine } from '../../core/text/text.js';
import type { Workspace } from '../../core/workspace.js';
import {
  type FilterNames,
  filtersIn,
  refuseFilterChanges,
  refuseNewerFilters,
} from '../../jobs/worker/git/attributes.js';
import { isRegularFile } from '../../jobs/worker/git/entry.js';
import type { PrivateRepository } from '../../jobs/worker/private-repository.js';
import { withPrivateRepository } from '../dispatch/base.js';
import { MergeRefused } from './build.js';

/**
 * The author may have set up a filter since the work was done. Its files must not then land unfiltered, and the git
 * that moves the branch must not run a script that the work wrote.
 */
export function refuseIfWronglyStored(
  workspace: Workspace,
  order: CommissionOrder,
  candidate: string,
  tip: string,
  merged: string,
): Promise<void> {
  return withPrivateRepository(workspace, async (repository) => {
    const differences = await repository.differences(tip, merged);
    const paths = differences.filter(isRegularFile).map(({ path }) => path);
    const filtersOfCandidate = (asThen: PrivateRepository) => filtersIn(asThen, candidate, paths);
    const used = isDeepStrictEqual(order.gitSettings, repository.source.settings)
      ? await filtersOfCandidate(repository)
      : await withPrivateRepository(workspace, filtersOfCandidate, order.gitSettings);
    const wanted = await filtersIn(repository, merged, paths);
    const path = paths.find((changed) => used.get(changed) !== wanted.get(changed));
    if (path)
      throw new MergeRefused(
        'failed',
        `you have since changed whether ${path} goes through the git filter "${wanted.get(path) ?? used.get(path)}"`,
      );
    // An order with no git settings was stored by a release that applied no filter.
    const [unfiltered] = order.gitSettings === undefined ? used : [];
    if (unfiltered)
      throw new MergeRefused('failed', `${unfiltered[0]} was committed without its git filter "${unfiltered[1]}"`);
    try {
      await refuseFilterChanges(repository, tip, merged, differences);
      await refuseNewerFilters(repository.source.top, paths, used);
    } catch (error) {
      throw codeOf(error) === 'refused' ? new MergeRefused('failed', messageOf(error)) : error;
    }
    await refuseUnlessFiltersRun(repository, merged, used);
  });
}

/** If a filter failed while git updated the author's files, they would be left half updated. */
async function refuseUnlessFiltersRun(
  repository: PrivateRepository,
  merged: string,
  filters: FilterNames,
): Promise<void> {
  const onePathEach = new Map([...filters].map(([path, name]) => [name, path]));
  for (const [name, path] of onePathEach) {
    const { ending, stderr } = await runGit(repository.source.top, ['cat-file', '--filters', `${merged}:${path}`], {});
    if (!succeeded(ending))
      throw new MergeRefused(
        'unfinished',
        `your git filter "${name}" failed on ${path}: ${clip(oneLine(stderr), 200)}`,
      );
  }
}
