import { MIN_WINDOW } from '../core/records/context-limits.js';
import type { Assignment } from '../core/records/order.js';
import type { CallFault } from '../core/records/seat.js';
import { formatNumber } from '../core/text/words.js';
import { findLocalServer, type LocalServer } from './local-server.js';

type Target = Pick<Assignment, 'endpoint' | 'model' | 'window'>;

/**
 * Narrows the window to the one that the seat's server really gives. Gives a fault if that is too small for any work.
 * A replay takes the window from its tape, in the workspace `root`.
 * Call it where the calls are made, and each time: the server may have been started again with another window.
 */
export async function fitToServer<Wanted extends Target>(
  wanted: Wanted,
  root: string,
  signal: AbortSignal,
): Promise<(Wanted & { server?: LocalServer }) | { fault: CallFault }> {
  const { endpoint, model } = wanted;
  if (endpoint.tapes?.read) {
    const window = (await import('./tapes/file.js')).recordedWindow(root, endpoint.tapes.read, model);
    return window === undefined ? wanted : narrowed(wanted, window);
  }
  const server = await findLocalServer(endpoint, model, signal);
  if (!server) return wanted;
  const { name, window, toEnlarge } = server;
  if (window < MIN_WINDOW) {
    const message = `the context window that ${name} gives ${model} is ${formatNumber(window)} tokens, and work needs ${formatNumber(MIN_WINDOW)}. ${toEnlarge}`;
    return { fault: { class: 'unusable', message, retryAfterMs: null } };
  }
  const truncation = name === 'Ollama' && { truncatesAt: window };
  return narrowed({ ...wanted, server, endpoint: { ...endpoint, ...truncation } }, window);
}

function narrowed<Wanted extends Target>(wanted: Wanted, window: number): Wanted {
  const { endpoint } = wanted;
  return {
    ...wanted,
    window: Math.min(window, wanted.window),
    endpoint: endpoint.tapes ? { ...endpoint, tapes: { ...endpoint.tapes, window } } : endpoint,
  };
}
