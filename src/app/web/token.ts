import { randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { DAY, SECOND } from '../../core/duration.js';
import { writeWhole } from '../../core/paths.js';
import { sha256 } from '../../core/text.js';
import type { Workspace } from '../../core/workspace.js';

/** The workspace's token. It lasts, so that a bookmark does. Deleting the file makes a new one. */
export function tokenOf(workspace: Workspace): string {
  const kept = existsSync(workspace.token) ? readFileSync(workspace.token, 'utf8').trim() : '';
  if (kept !== '') return kept;
  const token = randomBytes(24).toString('base64url');
  writeWhole(workspace.token, `${token}\n`);
  return token;
}

/** Admits a bearer token, or the cookie that `?token=` sets. `refusal` is the page for everyone else. */
export function requireToken(token: string, refusal: string): MiddlewareHandler {
  const digest = sha256(token);
  const isToken = (given: string | undefined): boolean =>
    given !== undefined && timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(digest));
  // Cookies ignore ports, so two workspaces on one machine need different names.
  const cookie = `steward-${digest.slice(0, 8)}`;

  return async (c, next) => {
    if (isToken(c.req.query('token'))) {
      setCookie(c, cookie, token, { httpOnly: true, sameSite: 'Lax', path: '/', maxAge: (90 * DAY) / SECOND });
      // The redirect takes the token out of the address bar. One leading slash keeps it on this host.
      return c.redirect(new URL(c.req.url).pathname.replace(/^\/+/, '/'));
    }
    const bearer = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1];
    if (isToken(bearer) || isToken(getCookie(c, cookie))) return next();
    return c.html(refusal, 401, { 'WWW-Authenticate': 'Bearer' });
  };
}
