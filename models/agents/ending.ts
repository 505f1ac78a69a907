import type { ProcessResult } from '../../core/process/run.js';
import { type LoopEnding, sayEnding } from '../../core/records/receipt.js';
import type { CallFault, Figure } from '../../core/records/seat.js';
import { sayPercent } from '../../core/records/seat.js';
import { clip, oneLine } from '../../core/text/text.js';
import { HOUR } from '../../core/time/duration.js';
import { faultFrom } from '../faults.js';
import type { AgentEnd, TranscriptSummary } from './summary.js';

/** Why the provider account must not be used any more, according to its usage figures. Null if it may be used. */
export function limitReached(figures: readonly Figure[], model: string, stopAt: number, now: number): CallFault | null {
  if (figures.some(({ overage }) => overage))
    return { class: 'exhausted', message: 'it has begun to bill for use beyond the plan', retryAfterMs: null };
  const fullWindow = figures.find(
    ({ family, percent, resetsAt }) =>
      percent >= stopAt && resetsAt > now && model.toLowerCase().includes(family ?? ''),
  );
  if (!fullWindow) return null;
  const message = `it puts the account at ${sayPercent(fullWindow.percent)}, where the seat stops at ${sayPercent(stopAt)}`;
  return { class: 'exhausted', message, retryAfterMs: fullWindow.resetsAt - now };
}

/** The usage figures in these summaries. A full window with no future reset time is assumed to reset in an hour. */
export function figuresOf(summaries: readonly TranscriptSummary[], now: number): Figure[] {
  return summaries
    .flatMap(({ figures }) => [...figures.values()])
    .map((figure) => (figure.percent >= 100 && figure.resetsAt <= now ? { ...figure, resetsAt: now + HOUR } : figure));
}

function endingFor(fault: CallFault): LoopEnding {
  return fault.class === 'too-long' ? { kind: 'limit', of: 'context' } : { kind: 'fault', fault };
}

/**
 * How an agent's turn ended, according to its records. The exit status is not trusted: an agent exits 0 when every
 * write was denied, and reports a refused call as a success. `witnessFault` is why the witness's last call failed,
 * which is more exact than the agent's description.
 */
export function endingOf(
  { end, replied }: TranscriptSummary,
  { ending, stderr }: ProcessResult,
  witnessFault: CallFault | null,
  figures: readonly Figure[],
  now: number,
): LoopEnding {
  if (end?.kind === 'limit' || end?.kind === 'declined') return end;
  if (end?.kind === 'answered' && replied) return { kind: 'finished' };
  if (!end && ending.kind === 'timed-out') return { kind: 'limit', of: 'time' };
  if (witnessFault) return endingFor(witnessFault);
  if (end?.kind === 'fault') return endingFor(faultOf(end, figures, now));
  const stderrTail = clip(oneLine(stderr.slice(-300)), 300);
  const message = `its agent ${sayEnding(ending)}, and gave no ${end ? 'reply from a model' : 'result'}${stderrTail && ` (${stderrTail})`}`;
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
