import { originalOf } from '../../core/git/base-advice.js';
import { comparisonOf, findBase } from '../../core/git/base-branch.js';
import { findRepository, git } from '../../core/git/git.js';
import { SECOND } from '../../core/time/duration.js';
import { record } from '../../store/events.js';
import { whyNoBase } from '../dispatch/base.js';
import type { OpenWorkspace } from '../runtime/context.js';

/** Records where the base stands, for the night's report. Returns the problem if there is no such base. */
export async function recordStanding({ store, workspace: { root }, config }: OpenWorkspace): Promise<string[]> {
  // A repository that git refuses to open is reported by whatever reads it next.
  if (!(await findRepository(root).catch(() => null))) return [];
  const base = await findBase(root, config.base);
  if (!base) {
    const cause = await whyNoBase(root, config.base);
    if (cause) record(store, { type: 'base.compared', kind: 'missing', cause });
    return cause ? [cause] : [];
  }
  if (!base.upstream) return [];
  const original = await originalOf(root, base);
  record(store, {
    type: 'base.compared',
    kind: 'found',
    branch: base.name,
    commit: base.commit,
    committedAt: Number(await git(root, ['log', '-1', '--format=%ct', base.commit, '--'])) * SECOND,
    comparison: comparisonOf(base),
    original: original?.behind ? original : null,
  });
  return [];
}
