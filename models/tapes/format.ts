/** A tape is a stream of YAML documents, one for each call, so that several processes can add to it at once. */

import { z } from 'zod';
import { MIN_WINDOW } from '../../core/records/context-limits.js';
import { CallFault } from '../../core/records/seat.js';
import { Usage } from '../../core/records/spend.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import { type ModelFailure, type ModelReply, type ModelRequest, type Part, tryParseJson } from '../model.js';

const Fields = z.record(z.string(), z.unknown());

const TapedPart = z.union([
  z.strictObject({ text: z.string() }),
  /** `input` is a string only if the model did not write a JSON object. */
  z.strictObject({ call: z.string(), id: z.string(), input: z.union([Fields, z.string()]) }),
]);
export type TapedPart = z.infer<typeof TapedPart>;

const TapedTurn = z.discriminatedUnion('role', [
  z.strictObject({ role: z.literal('user'), text: z.string() }),
  z.strictObject({ role: z.literal('model'), parts: z.array(TapedPart) }),
  z.strictObject({
    role: z.literal('tools'),
    results: z.array(z.strictObject({ id: z.string(), text: z.string(), isError: z.boolean() })),
  }),
]);
export type TapedTurn = z.infer<typeof TapedTurn>;

const TapedRequest = z.strictObject({
  model: z.string(),
  system: z.string(),
  /** Each tool is one line of JSON. */
  tools: z.array(z.string()),
  turns: z.array(TapedTurn),
});
export type TapedRequest = z.infer<typeof TapedRequest>;

const TapedResponse = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('reply'),
    served: z.array(z.string().max(200)),
    parts: z.array(TapedPart),
    usage: Usage.nullable(),
    stop: z.enum(['end', 'pause', 'length', 'refusal', 'context']),
  }),
  z.strictObject({ kind: z.literal('fault'), fault: CallFault, usage: Usage.optional(), begun: z.boolean() }),
  /** Steward ended the call itself, at a time limit or when it was told to stop. */
  z.strictObject({ kind: z.literal('stopped') }),
]);
export type TapedResponse = z.infer<typeof TapedResponse>;

export const Exchange = z.strictObject({
  tape: z.literal(1, { error: 'must be 1. This is no tape, or a newer Steward made it' }),
  conversation: z.string().min(1).max(100),
  /** The context window that a local server gave. It decides where results are cut, so a replay keeps to it too. */
  window: z.int().min(MIN_WINDOW).optional(),
  /** Only what is new in its conversation. Its `turns` follow that many `earlierTurns`. */
  request: TapedRequest.partial().extend({ earlierTurns: z.int().min(0), turns: z.array(TapedTurn) }),
  response: TapedResponse,
});
export type Exchange = z.infer<typeof Exchange>;

/** Reasoning is left out. A replay does not need it, and what is encrypted can be neither read nor redacted. */
function tapedParts(parts: readonly Part[], redactor: Redactor): TapedPart[] {
  const taped = parts.flatMap((part): TapedPart[] => {
    if (part.type === 'text') return [{ text: part.text }];
    if (part.type !== 'call') return [];
    const fields = Fields.safeParse(withRedactedNames(tryParseJson(part.input), redactor)).data;
    return [{ call: part.name, id: part.id, input: fields ?? part.input }];
  });
  return redactor.redactAll(taped);
}

/** A model writes the names of its arguments too, and `redactAll` looks only at values. */
function withRedactedNames(data: unknown, redactor: Redactor): unknown {
  if (Array.isArray(data)) return data.map((entry) => withRedactedNames(entry, redactor));
  if (typeof data !== 'object' || data === null) return data;
  return Object.fromEntries(
    Object.entries(data).map(([name, value]) => [redactor.redact(name), withRedactedNames(value, redactor)]),
  );
}

export function partFrom(part: TapedPart): Part {
  if ('text' in part) return { type: 'text', text: part.text };
  const { call: name, id, input } = part;
  return { type: 'call', id, name, input: typeof input === 'string' ? input : JSON.stringify(input) };
}

/** `maxOutput` is left out, since it depends on what else the seat has spent. */
export function tapedRequest({ model, system, rules, tools, turns }: ModelRequest, redactor: Redactor): TapedRequest {
  const tapedTurns = turns.map((turn): TapedTurn => {
    if (turn.role === 'model') return { role: 'model', parts: tapedParts(turn.parts, redactor) };
    if (turn.role === 'user') return { role: 'user', text: redactor.redact(turn.text) };
    const results = turn.results.map(({ id, text, isError }) => ({ id, text, isError }));
    return { role: 'tools', results: redactor.redactAll(results) };
  });
  return {
    model,
    system: redactor.redact(rules ? `${system}\n\n${rules}` : system),
    tools: tools.map((tool) => JSON.stringify(tool)),
    turns: tapedTurns,
  };
}

export function tapedResponse(result: ModelReply | ModelFailure, redactor: Redactor): TapedResponse {
  if (result.kind === 'fault') {
    const { fault, usage, begun } = result;
    return { kind: 'fault', fault: { ...fault, message: redactor.redact(fault.message) }, usage, begun };
  }
  const { served, parts, usage, stop } = result;
  return { kind: 'reply', served: redactor.redactAll(served), parts: tapedParts(parts, redactor), usage, stop };
}
