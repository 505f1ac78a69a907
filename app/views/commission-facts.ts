/** What `commission show` and the commission's page both tell. */

import { capOf, requiredProof, type Terms } from '../../core/records/commission.js';
import type { Merge } from '../../core/records/merge.js';
import { isPending, type Push } from '../../core/records/push.js';
import { sayRevision } from '../../core/records/revision.js';
import { formatNumber } from '../../core/text/words.js';
import { sayDuration } from '../../core/time/duration.js';
import type { CommissionDetails, CommissionWithAttempts } from '../usecases/details.js';

/** A fact with no value is not shown. */
export type Fact = [label: string, value: string | null | undefined];

/** A commission's state in a list. */
export function sayState({ state, pullRequest }: CommissionWithAttempts): string {
  return pullRequest?.state === 'open' ? `${state} (pull request ${pullRequest.number})` : state;
}

/** A warning for work that is to be done again. Null unless its pull request was closed. */
export function sayUnpublishable({ pullRequest }: CommissionWithAttempts): string | null {
  if (pullRequest?.state !== 'closed') return null;
  return `Pull request ${pullRequest.number} was closed, so new work on this can be merged here, but not published unless you reopen that.`;
}

export function commissionFacts(commission: CommissionDetails): Fact[] {
  const { state, item, terms, merges } = commission;
  return [
    ['State', state],
    ['Set aside', state === 'cancelled' ? (commission.carryOver.chore?.setAside ?? null) : null],
    ['Kind', terms.kind],
    ['Item', item],
    ['Command', terms.run],
    ['Brief', terms.brief],
    ['Sent back', commission.carryOver.revisions?.map(sayRevision).join('\n') ?? null],
    ['Went back to', commission.carryOver.restored ?? null],
    ['Cap', sayCap(terms)],
    ['Checks', terms.checks.map(({ name, run }) => (name === run ? run : `${name}: ${run}`)).join('\n')],
    ['Must show', requiredProof(terms)],
    ['Evidence', terms.evidence.join('\n')],
    ['Requires', terms.requires.join('\n')],
    ['Effects', terms.effects.join(', ')],
    ['After', commission.after.join(', ')],
    ['Blind with', terms.blindWith ?? null],
    ['Urgent', commission.urgent ? 'it does not wait for the night' : null],
    ['Spare', commission.spare ? 'it runs only on budget that would go unused' : null],
    ['Time limit', sayDuration(terms.timeoutMs)],
    ['Merge', merges.map(sayMerge).join('\n')],
    ...publishingFields(commission),
  ];
}

function sayCap(terms: Terms): string | null {
  const cap = capOf(terms);
  if (cap === null) return terms.brief === null ? null : 'its seat’s';
  return `${formatNumber(cap)} tokens an attempt`;
}

function sayMerge({ id, state, branch, newTip, forced, fault, ruling }: Merge): string {
  let status = 'pending';
  if (fault) status = `not merged: ${fault.cause}`;
  else if (state === 'merged') status = `merged into ${branch} at ${newTip?.slice(0, 10)}`;
  return `${id}: ${status}${forced ? ', by force' : ''} (${ruling})`;
}

function publishingFields({ pullRequest, pushes }: CommissionDetails): Fact[] {
  const checks = pullRequest?.checks ? `, checks ${pullRequest.checks}` : '';
  return [
    ['Pull request', pullRequest && `${pullRequest.url} (${pullRequest.state}${checks})`],
    ['Publish', pushes.map(sayPush).join('\n')],
  ];
}

function sayPush(push: Push): string {
  const { attempt, branch, commit, destination, fault, ruling, clause } = push;
  let status = `pushed to ${branch} on ${destination.headRemote} at ${commit?.slice(0, 10)}`;
  if (isPending(push)) status = fault ? `waiting: ${fault.cause}` : 'pending';
  else if (fault) status = `not published: ${fault.cause}`;
  const how = `${push.forced ? ', by force' : ''}${push.unsigned ? ', unsigned' : ''}`;
  return `${attempt}: ${status}${how} (${ruling ?? `the clause "${clause}"`})`;
}
