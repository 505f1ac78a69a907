/** Each request repeats its whole conversation. A tape holds each part once. */

import { isDeepStrictEqual } from 'node:util';
import type { Exchange, TapedRequest, TapedResponse } from './format.js';

export const NO_HISTORY: TapedRequest = { model: '', system: '', tools: [], turns: [] };

/** What the next request of a conversation is likely to begin with. */
export function historyAfter(request: TapedRequest, response: TapedResponse): TapedRequest {
  if (response.kind !== 'reply') return request;
  return { ...request, turns: [...request.turns, { role: 'model', parts: response.parts }] };
}

export function withoutHistory(
  history: TapedRequest,
  { model, system, tools, turns }: TapedRequest,
): Exchange['request'] {
  const firstNew = turns.findIndex((turn, n) => !isDeepStrictEqual(turn, history.turns[n]));
  const earlierTurns = firstNew < 0 ? turns.length : firstNew;
  return {
    ...(model !== history.model && { model }),
    ...(system !== history.system && { system }),
    ...(!isDeepStrictEqual(tools, history.tools) && { tools }),
    earlierTurns,
    turns: turns.slice(earlierTurns),
  };
}

export function withHistory(history: TapedRequest, request: Exchange['request']): TapedRequest {
  const { model = history.model, system = history.system, tools = history.tools, earlierTurns, turns } = request;
  return { model, system, tools, turns: [...history.turns.slice(0, earlierTurns), ...turns] };
}
