import { MINUTE } from './time/duration.js';

/** Every retry must be metered, so the SDKs make none. A redirect would carry the key to another host. */
export const CLIENT_OPTIONS = {
  maxRetries: 0,
  timeout: 10 * MINUTE,
  logLevel: 'off',
  fetchOptions: { redirect: 'manual' },
} as const;

/** Each SDK adds the headers in one variable to every request, whoever it is for, and has no option against that. */
export function withoutVariable<Client>(name: string, make: () => Client): Client {
  const value = process.env[name];
  delete process.env[name];
  try {
    return make();
  } finally {
    if (value !== undefined) process.env[name] = value;
  }
}
