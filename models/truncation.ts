/**
 * Some servers do not refuse a request that is too long. They drop its oldest turns, the brief first, and answer as
 * usual. The only sign is the number of tokens that they say they read.
 */

import { BYTES_PER_TOKEN, contextLimitsOf, MIN_WINDOW } from '../core/records/context-limits.js';
import type { Endpoint } from '../core/records/seat.js';
import type { Usage } from '../core/records/spend.js';
import { formatNumber } from '../core/text/words.js';
import type { Model, ModelRequest, Turn } from './model.js';

/** The last request that was read whole. */
interface Measured {
  turns: readonly Turn[];
  input: number;
  /** The tokens of each reply so far. The last is the reply to that request. */
  outputs: number[];
}

/**
 * Wraps the model of one conversation, so that no reply to a truncated request is acted on. The caller sees a full
 * context, or a fault if the request would have fitted the smallest window that work can use.
 */
export function detectingTruncation({ api, truncatesAt }: Endpoint, model: Model): Model {
  // The makers of the other two APIs refuse such a request.
  if (api !== 'chat' && truncatesAt === undefined) return model;
  let last: Measured | null = null;
  return async (request, signal) => {
    const reply = await model(request, signal);
    if (reply.kind === 'fault' || !reply.usage) return reply;
    const { usage } = reply;
    const input = inputOf(usage);
    const before = last && continues(request.turns, last.turns) ? last : null;
    if (!isTooFew(input, request, before) && !mayHaveOverflowed(input, request, before, truncatesAt)) {
      last = { turns: request.turns, input, outputs: [...(before?.outputs ?? []), usage.output] };
      return reply;
    }
    if (bytesOf(request) / BYTES_PER_TOKEN > contextLimitsOf(MIN_WINDOW).input || truncatesAt !== undefined)
      return { ...reply, parts: [], stop: 'context' };
    const message = `its server read only ${formatNumber(input)} tokens of a longer request, and work needs a context window of ${formatNumber(MIN_WINDOW)}. Raise it on the server: for Ollama, with OLLAMA_CONTEXT_LENGTH`;
    return { kind: 'fault', fault: { class: 'unusable', message, retryAfterMs: null }, begun: true, usage };
  };
}

function inputOf({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

function continues(turns: readonly Turn[], earlier: readonly Turn[]): boolean {
  return JSON.stringify(turns.slice(0, earlier.length)) === JSON.stringify(earlier);
}

function isTooFew(input: number, { system, rules = '', tools, turns }: ModelRequest, before: Measured | null): boolean {
  const fixed = fewestTokens([system, rules, ...tools.map(({ description }) => description)]);
  // The system prompt is never dropped. A server that counts less than that is not counting the whole request.
  if (input < fixed) return false;
  if (input < fixed + fewestTokens(turns.flatMap(textsOf))) return true;
  if (!before) return false;
  const added = turns.slice(before.turns.length);
  // A server may leave out a reply's reasoning once a newer reply follows it, and all reasoning after a user's turn.
  const mayBeLeftOut = before.outputs.slice(added.some(({ role }) => role === 'user') ? 0 : -2, -1);
  const kept = mayBeLeftOut.reduce((tokens, output) => tokens - output, before.input);
  return input < kept + fewestTokens(added.flatMap(textsOf));
}

/** Dropping one short turn leaves a count that is only a little too low, and close to the window. */
function mayHaveOverflowed(input: number, request: ModelRequest, before: Measured | null, window?: number): boolean {
  if (window === undefined) return false;
  const most = before ? before.input + bytesOf(request.turns.slice(before.turns.length)) : bytesOf(request);
  return most > window && input + request.maxOutput > window;
}

/** What the model itself wrote is left out, because a server may strip reasoning from it. */
function textsOf(turn: Turn): string[] {
  if (turn.role === 'model') return [];
  return turn.role === 'user' ? [turn.text] : turn.results.map(({ text }) => text);
}

/** A word is at least a token, where a count of bytes would overrate blank space. The margin allows for redaction. */
function fewestTokens(texts: readonly string[]): number {
  return 0.8 * (texts.join(' ').match(/\S+/g)?.length ?? 0);
}
