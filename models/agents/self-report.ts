/** Works out an agent's usage from its transcripts, for runs in which no witness saw the calls. */

import { AGENT_PREAMBLE } from '../../core/records/seat.js';
import { NO_USAGE, type Usage } from '../../core/records/spend.js';
import type { Allowance } from '../allowance.js';
import { servedModelsOf, type TranscriptSummary, usageOf } from './summary.js';

/** The output tokens charged for a call that was cut off. */
const REPLY_IN_FLIGHT = 4000;

/** `summaries` are of the agent's output stream and then its file on disk. Both describe the same calls. */
export function usedSoFar(summaries: readonly TranscriptSummary[]): Usage {
  const summary = summaries.find((candidate) => usageOf(candidate));
  const usage = (summary && usageOf(summary)) ?? NO_USAGE;
  if (summary?.total) return usage;
  const estimatedOutput = Math.ceil((summary?.replyCharacters ?? 0) / 3);
  return { ...usage, output: Math.max(usage.output, estimatedOutput) };
}

/**
 * Records the receipt for the whole run. `cutOff` means that the agent was stopped, possibly in the middle of a call.
 */
export function chargeSelfReported(
  allowance: Allowance,
  summaries: readonly TranscriptSummary[],
  briefBytes: number,
  cutOff: boolean,
): void {
  const [stream] = summaries;
  const replied = summaries.some((summary) => summary.replied);
  const hasUsage = summaries.some((summary) => usageOf(summary));
  const [named = null, ...unnamed] = stream && (replied || stream.served.size > 0) ? servedModelsOf(stream) : [];
  for (const served of unnamed) allowance.charge({ served, usage: NO_USAGE, basis: 'measured' });
  if (replied && !hasUsage) {
    allowance.charge({
      served: named,
      usage: { ...NO_USAGE, output: Math.max(0, allowance.outputRoom(0)) },
      basis: 'unreported',
    });
    return;
  }
  const used = usedSoFar(summaries);
  const inputInFlight = hasUsage ? 0 : AGENT_PREAMBLE + briefBytes;
  const inFlight = cutOff ? { input: inputInFlight, output: REPLY_IN_FLIGHT } : NO_USAGE;
  const usage = { ...used, input: used.input + inFlight.input, output: used.output + inFlight.output };
  const lacksTotal = replied && !summaries.some(({ total }) => total);
  allowance.charge({ served: named, usage, basis: cutOff || lacksTotal ? 'cut-off' : 'measured' });
}
