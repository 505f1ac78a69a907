import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { logCommits } from '../../../core/git/branch-commits.js';
import { spendOfAttempt } from '../../../core/records/attempt.js';
import { PENDING_STATES } from '../../../core/records/commission.js';
import type { Push } from '../../../core/records/push.js';
import { accountIn } from '../../../core/records/receipt.js';
import { totalOf } from '../../../core/records/spend.js';
import { readTrailers } from '../../../core/records/trailers.js';
import { withoutLocalPaths } from '../../../core/text/local-paths.js';
import { awaitsMerge } from '../../../decisions/awaiting-merge.js';
import { hasStepsUnderWay } from '../../../decisions/plans/progress.js';
import { attemptsOf } from '../../../store/attempts.js';
import { commissionsOf } from '../../../store/commissions.js';
import { getItem } from '../../../store/items.js';
import { stepOfItem } from '../../../store/plans.js';
import { pullRequestOf } from '../../../store/pull-requests.js';
import type { Forge } from '../forge.js';
import { pullRequestParts } from './pull-request-body.js';
import type { PullRequestParts } from './pull-request-text.js';
import type { PushContext } from './push-context.js';
import { unmergedDependencies } from './push-offer.js';
import { issueNumberOf } from './source-issue.js';

/** Gathers what a pull request says about the work. */
export async function describeWork(context: PushContext, forge: Forge, push: Push): Promise<PullRequestParts> {
  const { store, workspace, commission, attempt, access } = context;
  const item = getItem(store, commission.item);
  const step = stepOfItem(store, item.id);
  const whole = step ? getItem(store, step.parent) : item;
  const hasOtherWork = commissionsOf(store, item.id).some(
    (other) => other.id !== commission.id && (PENDING_STATES.includes(other.state) || awaitsMerge(store, other)),
  );
  const isPartial = accountIn(attempt.outcome?.receipts ?? []).outcome === 'partial';
  const spends = attemptsOf(store, commission.id).flatMap((each) => spendOfAttempt(each) ?? []);
  const facts = {
    message: await messageOfWork(context),
    item: whole.title,
    issue: await issueNumberOf(context, forge, whole),
    isPart: isPartial || step !== null || hasOtherWork || hasStepsUnderWay(store, item.id),
    includes: unmergedDependencies(store, commission).map(({ id, title }) => ({
      title,
      number: pullRequestOf(store, id)?.number ?? null,
    })),
    attempt,
    reapplied: push.reapplied,
    spend: spends.length > 0 ? totalOf(spends) : null,
  };
  return pullRequestParts(facts, (text) =>
    withoutLocalPaths(access.redactor.redact(text), workspace.root, homedir(), existsSync),
  );
}

/** The message of Steward's own commit, on which the author may have put others. */
async function messageOfWork({ workspace, commission, candidate, base }: PushContext): Promise<string> {
  const commits = await logCommits(workspace.root, [candidate, `^${base.commit}`], []);
  const own = commits.find(({ message }) => readTrailers(message).commissions.includes(commission.id));
  return own?.message ?? commission.title;
}
