import { z } from 'zod';
import type { Redactor } from '../../../core/secrets/redactor.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { DAY, SECOND } from '../../../core/time/duration.js';
import { ForgeError } from '../forge.js';
import type { Reply, Transport } from './api.js';

const Complaint = z.object({
  message: z.string(),
  errors: z.array(z.object({ message: z.string().optional(), field: z.string().optional() })).catch([]),
});

export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The error for a reply that is not a success. */
export function faultOf(
  { status, headers, text }: Reply,
  { host, loginFix }: Pick<Transport, 'host' | 'loginFix'>,
  redactor: Redactor,
  now: number,
): ForgeError {
  const complaint = Complaint.safeParse(jsonOf(text)).data;
  const details = complaint?.errors.flatMap(({ message, field }) => message ?? (field ? `${field} is not valid` : []));
  const words = clip(oneLine(redactor.redact([complaint?.message, ...(details ?? [])].join(': '))), 300);
  const said = words ? `${status}: ${words}` : `status ${status}`;
  const isSpent = headers.get('x-ratelimit-remaining') === '0';

  if (status === 429 || (status === 403 && (isSpent || headers.has('retry-after') || /rate limit/i.test(words))))
    return rateLimit(host, headers, now);
  if (status === 401) return new ForgeError('login', `${host} did not accept the login (${said}). ${loginFix}.`);
  if (status === 403 && /scope|not accessible by|SAML/i.test(words))
    return new ForgeError('login', `The login for ${host} lacks a permission (${said}). ${loginFix}.`);
  if (status === 404 || status === 410)
    return new ForgeError(
      'not-found',
      `${host} found no such thing (${said}). Check the remote’s address, and that the login can see the repository.`,
    );
  if (status >= 500 || status === 408)
    return new ForgeError('unreachable', `${host} is not working (${said}). Try again later.`);
  if (status < 400)
    return new ForgeError(
      'refused',
      `${host} redirects elsewhere (${said}), and the token is not sent there. Correct "forge.url" in steward.yaml.`,
    );
  return new ForgeError('refused', `${host} refused (${said}).`);
}

export function rateLimit(host: string, headers: Headers, now: number): ForgeError {
  const wait = waitOf(headers, now);
  const retryAt = wait >= 0 ? now + Math.min(wait, DAY) : null;
  return new ForgeError('rate-limit', `The rate limit of ${host} is reached. Try again later.`, retryAt);
}

/** NaN if the forge does not say. A time is measured by the forge's own clock, since this machine's may differ. */
function waitOf(headers: Headers, now: number): number {
  const forgeNow = Date.parse(headers.get('date') ?? '') || now;
  const retryAfter = headers.get('retry-after');
  if (retryAfter) return /^\d+$/.test(retryAfter) ? Number(retryAfter) * SECOND : Date.parse(retryAfter) - forgeNow;
  const reset = headers.get('x-ratelimit-remaining') === '0' ? headers.get('x-ratelimit-reset') : null;
  return reset ? Number(reset) * SECOND - forgeNow : Number.NaN;
}
