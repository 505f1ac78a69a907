import { messageOf } from '../../core/errors.js';
import type { CallFault } from '../../core/records/seat.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import type { Model, ModelFailure, ModelReply, Part } from '../model.js';
import { chooseConversation } from './choose.js';
import { firstDifference } from './compare.js';
import { markPlayed, type NumberedExchange, readTape } from './file.js';
import { partFrom, type TapedRequest, type TapedResponse, tapedRequest } from './format.js';
import { historyAfter, NO_HISTORY, withHistory } from './history.js';
import { type Renames, withRenames } from './variation.js';

/**
 * Answers one conversation from a tape. With `isRefresh`, a request that differs still gets its reply. Otherwise it is
 * `rejected`, which is never retried and gives the work no verdict.
 */
export function replaying(root: string, name: string, isRefresh: boolean, redactor: Redactor): Model {
  const renames: Renames = new Map();
  let exchanges: NumberedExchange[] | null = null;
  let played = 0;
  let history = NO_HISTORY;

  const answer = (sent: TapedRequest): ModelReply | ModelFailure => {
    if (exchanges === null) {
      const tape = readTape(root, name);
      if ('fault' in tape) return failure('unusable', tape.fault);
      exchanges = chooseConversation(tape.conversations, sent, isRefresh, (id) => markPlayed(root, name, id));
      if (exchanges === null)
        return failure('rejected', `its tape ${name} has no conversation left that is like this one`);
    }
    const exchange = exchanges[played];
    if (!exchange) {
      const last = exchanges.at(-1)?.number;
      return failure(
        'rejected',
        `its tape ${name} has no reply to turn ${sent.turns.length}: that conversation ends at exchange ${last}`,
      );
    }
    const place = `exchange ${exchange.number} (line ${exchange.line})`;
    const recorded = withHistory(history, exchange.request);
    const difference = firstDifference(recorded, sent, renames);
    if (difference && !isRefresh)
      return failure('rejected', `its tape ${name} differs from the request at ${place}, ${difference}`);
    played += 1;
    history = historyAfter(recorded, exchange.response);
    return (
      resultOf(exchange.response, renames) ??
      failure(
        'rejected',
        `its tape ${name} has no reply at ${place}: Steward stopped that call, at a time limit or when told to`,
      )
    );
  };

  return async (request) => {
    try {
      return { ...answer(tapedRequest(request, redactor)), replayed: true };
    } catch (error) {
      return { ...failure('unusable', `its tape ${name} cannot be played: ${messageOf(error)}`), replayed: true };
    }
  };
}

function failure(kind: CallFault['class'], message: string): ModelFailure {
  return { kind: 'fault', fault: { class: kind, message, retryAfterMs: null }, begun: false };
}

function resultOf(response: TapedResponse, renames: Renames): ModelReply | ModelFailure | null {
  if (response.kind === 'stopped') return null;
  if (response.kind === 'reply')
    return { ...response, parts: response.parts.map((part) => renamed(partFrom(part), renames)) };
  const { fault, usage, begun } = response;
  // There is no server to wait for.
  const retryAfterMs = fault.class === 'passing' ? 0 : fault.retryAfterMs;
  return { kind: 'fault', fault: { ...fault, retryAfterMs }, begun, ...(usage && { usage }) };
}

/** A reply that names a temporary folder, a commit or an artifact must name this run's. */
function renamed(part: Part, renames: Renames): Part {
  if (part.type === 'text') return { ...part, text: withRenames(part.text, renames) };
  return part.type === 'call' ? { ...part, input: withRenames(part.input, renames) } : part;
}
