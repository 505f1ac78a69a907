import OpenAI from 'openai';
import { CLIENT_OPTIONS, withoutEnvVariable } from '../core/sdk.js';
import type { Connection } from './model.js';

/** The client for both of OpenAI's APIs. */
export function clientFor({ baseUrl, key }: Connection): OpenAI {
  const options = {
    baseURL: baseUrl ?? 'https://api.openai.com/v1',
    apiKey: key,
    adminAPIKey: null,
    organization: null,
    project: null,
  };
  return withoutEnvVariable('OPENAI_CUSTOM_HEADERS', () => new OpenAI({ ...CLIENT_OPTIONS, ...options }));
}
