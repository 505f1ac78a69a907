import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { sha256 } from '../../core/text/text.js';
import { DAY, SECOND } from '../../core/time/duration.js';
import { Refusal } from './refusal.js';

export function isToken(given: string | undefined, token: string): boolean {
  return given !== undefined && timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(token)));
}

/** Admits a bearer token, or the cookie that `?token=` sets. Whatever comes from another site's page is refused. */
export function requireToken(current: () => string, publicUrl: () => string | undefined): MiddlewareHandler {
  return async (c, next) => {
    const token = current();
    // Cookies ignore ports, so two workspaces on one machine need different names.
    const cookie = `steward-${sha256(token).slice(0, 8)}`;
    const [url, origin] = [new URL(c.req.url), c.req.header('Origin')];
    const isReading = c.req.method === 'GET' || c.req.method === 'HEAD';
    if (isReading && isToken(c.req.query('token'), token)) {
      setCookie(c, cookie, token, { httpOnly: true, sameSite: 'Lax', path: '/', maxAge: (90 * DAY) / SECOND });
      // The redirect takes the token out of the address bar. One leading slash keeps it on this host.
      url.searchParams.delete('token');
      return c.redirect(url.pathname.replace(/^\/+/, '/') + url.search);
    }

    const isBearer = isToken(/^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1], token);
    if (!isBearer && !isToken(getCookie(c, cookie), token))
      throw new Refusal(401, 'unauthorized', 'This is private. Open the address that Steward printed, with its token.');
    // A proxy in front may change the scheme, and the host too.
    const hosts = [url.host, new URL(publicUrl() ?? url).host];
    const isOwn =
      origin === undefined ? isReading || isBearer : URL.canParse(origin) && hosts.includes(new URL(origin).host);
    // A picture or a frame on another page is a GET with the cookie and no Origin. A link that the author follows is a document.
    const isEmbedded =
      /-site$/.test(c.req.header('Sec-Fetch-Site') ?? '') && c.req.header('Sec-Fetch-Dest') !== 'document';
    if (!isOwn || isEmbedded)
      throw new Refusal(
        403,
        'forbidden',
        'That did not come from one of Steward’s own pages. Behind a proxy, set web.publicUrl.',
      );
    return next();
  };
}
