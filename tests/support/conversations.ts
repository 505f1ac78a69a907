import { expect } from 'vitest';

/** A request's turns in order, as `[role, id]`, whichever API it is for. */
function shapeOf({ messages, input }) {
  if (input)
    return input.map(({ type, role, call_id }) => [
      role ?? (type === 'function_call' ? 'call' : type === 'reasoning' ? 'assistant' : 'result'),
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

/** It begins with the user, and every call is answered, in order, before anything else is said. */
export function expectValid(body) {
  const [shape, open] = [shapeOf(body), []];
  expect(shape[0][0]).toBe('user');
  for (const [role, id] of shape) {
    if (role === 'call') open.push(id);
    else if (role === 'result') expect(id).toBe(open.shift());
    else expect(open).toEqual([]);
  }
  expect(open).toEqual([]);
}

export const turnsOf = ({ body }) => body.messages ?? body.input;
export const lastSaid = (request) => JSON.stringify(turnsOf(request).at(-1));
export const headOf = (request) => turnsOf(request).find(({ role }) => role === 'user').content;
/** As a provider with a poor tokenizer would count it. */
export const tokensIn = ({ text }) => Math.ceil(Buffer.byteLength(text) / 3);
