import { StewardError } from '../../core/errors.js';
import { adviceOnBase, checkedOutDevelop } from '../../core/git/base-advice.js';
import { findBase, upstreamOfBase } from '../../core/git/base-branch.js';
import { fetchBranch } from '../../core/git/fetch-branch.js';
import { findRepository } from '../../core/git/git.js';
import type { Commission } from '../../core/records/commission.js';
import { sayComparison, sayFetchFault } from '../../core/text/base.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { resolveCommission } from '../../orchestrator/dispatch/add-commission.js';
import { type Base, currentBase, nameOfBase } from '../../orchestrator/dispatch/base.js';
import { remoteAccess } from '../../orchestrator/remote/fetch-base.js';
import type { Session } from '../session.js';

export interface ChosenBase {
  base: Base;
  /** For the commission's terms. Undefined if it follows the workspace's base. */
  own: string | undefined;
  /** What the author may not expect. */
  warnings: string[];
}

/** The base for work that the author orders: the one `given`, or that of the work it follows, or the workspace's. */
export async function chooseBase(
  session: Session,
  given: string | undefined,
  after: readonly string[] = [],
): Promise<ChosenBase> {
  const { workspace, config } = session;
  const { root } = workspace;
  if (given === '') throw new StewardError('usage', '--base is empty.');
  const usual = (await findRepository(root)) && (await findBase(root, undefined));
  if (!usual) {
    if (given !== undefined) throw new StewardError('usage', '--base needs a git repository with at least one commit.');
    return { base: { kind: 'folder' }, own: undefined, warnings: [] };
  }

  const followed = after.map((name) => resolveCommission(session.amend().store, name));
  const inherited = followed.find(({ terms }) => terms.base !== undefined)?.terms.base;
  const isUnchosen = given === undefined && config.base === undefined && followed.length === 0;
  const develop = isUnchosen ? await checkedOutDevelop(root, usual) : null;
  const own = given ?? inherited ?? develop ?? undefined;
  const named = own ?? config.base;
  await fetchIfUnknown(session, named);
  const base = await currentBase(root, named);
  const found = await findBase(root, named);
  if (base.kind !== 'git' || !found) return { base, own, warnings: [] };
  for (const earlier of followed) await refuseOtherBase(session, earlier, base.branch);

  const warnings = own === undefined ? await adviceOnBase(root, found, named) : [];
  if (develop)
    warnings.push(
      `It starts from ${develop}, which you have checked out. Other work starts from ${usual.name}, unless you add "base: ${develop}" to ${CONFIG_FILE}.`,
    );
  const { fromUpstream } = base;
  if (fromUpstream?.relation === 'diverged' || fromUpstream?.relation === 'rewritten')
    warnings.push(`${sayComparison(base.branch, fromUpstream)}.`);
  return { base, own, warnings };
}

/** A branch that is new on the remote, or that a single-branch clone left out, is no mistake. */
async function fetchIfUnknown({ workspace: { root }, config }: Session, named: string | undefined): Promise<void> {
  const upstream = config.fetch && !(await findBase(root, named)) ? await upstreamOfBase(root, named) : null;
  const fetch = upstream && (await fetchBranch(remoteAccess(root, config), upstream));
  if (fetch?.result === 'failed')
    throw new StewardError('no-base', `There is no branch "${named}" here, and ${sayFetchFault(fetch)}.`);
}

/** Work that builds on a change would carry that change's whole base into another branch. */
async function refuseOtherBase(session: Session, { id, terms }: Commission, branch: string): Promise<void> {
  if (terms.kind !== 'change') return;
  const started = standingAttemptOf(session.amend().store, id)?.order.base;
  const named = started?.kind === 'git' ? nameOfBase(started) : (terms.base ?? session.config.base);
  const other = (await findBase(session.workspace.root, named))?.name ?? named;
  if (other === branch) return;
  throw new StewardError(
    'usage',
    `${id} starts from ${other}, and this would start from ${branch}. Work and what it follows need the same base: give --base ${named ?? other}, or leave ${id} out of --after.`,
  );
}
