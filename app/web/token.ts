import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { sha256 } from '../../core/text/text.js';
import { DAY, SECOND } from '../../core/time/duration.js';
import { HttpError } from './http-error.js';

export function tokenMatches(candidate: string | undefined, token: string): boolean {
  return candidate !== undefined && timingSafeEqual(Buffer.from(sha256(candidate)), Buffer.from(sha256(token)));
}

/** Accepts a bearer token, or the cookie that `?token=` sets. Cross-site requests are refused. */
export function requireToken(currentToken: () => string, publicUrl: () => string | undefined): MiddlewareHandler {
  return async (c, next) => {
    const token = currentToken();
    // Cookies ignore ports, so two workspaces on one machine need different names.
    const cookieName = `steward-${sha256(token).slice(0, 8)}`;
    const url = new URL(c.req.url);
    const origin = c.req.header('Origin');
    const isReadRequest = c.req.method === 'GET' || c.req.method === 'HEAD';
    if (isReadRequest && tokenMatches(c.req.query('token'), token)) {
      setCookie(c, cookieName, token, { httpOnly: true, sameSite: 'Lax', path: '/', maxAge: (90 * DAY) / SECOND });
      // The redirect takes the token out of the address bar. One leading slash keeps it on this host.
      url.searchParams.delete('token');
      return c.redirect(url.pathname.replace(/^\/+/, '/') + url.search);
    }

    const bearerToken = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1];
    const isBearer = tokenMatches(bearerToken, token);
    if (!isBearer && !tokenMatches(getCookie(c, cookieName), token))
      throw new HttpError(
        401,
        'unauthorized',
        'This is private. Open the address that Steward printed, with its token.',
      );
    // A proxy in front may change the scheme, and the host too.
    const hosts = [url.host, new URL(publicUrl() ?? url).host];
    const isSameOrigin =
      origin === undefined ? isReadRequest || isBearer : URL.canParse(origin) && hosts.includes(new URL(origin).host);
    // An image or a frame on another site is a GET with the cookie and no Origin. Only a followed link has the
    // destination `document`.
    const isEmbedded =
      /-site$/.test(c.req.header('Sec-Fetch-Site') ?? '') && c.req.header('Sec-Fetch-Dest') !== 'document';
    if (!isSameOrigin || isEmbedded)
      throw new HttpError(
        403,
        'forbidden',
        'That did not come from one of Steward’s own pages. Behind a proxy, set web.publicUrl.',
      );
    return next();
  };
}
