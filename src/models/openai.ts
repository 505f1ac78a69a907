import OpenAI from 'openai';
import { z } from 'zod';
import type { Usage } from '../core/records/spend.js';
import { CLIENT_OPTIONS, withoutVariable } from '../core/sdk.js';
import { type Connection, tokens } from './model.js';

/** What OpenAI's two APIs share. */

export function clientFor({ baseUrl, key }: Connection): OpenAI {
  const own = {
    baseURL: baseUrl ?? 'https://api.openai.com/v1',
    apiKey: key,
    adminAPIKey: null,
    organization: null,
    project: null,
  };
  return withoutVariable('OPENAI_CUSTOM_HEADERS', () => new OpenAI({ ...CLIENT_OPTIONS, ...own }));
}

export const InputDetails = z
  .object({ cached_tokens: tokens.nullish(), cache_write_tokens: tokens.nullish() })
  .nullish();

/** Here cached input is counted within the input. A server that does not count says 0, which no real call uses. */
export function usageFrom(input = 0, output = 0, details: z.infer<typeof InputDetails> = null): Usage | null {
  const cacheRead = Math.min(details?.cached_tokens ?? 0, input);
  const cacheWrite = Math.min(details?.cache_write_tokens ?? 0, input - cacheRead);
  return input > 0 ? { input: input - cacheRead - cacheWrite, output, cacheRead, cacheWrite } : null;
}
