import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { LIMITS, sayBytes } from '../../core/limits.js';
import type { Session } from '../session.js';
import { LiveConfig } from '../usecases/live-config.js';
import { listProblems } from '../usecases/status.js';
import { BackgroundTasks } from './background-tasks.js';
import { errorResponse, HttpError } from './http-error.js';
import { feedRoutes, mediaRoutes } from './media.js';
import { requireToken } from './token.js';

/** A page may load scripts, images and audio only from this server. */
const CONTENT_SECURITY_POLICY = {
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

/** `signal` aborts when the server closes, and stops any work that an answer started. */
export function webApp(
  session: Session,
  tokens: Tokens,
  signal: AbortSignal,
  background = new BackgroundTasks(),
): Hono {
  const app = new Hono();
  const config = new LiveConfig(session);
  app.use((_, next) => {
    config.reload();
    return next();
  });
  // With `no-referrer`, a browser would not send the origin of a posted form.
  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      referrerPolicy: 'same-origin',
      contentSecurityPolicy: CONTENT_SECURITY_POLICY,
    }),
  );
  app.use((c, next) => {
    c.header('Cache-Control', 'private, no-cache');
    return next();
  });

  // This needs no token, so it gives no details.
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
        throw new HttpError(413, 'too-large', `The request is over the limit of ${sayBytes(LIMITS.requestBytes)}.`);
      },
    }),
  );
  app.get('/metrics', async (c) => {
    const { metrics } = await import('./metrics.js');
    const { type, text } = await metrics(session);
    return c.body(text, 200, { 'Content-Type': type });
  });
  app.route('/reports', mediaRoutes(session));

  // The pages are loaded on the first request, so that an `up` with no visitors uses little memory.
  let pagesApp: Promise<Hono> | null = null;
  app.all('*', async (c) => {
    pagesApp ??= import('./routes.js').then(({ routes }) => routes(session, signal, background, config));
    const pages = await pagesApp;
    const response = await pages.fetch(c.req.raw);
    return c.newResponse(response.body, response);
  });

  app.onError((error, c) => errorResponse(c, error));
  return app;
}
