import { posix } from 'node:path';
import { MINUTE } from '../../../core/duration.js';
import { StewardError } from '../../../core/errors.js';
import { git } from '../../../core/git.js';
import {
  COMMISSION_STATES,
  type Commission,
  type CommissionKind,
  type CommissionState,
  PENDING_STATES,
  type Terms,
} from '../../../core/records/commission.js';
import type { Effect } from '../../../core/records/effect.js';
import { receiptsOf } from '../../../core/records/receipt.js';
import { listOf } from '../../../core/words.js';
import { cancelCommission, requeueCommission } from '../../../decisions/work.js';
import { currentBase } from '../../../orchestrator/base.js';
import { addCommission, checkTerms, resolveChecks, resolveCommission } from '../../../orchestrator/commissions.js';
import { liveLease } from '../../../orchestrator/lease.js';
import { checkedTitle } from '../../../registry/items.js';
import { attemptsOf } from '../../../store/attempts.js';
import { commissionsIn, getCommission } from '../../../store/commissions.js';
import { haltedAt } from '../../../store/halt.js';
import { getItem } from '../../../store/items.js';
import { commissionJson } from '../../json.js';
import type { Session } from '../../session.js';
import type { Invocation } from '../invocation.js';
import { columns } from '../layout.js';
import type { Output } from '../output.js';
import { commissionText } from './commission-text.js';

const USUAL_TIMEOUT = 30 * MINUTE;

interface AddOptions {
  item?: string;
  run: string;
  kind?: CommissionKind;
  check?: string[];
  evidence?: string[];
  require?: string[];
  timeout?: number;
  effect?: Effect[];
  after?: string[];
  urgent?: boolean;
}

export async function add(invocation: Invocation, title: string | undefined, options: AddOptions): Promise<Output> {
  const { workspace, config } = invocation.here;
  const { item, urgent } = options;
  const after = (options.after ?? []).flatMap((names) => names.split(',')).map((name) => name.trim());
  if (title === undefined && item === undefined)
    throw new StewardError('usage', 'Give the work a title, or name its item with --item.');
  if (title !== undefined) checkedTitle(title);

  const base = await currentBase(workspace.root);
  const terms: Terms = {
    kind: options.kind ?? (base.kind === 'git' ? 'change' : 'document'),
    run: options.run,
    checks: resolveChecks(options.check ?? [], config.checks),
    evidence: [...new Set(options.evidence?.map((path) => path && posix.normalize(path)))],
    requires: options.require ?? [],
    effects: [...new Set(options.effect)],
    timeoutMs: options.timeout ?? USUAL_TIMEOUT,
  };
  checkTerms(terms);
  if (terms.kind === 'change' && base.kind !== 'git') {
    throw new StewardError(
      'usage',
      'A change needs a git repository with at least one commit. Make one, or use --kind document.',
    );
  }

  const session = item === undefined && after.length === 0 ? invocation.write() : invocation.amend();
  const commission = addCommission(session.store, { title, item, urgent, after }, terms);
  const from =
    base.kind === 'git'
      ? `what is committed on ${base.branch}`
      : 'a copy of the workspace, where its changes are not kept';
  const example = Object.keys(config.checks)[0] ?? 'COMMAND';
  const unprovable = terms.kind === 'change' && terms.checks.length === 0;
  return {
    json: commissionJson(workspace, commission, []),
    text: `Queued ${commission.id}, for ${commission.item}: ${commission.title}\nIt runs ${whenItRuns(session, commission)}, on ${from}.`,
    warnings: unprovable
      ? [`With no check, a change ends as unverified at best. Next time, add --check ${example}.`]
      : [],
  };
}

function whenItRuns({ store }: Session, { urgent, after }: Commission): string {
  const isUp = liveLease(store)?.reason === 'up';
  let when = isUp ? 'in the night window' : 'at the next "steward night"';
  if (urgent) when = isUp ? 'now' : 'at the next "steward tick" or "steward night"';
  if (haltedAt(store) !== null) when = 'after "steward resume"';
  return after.length > 0 ? `${when}, once ${listOf(after)} ${after.length > 1 ? 'have' : 'has'} passed` : when;
}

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
  const deliverable = receiptsOf(receipts, 'command')[0]?.stdout ?? null;
  return {
    json: { ...commissionJson(session.workspace, commission, attempts), deliverable, receipts },
    text: commissionText(session, commission, attempts),
  };
}

export async function diff(invocation: Invocation, id: string): Promise<Output> {
  const { store, workspace } = invocation.read();
  const commission = resolveCommission(store, id);
  const attempt = attemptsOf(store, commission.id).at(-1);
  const candidate = attempt?.outcome?.changes?.candidate;
  if (!attempt?.branch || !candidate) {
    const warning = `${commission.id} is ${commission.state}, and has no change on a branch.`;
    return { json: { id: commission.id, branch: null, diff: null }, text: '', warnings: [warning] };
  }
  const text = await git(workspace.root, ['diff-tree', '-p', '-M', `${candidate.commit}^`, candidate.commit]);
  return { json: { id: commission.id, branch: attempt.branch, diff: `${text}\n` }, text, verbatim: true };
}
