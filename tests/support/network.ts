/**
 * Two ways to serve a fake, which is a function from a Request to a Response. Each gives `{ url, close }`, and is closed
 * when the test ends.
 */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { http, passthrough } from 'msw';
import { setupServer } from 'msw/node';
import { expect, onTestFinished } from 'vitest';

const LOOPBACK = /^https?:\/\/(127\.0\.0\.1|localhost|\[::1\])(:\d+)?\//;

/** The fakes that msw is serving, by origin. */
const fakes = new Map();
let stopMsw = null;

/** Serves the fake through msw. Only code in this process can reach it. */
export async function serveWithMsw(respond) {
  // The fake's address is a loopback port that this test holds, so a request that misses msw stays on the machine.
  const missed = [];
  const placeholder = await listen((request, response) => {
    missed.push(request.url);
    response.destroy();
  });
  const { url } = placeholder;
  stopMsw ??= startMsw();
  fakes.set(url, respond);

  const close = () => {
    if (fakes.get(url) === respond) fakes.delete(url);
    placeholder.close();
  };
  onTestFinished(() => {
    close();
    if (fakes.size === 0) {
      stopMsw?.();
      stopMsw = null;
    }
    expect(missed, 'A child process cannot reach msw. Use loopbackProvider() or listener()').toEqual([]);
  });
  return { url, close };
}

/** Test files share a process, so msw is on only while a test has a fake. Returns the function that turns it off. */
function startMsw() {
  const realFetch = globalThis.fetch;
  const msw = setupServer(
    http.all(LOOPBACK, ({ request }) => fakes.get(new URL(request.url).origin)?.(request) ?? passthrough()),
  );
  msw.listen({ onUnhandledRequest: 'error' });

  // msw keeps a copy of each response, and a client cannot finish cancelling a body while that copy is unread.
  msw.events.on('response:mocked', ({ response }) => response.body?.cancel().catch(() => {}));

  // Requests to real loopback servers skip msw, and so do data: URLs, which the MP3 encoder loads.
  const mswFetch = globalThis.fetch;
  globalThis.fetch = async (input, init) => {
    const { href, origin, protocol } = new URL(input.url ?? input);
    const isRealServer = LOOPBACK.test(href) && !fakes.has(origin);
    return isRealServer || protocol === 'data:' ? realFetch(input, init) : mswFetch(input, init);
  };
  return () => {
    globalThis.fetch = mswFetch;
    msw.close();
  };
}

/** Serves the fake on a real socket, which child processes can reach. `Response.error()` cuts the connection. */
export function serveOnLoopback(respond) {
  return listen(relayTo(respond, ({ socket }) => `http://127.0.0.1:${socket.localPort}`));
}

/** The fake as a listener for Node's HTTP server. */
export function relayTo(respond, originOf) {
  return async (incoming, outgoing) => {
    const { method, headers, url, socket } = incoming;
    const body = await buffer(incoming);
    const address = originOf(incoming) + url;
    const response = await respond(new Request(address, { method, headers, body: body.length > 0 ? body : null }));
    if (response.type === 'error') return socket.destroy();
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    // The client may hang up before the body ends.
    await pipeline(response.body ?? [], outgoing).catch(() => {});
  };
}

async function listen(onRequest) {
  const server = createServer(onRequest);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/** A request as plain data for assertions. `url` is its path and query. */
export async function recordOf(request) {
  const { pathname, search } = new URL(request.url);
  return {
    method: request.method,
    url: pathname + search,
    headers: Object.fromEntries(request.headers),
    text: await request.text(),
  };
}
