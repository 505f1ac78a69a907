import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { LIMITS, sayBytes } from '../../core/limits.js';
import type { Session } from '../session.js';
import { listProblems } from '../usecases/status.js';
import { feedRoutes, mediaRoutes } from './media.js';
import { Refusal, refuse } from './refusal.js';
import { requireToken } from './token.js';

/** A page loads its own script, pictures and audio, and nothing from another host. */
const CONTENT_POLICY = {
  defaultSrc: ["'none'"],
  styleSrc: ["'unsafe-inline'"],
  scriptSrc: ["'self'"],
  connectSrc: ["'self'"],
  mediaSrc: ["'self'"],
  imgSrc: ["'self'", 'data:'],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

export interface Tokens {
  token: string;
  feedToken: string;
}

/** `signal` aborts when the server closes, and ends whatever an answer has set going. */
export function webApp(session: Session, tokens: Tokens, signal: AbortSignal): Hono {
  const app = new Hono();
  // With no referrer at all, a browser would not say where a form was posted from.
  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      referrerPolicy: 'same-origin',
      contentSecurityPolicy: CONTENT_POLICY,
    }),
  );
  app.use((c, next) => {
    c.header('Cache-Control', 'private, no-cache');
    return next();
  });

  // Open to all, so it says nothing but yes or no.
  app.get('/healthz', (c) => {
    try {
      if (listProblems(session).length === 0) return c.text('ok\n');
    } catch {
      // A store that cannot be read is unhealthy too.
    }
    return c.text('unhealthy\n', 503);
  });
  app.route(
    '/feed',
    feedRoutes(session, () => tokens.feedToken),
  );

  app.use(
    requireToken(
      () => tokens.token,
      () => session.config.web.publicUrl,
    ),
  );
  app.use(
    bodyLimit({
      maxSize: LIMITS.requestBytes,
      onError() {
        throw new Refusal(413, 'too-large', `The request is over the limit of ${sayBytes(LIMITS.requestBytes)}.`);
      },
    }),
  );
  app.get('/metrics', async (c) => {
    const { type, text } = await (await import('./metrics.js')).metrics(session);
    return c.body(text, 200, { 'Content-Type': type });
  });
  app.route('/reports', mediaRoutes(session));

  // The pages are loaded when the first is asked for, so that an `up` that nobody looks at stays small.
  let inner: Promise<Hono> | null = null;
  app.all('*', async (c) => {
    inner ??= import('./routes.js').then(({ routes }) => routes(session, signal));
    const response = await (await inner).fetch(c.req.raw);
    return c.newResponse(response.body, response);
  });

  app.onError((error, c) => refuse(c, error));
  return app;
}
