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

interface Flags {
  item: string;
  report: string;
  transcript: string;
  model: string;
  branch?: string;
  check?: string[];
  require?: string[];
  proof?: Proof;
  outcome?: WorkOutcome;
  notDone?: string;
  followUp?: string[];
}

const EXITS: Partial<Record<CommissionState, number>> = {
  passed: EXIT.done,
  merged: EXIT.done,
  failed: EXIT.failed,
  cancelled: EXIT.refused,
};

export async function runSubmit(invocation: Invocation, flags: Flags): Promise<Output> {
  const { session, progress, signal } = invocation;
  const given = {
    item: submittedItemId(session, flags.item),
    model: flags.model,
    branch: flags.branch,
    checks: flags.check,
    requires: flags.require,
    proof: flags.proof,
    outcome: flags.outcome,
    notDone: flags.notDone,
    followUps: flags.followUp,
    report: readProse(invocation.path(flags.report), flags.report),
    transcript: invocation.path(flags.transcript),
  };
  const commission = await submitWork(session, given, progress, signal);
  // Its deliverable becomes a report, and one that carried it under a false name is corrected.
  const warnings = await publishWaiting(session, progress, signal);
  return {
    json: commissionJson(session.workspace, commission),
    text: commissionText(commission, session.workspace, session.config.timezone),
    warnings,
    exit: EXITS[commission.state] ?? EXIT.unfinished,
  };
}
