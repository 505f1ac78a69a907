import type { Finished } from '../../core/process/run.js';
import { type LoopEnding, sayEnding } from '../../core/records/receipt.js';
import type { CallFault, Figure } from '../../core/records/seat.js';
import { sayPercent } from '../../core/records/seat.js';
import { clip, oneLine } from '../../core/text/text.js';
import { HOUR } from '../../core/time/duration.js';
import { faultFrom } from '../faults.js';
import type { Account, AgentEnd } from './account.js';

/** Why the account may be used no further, if its figures say so. */
export function limitReached(figures: readonly Figure[], model: string, stopAt: number, now: number): CallFault | null {
  if (figures.some(({ overage }) => overage))
    return { class: 'exhausted', message: 'it has begun to bill for use beyond the plan', retryAfterMs: null };
  const full = figures.find(
    ({ family, percent, resetsAt }) =>
      percent >= stopAt && resetsAt > now && model.toLowerCase().includes(family ?? ''),
  );
  if (!full) return null;
  const message = `it puts the account at ${sayPercent(full.percent)}, where the seat stops at ${sayPercent(stopAt)}`;
  return { class: 'exhausted', message, retryAfterMs: full.resetsAt - now };
}

/** A window that is full, and that gives no reset still to come, is left alone for an hour. */
export function figuresOf(accounts: readonly Account[], now: number): Figure[] {
  return accounts
    .flatMap(({ figures }) => [...figures.values()])
    .map((figure) => (figure.percent >= 100 && figure.resetsAt <= now ? { ...figure, resetsAt: now + HOUR } : figure));
}

function endingFor(fault: CallFault): LoopEnding {
  return fault.class === 'too-long' ? { kind: 'limit', of: 'context' } : { kind: 'fault', fault };
}

/**
 * How an agent's turn ended, by what it said and never by its exit status: it exits 0 with every write denied, and calls a
 * refused call a success. `seen` is why the witness's last call failed, which is more exact than the agent's words for it.
 */
export function endingOf(
  { end, replied }: Account,
  { ending, stderr }: Finished,
  seen: CallFault | null,
  figures: readonly Figure[],
  now: number,
): LoopEnding {
  if (end?.kind === 'limit' || end?.kind === 'declined') return end;
  if (end?.kind === 'answered' && replied) return { kind: 'finished' };
  if (!end && ending.kind === 'timed-out') return { kind: 'limit', of: 'time' };
  if (seen) return endingFor(seen);
  if (end?.kind === 'fault') return endingFor(faultOf(end, figures, now));
  const said = clip(oneLine(stderr.slice(-300)), 300);
  const message = `its agent ${sayEnding(ending)}, and gave no ${end ? 'reply from a model' : 'result'}${said && ` (${said})`}`;
  return { kind: 'fault', fault: { class: replied ? 'rejected' : 'unusable', message, retryAfterMs: null } };
}

function faultOf(
  { status, code, words }: Extract<AgentEnd, { kind: 'fault' }>,
  figures: readonly Figure[],
  now: number,
): CallFault {
  const fault = faultFrom({ message: words, status: status ?? undefined, type: code.trim() || 'error' }, now, null);
  const resets = figures.filter(({ percent }) => percent >= 100).map(({ resetsAt }) => resetsAt);
  if (resets.length > 0 && (status === 429 || fault.class === 'exhausted'))
    return { ...fault, class: 'exhausted', retryAfterMs: Math.max(...resets) - now };
  return status === null && /\blog(ged)? ?in\b/i.test(words) ? { ...fault, class: 'unusable' } : fault;
}
