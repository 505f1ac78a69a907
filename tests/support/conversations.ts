import { expect } from 'vitest';

/** A request's turns in order, as `[role, id]`, whichever API it is for. */
function shapeOf({ messages, input }) {
  if (input)
    return input.map(({ type, role, call_id }) => [
      role ?? { function_call: 'call', reasoning: 'assistant' }[type] ?? 'result',
      call_id,
    ]);
  return messages.flatMap(({ role, content, tool_calls, tool_call_id }) => {
    if (role === 'system') return [];
    if (role === 'tool') return [['result', tool_call_id]];
    if (tool_calls) return tool_calls.map(({ id }) => ['call', id]);
    if (typeof content === 'string') return [[role]];
    return content.map(({ type, id, tool_use_id }) => [
      { tool_use: 'call', tool_result: 'result' }[type] ?? role,
      id ?? tool_use_id,
    ]);
  });
}

/**
 * Checks that the conversation starts with the user, and that every tool call gets its result, in order, before the
 * next message.
 */
export function expectValid(body) {
  const shape = shapeOf(body);
  const unanswered = [];
  expect(shape[0][0]).toBe('user');
  for (const [role, id] of shape) {
    if (role === 'call') unanswered.push(id);
    else if (role === 'result') expect(id).toBe(unanswered.shift());
    else expect(unanswered).toEqual([]);
  }
  expect(unanswered).toEqual([]);
}

export const turnsOf = ({ body }) => body.messages ?? body.input;
export const lastTurnText = (request) => JSON.stringify(turnsOf(request).at(-1));
export const firstUserMessage = (request) => turnsOf(request).find(({ role }) => role === 'user').content;
/** The tokens in a request, as a provider with a poor tokenizer would count them. */
export const tokensIn = ({ text }) => Math.ceil(Buffer.byteLength(text) / 3);
