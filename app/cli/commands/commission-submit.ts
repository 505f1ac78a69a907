import { EXIT } from '../../../core/errors.js';
import type { WorkOutcome } from '../../../core/records/account.js';
import type { CommissionState, Proof } from '../../../core/records/commission.js';
import { readProse } from '../../../core/text/text.js';
import { publishWaiting } from '../../usecases/publish.js';
import { submittedItemId, submitWork } from '../../usecases/submit.js';
import { commissionJson } from '../../views/commissions.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { commissionText } from './commission-text.js';

interface SubmitOptions {
  item: string;
  report: string;
  transcript: string;
  model: string;
  branch?: string;
  base?: string;
  check?: string[];
  require?: string[];
  proof?: Proof;
  outcome?: WorkOutcome;
  notDone?: string;
  followUp?: string[];
}

export const EXIT_BY_STATE: Partial<Record<CommissionState, number>> = {
  passed: EXIT.done,
  merged: EXIT.done,
  failed: EXIT.failed,
  cancelled: EXIT.refused,
};

export async function runSubmit(invocation: Invocation, options: SubmitOptions): Promise<Output> {
  const { session, progress, signal } = invocation;
  const input = {
    item: submittedItemId(session, options.item),
    model: options.model,
    branch: options.branch,
    base: options.base,
    checks: options.check,
    requires: options.require,
    proof: options.proof,
    outcome: options.outcome,
    notDone: options.notDone,
    followUps: options.followUp,
    report: readProse(invocation.resolvePath(options.report), options.report),
    transcript: invocation.resolvePath(options.transcript),
  };
  const commission = await submitWork(session, input, progress, signal);
  // Publishes the deliverable as a report. An earlier report that gave the same text the wrong model name is corrected.
  const warnings = await publishWaiting(session, progress, signal);
  return {
    json: commissionJson(session, commission),
    text: commissionText(commission, session.workspace, session.config.timezone),
    warnings,
    exit: EXIT_BY_STATE[commission.state] ?? EXIT.unfinished,
  };
}
