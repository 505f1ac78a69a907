import { posix } from 'node:path';
import type { JobConfig } from '../../core/config/jobs.js';
import type { Config } from '../../core/config/schema.js';
import { StewardError } from '../../core/errors.js';
import { ACCEPTED_STATES, PENDING_STATES } from '../../core/records/commission.js';
import type { Slot } from '../../core/records/slot.js';
import { localStamp } from '../../core/time/calendar.js';
import { beginsLate } from '../../jobs/schedule/plan.js';
import { attemptsOf } from '../../store/attempts.js';
import { commissionFor } from '../../store/commissions.js';
import { endSlot, markSlotRunning, runningSlots } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { addCommission, resolveChecks, termsFor } from './add-commission.js';
import type { Base } from './base.js';

/**
 * A job with a brief makes a commission for each slot. The commission is urgent, because the schedule sets its time.
 */
export function commissionSlot(
  store: Store,
  config: Pick<Config, 'checks' | 'timezone'>,
  slot: Slot,
  job: JobConfig & { brief: string },
  base: Base,
): void {
  const defaults = termsFor(job.brief, base);
  const title = `${slot.job}, ${localStamp(slot.at, config.timezone)}`;
  try {
    addCommission(
      store,
      { title, urgent: true, origin: 'job', dedupeKey: slot.id },
      {
        ...defaults,
        kind: job.kind ?? defaults.kind,
        seat: job.seat ?? null,
        model: job.model ?? null,
        cap: job.cap ?? defaults.cap,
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

/** The slot of a job with a brief ends when its commission ends, and with the same result. */
export function endCommissionedSlots(store: Store): void {
  for (const slot of runningSlots(store)) {
    const commission = commissionFor(store, slot.id);
    if (!commission || PENDING_STATES.includes(commission.state)) continue;
    const { id, state } = commission;
    const reasons = attemptsOf(store, id)
      .at(-1)
      ?.verdict?.reasons.map(({ message }) => message);
    if (ACCEPTED_STATES.includes(state)) endSlot(store, slot.id, 'passed', null);
    else if (state === 'failed' || state === 'unverified')
      endSlot(store, slot.id, state, `${reasons?.join('; ')} (${id})`);
    else endSlot(store, slot.id, 'unverified', `${id} was cancelled; "steward log" says why`);
  }
}
