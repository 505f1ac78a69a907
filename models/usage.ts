import { z } from 'zod';
import type { Usage } from '../core/records/spend.js';
import { tokens } from './model.js';

/** Anthropic's counts. Cached input is apart from `input_tokens`. */
export const MessagesCounts = z.object({
  input_tokens: tokens.nullish(),
  output_tokens: tokens.nullish(),
  cache_read_input_tokens: tokens.nullish(),
  cache_creation_input_tokens: tokens.nullish(),
});
type MessagesCounts = z.infer<typeof MessagesCounts>;

/** The closing counts are running totals, so they replace the opening ones. */
export function messagesUsage(opening: MessagesCounts, closing: MessagesCounts): Usage | null {
  const latest = (key: keyof MessagesCounts): number => closing[key] ?? opening[key] ?? 0;
  const usage = {
    input: latest('input_tokens'),
    output: latest('output_tokens'),
    cacheRead: latest('cache_read_input_tokens'),
    cacheWrite: latest('cache_creation_input_tokens'),
  };
  return usage.input + usage.cacheRead + usage.cacheWrite > 0 && closing.output_tokens != null ? usage : null;
}

export const InputDetails = z
  .object({ cached_tokens: tokens.nullish(), cache_write_tokens: tokens.nullish() })
  .nullish();

/** OpenAI counts cached input within the input. A server that does not count says 0, which no real call uses. */
export function openaiUsage(input = 0, output = 0, details: z.infer<typeof InputDetails> = null): Usage | null {
  const cacheRead = Math.min(details?.cached_tokens ?? 0, input);
  const cacheWrite = Math.min(details?.cache_write_tokens ?? 0, input - cacheRead);
  return input > 0 ? { input: input - cacheRead - cacheWrite, output, cacheRead, cacheWrite } : null;
}
