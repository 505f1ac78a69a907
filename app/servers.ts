import type { Session, SessionOptions } from './session.js';

export interface WebServer {
  url: string;
  token: string;
  feedUrl: string;
  close(): Promise<void>;
}

/** The other two faces, as the CLI starts them. `main.ts` supplies them, so that no face imports another. */
export interface Servers {
  /** With no port, on the configured one, or on any if that is taken. */
  startWeb(session: Session, host: string, port?: number): Promise<WebServer>;
  /** Serves over standard input and output until the client hangs up, or `signal` aborts. */
  serveMcp(options: SessionOptions, signal: AbortSignal): Promise<void>;
}
