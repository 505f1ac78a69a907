import { posix } from 'node:path';
import type { JobConfig } from '../../core/config/jobs.js';
import type { Config } from '../../core/config/schema.js';
import { StewardError } from '../../core/errors.js';
import {
  ACCEPTED_STATES,
  type Commission,
  type CommissionKind,
  isChore,
  PENDING_STATES,
} from '../../core/records/commission.js';
import type { Slot } from '../../core/records/slot.js';
import { localStamp } from '../../core/time/calendar.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { beginsLate } from '../../jobs/schedule/plan.js';
import { commissionFor } from '../../store/commissions.js';
import { endSlot, markSlotRunning, runningSlots } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { settleChore } from '../chores/settle.js';
import { addCommission, resolveChecks, termsFor } from './add-commission.js';
import type { Base } from './base.js';

export function kindOfJob({ kind, brief = '' }: JobConfig, base: Base): CommissionKind {
  return kind ?? termsFor(brief, base).kind;
}

/** A chore or a job with a brief makes a commission for each slot. It is urgent, because the schedule sets its time. */
export function commissionSlot(
  store: Store,
  config: Pick<Config, 'checks' | 'timezone'>,
  slot: Slot,
  job: JobConfig,
  base: Base,
): void {
  const kind = kindOfJob(job, base);
  const title = `${slot.job}, ${localStamp(slot.at, config.timezone)}`;
  try {
    addCommission(
      store,
      { title, urgent: true, origin: 'job', dedupeKey: slot.id },
      {
        kind,
        ...(kind === 'change' && { mayChangeNothing: true }),
        run: job.run ?? null,
        brief: job.brief ?? null,
        seat: job.seat ?? null,
        model: job.model ?? null,
        cap: job.cap ?? null,
        checks: resolveChecks([...(job.checks ?? []), ...job.gates], config.checks),
        proof: job.proof,
        evidence: (job.evidence ?? []).map((path) => posix.normalize(path)),
        requires: job.requires ?? [],
        effects: job.effects,
        timeoutMs: job.timeout,
      },
    );
    markSlotRunning(store, slot.id, beginsLate(slot, store.clock.now()));
  } catch (error) {
    if (!(error instanceof StewardError)) throw error;
    endSlot(store, slot.id, 'unverified', `its commission could not be made: ${error.message.replace(/\.$/, '')}`);
  }
}

/** A slot that made a commission ends when its commission ends, and with the same result. */
export async function endCommissionedSlots(store: Store, root: string): Promise<void> {
  for (const { id: slot, job } of runningSlots(store)) {
    const commission = commissionFor(store, slot);
    if (!commission || PENDING_STATES.includes(commission.state)) continue;
    const end = (note: string | null): void => endSlotAs(store, slot, commission, note);
    if (isChore(commission)) await settleChore(store, root, { job, commission }, end);
    else end(null);
  }
}

function endSlotAs(store: Store, slot: string, { id, state }: Commission, note: string | null): void {
  const reasons = standingAttemptOf(store, id)?.verdict?.reasons.map(({ message }) => message) ?? [];
  if (ACCEPTED_STATES.includes(state)) endSlot(store, slot, 'passed', note);
  else if (state === 'failed' || state === 'unverified')
    endSlot(store, slot, state, `${reasons.join('; ')}${note ? `; ${note}` : ` (${id})`}`);
  else endSlot(store, slot, 'unverified', `${id} was cancelled; "steward log" says why`);
}
