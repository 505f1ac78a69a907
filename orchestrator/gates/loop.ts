import type { Terms } from '../../core/records/commission.js';
import type { LoopEnding } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';
import { formatNumber } from '../../core/text/words.js';
import { sayDuration } from '../../core/time/duration.js';

/** Why a model did not finish. Null if it did. */
export function loopReason(ending: LoopEnding, { cap, timeoutMs }: Terms): Reason | null {
  switch (ending.kind) {
    // The provenance gate reports a substitution.
    case 'substituted':
    case 'finished':
      return null;
    case 'undelivered':
      return { code: 'not-run', message: 'its brief did not reach the agent to the end, so it counts as not sent' };
    case 'limit': {
      if (ending.of === 'effort')
        return { code: 'limit-reached', message: 'the model stopped, and said that there is more to do' };
      if (ending.of === 'repeats')
        return { code: 'limit-reached', message: 'the model kept repeating a tool call that failed, and was stopped' };
      const limits = {
        tokens: `its cap of ${formatNumber(cap ?? 0)} tokens`,
        turns: 'the limit on turns',
        time: `its time limit of ${sayDuration(timeoutMs)}`,
        form: 'its agent’s limit on malformed last replies',
        context: 'the end of its context window',
        output: 'the limit on one reply three times',
      };
      return { code: 'limit-reached', message: `the model reached ${limits[ending.of]} before it had finished` };
    }
    case 'declined':
      return { code: 'model-declined', message: 'the model declined the work' };
    case 'refused-twice':
      return { code: 'refused-twice', message: `the model asked again for what it had been refused: ${ending.what}` };
    case 'asked':
    case 'needs':
    case 'fault':
    case 'stopped':
      return { code: 'not-run', message: 'the model did not get to finish' };
  }
}
