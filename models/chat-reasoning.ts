/**
 * Servers that speak Chat Completions each put a model's reasoning in a field of their own, and refuse the next call
 * unless it comes back: `reasoning_content` at DeepSeek, `reasoning_details` at OpenRouter, `extra_content` at Gemini.
 */

import { z } from 'zod';
import type { Part } from './model.js';

const Detail = z.looseObject({
  type: z.string().optional(),
  index: z.number().nullish(),
  text: z.string().nullish(),
  summary: z.string().nullish(),
});
type Detail = z.infer<typeof Detail>;

export const REASONING_FIELDS = {
  reasoning_content: z.string().nullish().catch(null),
  reasoning_details: z.array(Detail).nullish().catch(null),
  extra_content: z.unknown().optional(),
};
type ReasoningFields = Partial<z.infer<z.ZodObject<typeof REASONING_FIELDS>>>;

/** Puts the streamed pieces together again. */
export class ReasoningCollector {
  private readonly fields: ReasoningFields = {};

  add({ reasoning_content: content, reasoning_details: details, extra_content: extra }: ReasoningFields): void {
    const { fields } = this;
    if (typeof content === 'string') fields.reasoning_content = (fields.reasoning_content ?? '') + content;
    if (extra != null) fields.extra_content = extra;
    for (const detail of details ?? []) fields.reasoning_details = withPiece(fields.reasoning_details ?? [], detail);
  }

  get parts(): Part[] {
    return Object.keys(this.fields).length > 0 ? [{ type: 'chat_reasoning', fields: this.fields }] : [];
  }
}

/** Leaves out Anthropic's thinking, as OpenRouter relays it. Other providers refuse a tool call without its reasoning. */
export function withoutSignedThinking(part: Extract<Part, { type: 'chat_reasoning' }>): Part {
  const details = REASONING_FIELDS.reasoning_details.parse(part.fields.reasoning_details);
  const kept = details?.filter(({ format }) => !String(format).startsWith('anthropic'));
  return { ...part, fields: { ...part.fields, reasoning_details: kept?.length ? kept : undefined } };
}

/** A text or a summary comes in pieces with one index, and its signature in the last. Encrypted details come whole. */
function withPiece(details: Detail[], piece: Detail): Detail[] {
  const last = details.at(-1);
  const key = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  const continues = last?.type === piece.type && last?.index === piece.index && piece.type !== 'reasoning.encrypted';
  if (!last || !continues) return [...details, piece];
  const given = Object.fromEntries(Object.entries(piece).filter(([, value]) => value !== null && value !== ''));
  return [...details.slice(0, -1), { ...last, ...given, [key]: (last[key] ?? '') + (piece[key] ?? '') }];
}
