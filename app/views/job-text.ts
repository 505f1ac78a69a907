/** What the CLI and the pages say of a job and its runs. */

import { failedRunIn } from '../../core/records/failure.js';
import { nextSlot } from '../../core/records/job.js';
import { type ProcessRun, type Receipt, receiptsOf, succeeded } from '../../core/records/receipt.js';
import { type Slot, WENT_WRONG, wentWrong } from '../../core/records/slot.js';
import { errorLine } from '../../core/text/error-line.js';
import { count, countInWords, formatNumber } from '../../core/text/words.js';
import { localStamp } from '../../core/time/calendar.js';
import { sayDuration } from '../../core/time/duration.js';
import type { SlotDetails } from '../usecases/details.js';
import type { JobDetails } from '../usecases/jobs.js';

export type JobState = Slot['state'] | 'paused' | 'overdue' | 'new';

/** A pass says nothing of the slots that did not run, so it is the state only if few are missing. */
export function jobState(job: JobDetails): JobState {
  const { lastRun, missed, runs } = job;
  if (job.waitsForAnswer) return 'waiting';
  if (job.isRunning) return 'running';
  if (job.paused) return 'paused';
  if (job.overdueSince !== null) return 'overdue';
  if (lastRun && wentWrong(lastRun.state)) return lastRun.state;
  if (job.missingSince !== null || (missed > 0 && 2 * missed >= runs)) return 'missed';
  return lastRun?.state ?? 'new';
}

/** What has not run, as clauses about the job. */
export function sayNotRun({ overdueSince, missed, runs }: JobDetails, now: number): string[] {
  return [
    ...(overdueSince === null ? [] : [`overdue by ${sayDuration(now - overdueSince)}`]),
    ...(missed > 0 ? [`missed ${formatNumber(missed)} of its last ${count(missed + runs, 'slot')}`] : []),
  ];
}

export function sayScores({ scores }: JobDetails): string {
  // Rounded down, so that 100% means all.
  const say = (score: number | null): string =>
    score === null ? 'not measured' : `${Math.floor(100 * score + 1e-9)}%`;
  return Object.entries(scores)
    .map(([aspect, score]) => `${aspect} ${say(score)}`)
    .join(', ');
}

export function sayPauseResult(job: JobDetails, changed: boolean, zone: string): string {
  const due = nextSlot(job);
  const nextDue = due === null ? '' : `, and is next due at ${localStamp(due, zone)}`;
  return `${job.name} is ${changed ? 'now' : 'already'} ${job.paused ? 'paused' : `on its schedule${nextDue}`}.`;
}

/** How a slot ended, in one sentence about `subject`. */
export function saySlot(subject: string, { state, note, attempt }: SlotDetails): string {
  if (wentWrong(state)) return `${subject} ${WENT_WRONG[state]}: ${note}.`;
  if (state === 'waiting' || state === 'running') return `${subject} is ${state}.`;
  if (state !== 'passed') return `${subject} was ${state}${note ? `: ${note}` : ''}.`;
  if (!attempt) return note ? `${subject} passed: ${note}.` : `${subject} passed, as a commission.`;
  const gates = receiptsOf(attempt.outcome?.receipts ?? [], 'gate').length;
  return gates > 0
    ? `${subject} passed, with ${countInWords(gates, 'gate')}.`
    : `${subject} passed. It has no gate, so that only says that it exited 0.`;
}

function receiptsOfSlot({ attempt, commission }: SlotDetails): Receipt[] {
  return (attempt ?? commission?.attempt)?.outcome?.receipts ?? [];
}

/** A run's command, and each gate that did not pass. */
export function processesOf(slot: SlotDetails): { label: string; ran: ProcessRun }[] {
  const receipts = receiptsOfSlot(slot);
  const failedGates = receiptsOf(receipts, 'gate').filter(({ ending }) => !succeeded(ending));
  return [
    ...receiptsOf(receipts, 'command').map((ran) => ({ label: 'The command', ran })),
    ...failedGates.map((ran) => ({ label: `The gate "${ran.run}"`, ran })),
  ];
}

/** The error that a run printed, if it went wrong. */
export function errorOf(slot: SlotDetails): string | null {
  const failed = wentWrong(slot.state) ? failedRunIn(receiptsOfSlot(slot)) : undefined;
  return failed ? errorLine(failed.ran, 300) : null;
}
