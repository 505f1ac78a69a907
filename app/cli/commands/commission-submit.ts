import { EXIT } from '../../../core/errors.js';
import type { WorkOutcome } from '../../../core/records/account.js';
import type { CommissionState, Proof } from '../../../core/records/commission.js';
import { readProse } from '../../../core/text/text.js';
import { publishIfDue } from '../../../orchestrator/night/publishing-due.js';
import { runErrand } from '../../../orchestrator/runtime/holder-request.js';
import { resolveItem } from '../../../registry/items.js';
import { attemptsOf } from '../../../store/attempts.js';
import { deliverIfAlone } from '../../deliver.js';
import { submit } from '../../usecases/submit.js';
import { commissionJson } from '../../views/records.js';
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
  const session = invocation.amend();
  const [{ store, workspace }, { progress, signal }] = [session, invocation];
  const given = {
    item: resolveItem(store, flags.item).id,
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
  const commission = await submit(session, given, progress, signal);
  // Its deliverable becomes a report, and one that carried it under a false name is corrected.
  const warnings = await runErrand(session, { kind: 'publish' }, progress, signal, (tenure) =>
    publishIfDue({ ...session, store: tenure.store }, progress, signal),
  );
  await deliverIfAlone(session, signal);
  const attempts = attemptsOf(store, commission.id);
  return {
    json: commissionJson(workspace, commission, attempts),
    text: commissionText(session, commission, attempts),
    warnings,
    exit: EXITS[commission.state] ?? EXIT.unfinished,
  };
}
