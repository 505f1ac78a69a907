import OpenAI from 'openai';
import { CLIENT_OPTIONS, withoutVariable } from '../core/sdk.js';
import type { Connection } from './model.js';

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
