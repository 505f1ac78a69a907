import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { codeOf, messageOf, StewardError } from '../../core/errors.js';
import type { Session } from '../session.js';
import type { Tokens } from './app.js';
import { webApp } from './app.js';
import { feedPath } from './media.js';
import { tokenIn } from './token.js';

export interface WebServer {
  url: string;
  token: string;
  feedUrl: string;
  close(): Promise<void>;
}

export const LOOPBACK = '127.0.0.1';

export async function startServer(session: Session, port: number, host: string): Promise<WebServer> {
  // Each request reads its token afresh, so that deleting the file shuts a lost phone out at once.
  const tokens: Tokens = {
    get token() {
      return tokenIn(session.workspace.token);
    },
    get feedToken() {
      return tokenIn(session.workspace.feedToken);
    },
  };
  const { token, feedToken } = tokens;
  const closing = new AbortController();
  const server = createServer(getRequestListener(webApp(session, tokens, closing.signal).fetch));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const cause =
      codeOf(error) === 'EADDRINUSE' ? 'it is in use. Choose another with --port, or 0 for any' : messageOf(error);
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
    },
  };
}

/** On the configured port, or on any if that one is taken. */
export function startServerSomewhere(session: Session, host: string): Promise<WebServer> {
  return startServer(session, session.config.web.port, host).catch(() => startServer(session, 0, host));
}

export function urlOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Of a host as it is configured, or as a URL has it. */
export function isLoopback(host: string): boolean {
  return /^(127\.[\d.]+|(.+\.)?localhost|::1|\[::1\])$/i.test(host);
}
