import { randomUUID } from 'node:crypto';
import type { Redactor } from '../../core/secrets/redactor.js';
import type { Model } from '../model.js';
import { addToTape, sayNotWritten, whyNotWritable } from './file.js';
import { type TapedResponse, tapedRequest, tapedResponse } from './format.js';
import { historyAfter, NO_HISTORY, withoutHistory } from './history.js';

/**
 * Adds one conversation's exchanges to a tape. A call that could not be recorded is not made, so that a tape never has
 * a gap that nobody was told of.
 */
export function recording(model: Model, root: string, name: string, redactor: Redactor, window?: number): Model {
  const conversation = randomUUID().slice(0, 13);
  let history = NO_HISTORY;
  let writeFault: string | null = null;
  return async (request, signal) => {
    const message = writeFault ?? whyNotWritable(root, name);
    if (message) return { kind: 'fault', fault: { class: 'unusable', message, retryAfterMs: null }, begun: false };
    const sent = tapedRequest(request, redactor);
    const result = await model(request, signal);
    const wasStopped = result.kind === 'fault' && signal.aborted;
    const response: TapedResponse = wasStopped ? { kind: 'stopped' } : tapedResponse(result, redactor);
    try {
      addToTape(root, name, { tape: 1, conversation, window, request: withoutHistory(history, sent), response });
    } catch (error) {
      // This reply has been paid for, so it is the next call that fails.
      writeFault = sayNotWritten(name, error);
    }
    history = historyAfter(sent, response);
    return result;
  };
}
