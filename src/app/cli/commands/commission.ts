import { StewardError } from '../../../core/errors.js';
import { git } from '../../../core/git.js';
import { deliverableOf } from '../../../core/records/attempt.js';
import { COMMISSION_STATES, type CommissionState, PENDING_STATES } from '../../../core/records/commission.js';
import { cancelCommission, requeueCommission } from '../../../decisions/work.js';
import { resolveCommission } from '../../../orchestrator/commissions.js';
import { attemptsOf } from '../../../store/attempts.js';
import { commissionsIn, getCommission } from '../../../store/commissions.js';
import { getItem } from '../../../store/items.js';
import { commissionJson } from '../../json.js';
import type { Invocation } from '../invocation.js';
import { columns } from '../layout.js';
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
  const { id, item } = resolveCommission(store, name);
  store.write(() => {
    const [{ state }, itemState] = [getCommission(store, id), getItem(store, item).state];
    if (state === 'running' || state === 'passed')
      throw new StewardError(
        'refused',
        `${id} ${state === 'passed' ? 'has passed' : 'is running'}, so there is nothing to retry.`,
      );
    if (itemState !== 'open')
      throw new StewardError('usage', `${item} is ${itemState}. Open it first, with "steward item reopen ${item}".`);
    if (state !== 'queued') requeueCommission(store, id);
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
    json: { ...commissionJson(session.workspace, commission, attempts), deliverable, unsourced, receipts },
    text: commissionText(session, commission, attempts),
  };
}

export async function diff(invocation: Invocation, id: string): Promise<Output> {
  const { store, workspace } = invocation.read();
  const commission = resolveCommission(store, id);
  const attempt = attemptsOf(store, commission.id).findLast(({ branch }) => branch);
  const candidate = attempt?.outcome?.changes?.candidate;
  if (!attempt?.branch || !candidate) {
    const warning = `${commission.id} is ${commission.state}, and has no change on a branch.`;
    return { json: { id: commission.id, branch: null, diff: null }, text: '', warnings: [warning] };
  }
  const text = await git(workspace.root, ['diff-tree', '-p', '-M', `${candidate.commit}^`, candidate.commit]);
  return { json: { id: commission.id, branch: attempt.branch, diff: `${text}\n` }, text, verbatim: true };
}
