import type { CommissionState } from '../../../core/records/commission.js';
import { sayStepPlace } from '../../../core/records/plan.js';
import { sayWait } from '../../usecases/commission-status.js';
import * as commissions from '../../usecases/commissions.js';
import { sayState, sayUnpublishable } from '../../views/commission-facts.js';
import { commissionDetailsJson, commissionJson } from '../../views/commissions.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { commissionText } from './commission-text.js';

export function cancel({ session }: Invocation, name: string): Output {
  const { commission, was } = commissions.cancel(session, name);
  const already = was === 'cancelled' ? 'already ' : '';
  const workerNote = was === 'running' ? ', and its worker is told to stop' : '';
  const { revising } = commission.carryOver;
  const undoNote =
    revising && !revising.recheck
      ? ` "steward commission revise ${commission.id} --undo" brings back its earlier work.`
      : '';
  return {
    json: commissionJson(session, commission),
    text: `${commission.id} is ${already}cancelled${workerNote}. Its item stays open.${undoNote}`,
  };
}

export function retry({ session }: Invocation, name: string): Output {
  const { commission, runs } = commissions.retry(session, name);
  const warning = sayUnpublishable(commission);
  return {
    json: commissionJson(session, commission),
    text: `${commission.id} is in line. It runs ${runs}.`,
    warnings: warning ? [warning] : [],
  };
}

export function list({ session }: Invocation, options: { state?: CommissionState | 'all' }): Output {
  const listed = commissions.list(session, options.state);
  const rows = listed.map((commission) => {
    const { id, terms, item, title } = commission;
    const step = sayStepPlace(commission);
    return [id, sayState(commission), terms.kind, item, step ? `${title} (${step})` : title];
  });
  return {
    json: listed.map((commission) => commissionJson(session, commission)),
    text: rows.length > 0 ? columns([['ID', 'STATE', 'KIND', 'ITEM', 'TITLE'], ...rows]) : 'No commissions.',
  };
}

export function show({ session }: Invocation, name: string): Output {
  const commission = commissions.show(session, name);
  return {
    json: commissionDetailsJson(session, commission),
    text: paragraphs(
      commissionText(commission, session.workspace, session.config.timezone),
      sayWait(session, commission),
    ),
  };
}

export async function diff({ session }: Invocation, name: string): Promise<Output> {
  const { id, state } = commissions.show(session, name);
  const patch = await commissions.diff(session, id);
  if (!patch)
    return {
      json: { id, branch: null, commit: null, brings: [], diff: null },
      text: '',
      warnings: [`${id} is ${state}, and has no change on a branch.`],
    };
  const { branch, commit, brings, text } = patch;
  const warnings = brings.map((other) => `This includes the work of ${other}, which lands with it.`);
  return { json: { id, branch, commit, brings, diff: `${text}\n` }, text, verbatim: true, warnings };
}
