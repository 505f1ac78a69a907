import { adviceOnBase } from '../../core/git/base-advice.js';
import { comparisonOf, findBase, upstreamOfBase } from '../../core/git/base-branch.js';
import { fetchBranch } from '../../core/git/fetch-branch.js';
import { findRepository } from '../../core/git/git.js';
import { sayComparison, sayFetchFault } from '../../core/text/base.js';
import { shortHash } from '../../core/text/health.js';
import { whyNoBase } from '../../orchestrator/dispatch/base.js';
import { remoteAccess } from '../../orchestrator/remote/fetch-base.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { type DiagnosticResult, fail, pass } from './diagnostic.js';

/** Whether there is anything to say of the base: it is named, it has a remote, or another branch is checked out. */
export async function hasBaseToTry({ workspace: { root }, config }: OpenWorkspace): Promise<boolean> {
  if (!(await findRepository(root).catch(() => null))) return false;
  const base = await findBase(root, undefined);
  if (!base) return false;
  return config.base !== undefined || base.upstream !== null || (await adviceOnBase(root, base, undefined)).length > 0;
}

/** Fetches as a night would, with no prompt. */
export async function tryBase(
  { workspace: { root }, config }: OpenWorkspace,
  signal: AbortSignal,
): Promise<DiagnosticResult> {
  const upstream = config.fetch ? await upstreamOfBase(root, config.base) : null;
  const fetch = upstream && (await fetchBranch(remoteAccess(root, config, signal), upstream));
  if (fetch?.result === 'failed') {
    const fix = `See that "git fetch ${fetch.remote}" works with no prompt, or set fetch to false`;
    return { result: 'unavailable', detail: `${sayFetchFault(fetch)}, so work starts from what is here`, fix };
  }
  const base = await findBase(root, config.base);
  if (!base) return fail((await whyNoBase(root, config.base)) ?? 'there is no commit', 'No work can start until then');
  if (fetch?.result === 'missing' && base.upstreamTip)
    return fail(sayFetchFault(fetch) ?? '', `If it is gone for good, run "git fetch --prune ${fetch.remote}"`);
  const comparison = comparisonOf(base);
  const standing = comparison ? sayComparison(base.name, comparison) : `${base.name} is on no remote`;
  const advice = await adviceOnBase(root, base, config.base);
  const detail = `${shortHash(base.commit)}${comparison && !fetch ? ', as last fetched' : ''}: ${standing}`;
  return pass([detail, ...advice.map((sentence) => sentence.replace(/\.$/, ''))].join('. '));
}
