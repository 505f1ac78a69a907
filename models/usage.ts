import { z } from 'zod';
import type { Usage } from '../core/records/spend.js';
import { tokenCount } from './model.js';

/** Anthropic's token counts. `input_tokens` does not include cached input. */
export const MessagesCounts = z.object({
  input_tokens: tokenCount.nullish(),
  output_tokens: tokenCount.nullish(),
  cache_read_input_tokens: tokenCount.nullish(),
  cache_creation_input_tokens: tokenCount.nullish(),
});
type MessagesCounts = z.infer<typeof MessagesCounts>;

/** The final counts are running totals, so they replace the initial counts. */
export function messagesUsage(initial: MessagesCounts, final: MessagesCounts): Usage | null {
  const latest = (key: keyof MessagesCounts): number => final[key] ?? initial[key] ?? 0;
  const usage = {
    input: latest('input_tokens'),
    output: latest('output_tokens'),
    cacheRead: latest('cache_read_input_tokens'),
    cacheWrite: latest('cache_creation_input_tokens'),
  };
  return usage.input + usage.cacheRead + usage.cacheWrite > 0 && final.output_tokens != null ? usage : null;
}

export const InputDetails = z
  .object({ cached_tokens: tokenCount.nullish(), cache_write_tokens: tokenCount.nullish() })
  .nullish();

/**
 * OpenAI includes cached input in the input count. A server that does not count tokens reports 0, which no real call
 * uses.
 */
export function openaiUsage(input = 0, output = 0, details: z.infer<typeof InputDetails> = null): Usage | null {
  const cacheRead = Math.min(details?.cached_tokens ?? 0, input);
  const cacheWrite = Math.min(details?.cache_write_tokens ?? 0, input - cacheRead);
  return input > 0 ? { input: input - cacheRead - cacheWrite, output, cacheRead, cacheWrite } : null;
}
