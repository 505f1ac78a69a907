import { StewardError } from '../../../core/errors.js';
import { deliverableOf } from '../../../core/records/attempt.js';
import { COMMISSION_STATES, type CommissionState, PENDING_STATES } from '../../../core/records/commission.js';
import { cancelCommission, requeueCommission } from '../../../decisions/work.js';
import { resolveCommission } from '../../../orchestrator/dispatch/add-commission.js';
import { observeBranches } from '../../../orchestrator/merge/observe.js';
import { requestMerge } from '../../../orchestrator/merge/order.js';
import { attemptsOf } from '../../../store/attempts.js';
import { commissionsIn, getCommission } from '../../../store/commissions.js';
import { getItem } from '../../../store/items.js';
import { mergesOf } from '../../../store/merges.js';
import { diffOf } from '../../diff.js';
import { followUp } from '../../usecases/after-item-change.js';
import { mergeJson } from '../../views/decisions.js';
import { commissionJson } from '../../views/records.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { whenItRuns } from './commission-add.js';
import { commissionText } from './commission-text.js';

export function cancel(invocation: Invocation, name: string): Output {
  const { store, workspace } = invocation.amend();
  const { id } = resolveCommission(store, name);
  const was = store.write(() => {
    const { state } = getCommission(store, id);
    if (PENDING_STATES.includes(state)) cancelCommission(store, id, 'you cancelled it');
    else if (state !== 'cancelled') throw new StewardError('refused', `${id} has ended already: it is ${state}.`);
    return state;
  });
  return {
    json: commissionJson(workspace, getCommission(store, id), attemptsOf(store, id)),
    text: `${id} is ${was === 'cancelled' ? 'already ' : ''}cancelled${was === 'running' ? ', and its worker is told to stop' : ''}. Its item stays open.`,
  };
}

export function retry(invocation: Invocation, name: string): Output {
  const session = invocation.amend();
  const { store, workspace } = session;
  const { id, item, origin } = resolveCommission(store, name);
  if (origin === 'trial')
    throw new StewardError('refused', `${id} is a cell of a trial, and a second try would bend the result.`);
  store.write(() => {
    const [{ state }, itemState] = [getCommission(store, id), getItem(store, item).state];
    // A change that passed and no longer merges has to be done again.
    const isStale = mergesOf(store, id).at(-1)?.state === 'refused';
    if (state === 'running' || state === 'merged' || (state === 'passed' && !isStale))
      throw new StewardError(
        'refused',
        `${id} ${state === 'passed' ? 'has passed' : `is ${state}`}, so there is nothing to retry.`,
      );
    if (itemState !== 'open')
      throw new StewardError('usage', `${item} is ${itemState}. Open it first, with "steward item reopen ${item}".`);
    if (state !== 'queued') requeueCommission(store, id, true);
  });
  const commission = getCommission(store, id);
  return {
    json: commissionJson(workspace, commission, attemptsOf(store, id)),
    text: `${id} is in line. It runs ${whenItRuns(session, commission)}.`,
  };
}

export function list(invocation: Invocation, { state }: { state?: CommissionState | 'all' }): Output {
  const { store, workspace } = invocation.read();
  const commissions = commissionsIn(store, state === undefined || state === 'all' ? COMMISSION_STATES : [state]);
  const rows = commissions.map(({ id, state: now, terms, item, title }) => [id, now, terms.kind, item, title]);
  return {
    json: commissions.map((commission) => commissionJson(workspace, commission, attemptsOf(store, commission.id))),
    text: rows.length > 0 ? columns([['ID', 'STATE', 'KIND', 'ITEM', 'TITLE'], ...rows]) : 'No commissions.',
  };
}

export function show(invocation: Invocation, id: string): Output {
  const session = invocation.read();
  const commission = resolveCommission(session.store, id);
  const attempts = attemptsOf(session.store, commission.id);
  const receipts = attempts.at(-1)?.outcome?.receipts ?? [];
  const last = attempts.at(-1);
  const { text: deliverable = null, unsourced = null } = (last && deliverableOf(last)) ?? {};
  return {
    json: {
      ...commissionJson(session.workspace, commission, attempts),
      deliverable,
      unsourced,
      receipts,
      merges: mergesOf(session.store, commission.id).map(mergeJson),
    },
    text: commissionText(session, commission, attempts),
  };
}

export async function diff(invocation: Invocation, name: string): Promise<Output> {
  const session = invocation.read();
  const { id, state } = resolveCommission(session.store, name);
  const patch = await diffOf(session, id);
  if (!patch)
    return {
      json: { id, branch: null, diff: null },
      text: '',
      warnings: [`${id} is ${state}, and has no change on a branch.`],
    };
  return { json: { id, branch: patch.branch, diff: `${patch.text}\n` }, text: patch.text, verbatim: true };
}

export async function merge(invocation: Invocation, name: string, options: { force?: boolean }): Promise<Output> {
  const session = invocation.amend();
  const { store, workspace } = session;
  const { id } = resolveCommission(store, name);
  const { mergeOutcome, seeMergeOut } = await import('../../usecases/answer-card.js');
  await observeBranches(store, workspace.root);
  const ordered = requestMerge(store, id, options.force ?? false);
  const { said, fault } = ordered
    ? mergeOutcome(store, await seeMergeOut(session, ordered, invocation.progress, invocation.signal))
    : { said: `${id} is merged already.`, fault: null };
  const followed = followUp(session);
  if (fault) throw fault;
  const json = commissionJson(workspace, getCommission(store, id), attemptsOf(store, id));
  return {
    json: { ...json, merges: mergesOf(store, id).map(mergeJson) },
    text: paragraphs(said, followed),
  };
}
