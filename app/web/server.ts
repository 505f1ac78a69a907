import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { codeOf, messageOf, StewardError } from '../../core/errors.js';
import type { WebServer } from '../servers.js';
import type { Session } from '../session.js';
import { prepareToServe } from '../usecases/up.js';
import { feedPath, readOrCreateToken, urlOf } from '../web-address.js';
import { webApp } from './app.js';
import { BackgroundTasks } from './background-tasks.js';
import type { Tokens } from './guards.js';

/** `signal` aborts when the server closes. */
type MakeApp = (tokens: Tokens, signal: AbortSignal, background: BackgroundTasks) => Hono;

/** Without `port`, it uses the configured port, or any free port if that is taken. */
export function startServer(
  session: Session,
  host: string,
  port?: number,
  makeApp: MakeApp = (...parts) => webApp(session, ...parts),
): Promise<WebServer> {
  prepareToServe(session);
  if (port !== undefined) return listen(session, host, port, makeApp);
  return listen(session, host, session.config.web.port, makeApp).catch(() => listen(session, host, 0, makeApp));
}

async function listen(session: Session, host: string, port: number, makeApp: MakeApp): Promise<WebServer> {
  // Each request reads the token file again, so that deleting the file locks out a lost phone at once.
  const tokens: Tokens = {
    get token() {
      return readOrCreateToken(session.workspace.token);
    },
    get feedToken() {
      return readOrCreateToken(session.workspace.feedToken);
    },
  };
  const { token, feedToken } = tokens;
  const closing = new AbortController();
  const background = new BackgroundTasks();
  const server = createServer(getRequestListener(makeApp(tokens, closing.signal, background).fetch));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const cause =
      codeOf(error) === 'EADDRINUSE'
        ? 'it is in use, perhaps by another Steward. Stop that, or choose another with --port (0 for any)'
        : messageOf(error);
    throw new StewardError('usage', `Cannot listen on port ${port} of ${host}: ${cause}.`);
  }
  const address = server.address();
  const url = urlOf(host, (typeof address === 'object' && address?.port) || port);
  return {
    url,
    token,
    feedUrl: (session.config.web.publicUrl?.replace(/\/$/, '') ?? url) + feedPath(feedToken),
    async close() {
      closing.abort();
      server.close().closeAllConnections();
      await once(server, 'close');
      await background.settled();
    },
  };
}
