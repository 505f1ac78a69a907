import { httpFetch, SILENCE_TIMEOUT } from './http.js';

/**
 * The SDKs must not retry, because every retry must be metered. They must not follow redirects, which would send the
 * key to another host.
 */
export const CLIENT_OPTIONS = {
  maxRetries: 0,
  timeout: SILENCE_TIMEOUT,
  fetch: httpFetch,
  logLevel: 'off',
  fetchOptions: { redirect: 'manual' },
} as const;

/**
 * Creates a client while an environment variable is unset. Each SDK reads custom headers from a variable and sends them
 * to every server, and has no option to turn that off.
 */
export function withoutEnvVariable<Client>(name: string, make: () => Client): Client {
  const value = process.env[name];
  delete process.env[name];
  try {
    return make();
  } finally {
    if (value !== undefined) process.env[name] = value;
  }
}
