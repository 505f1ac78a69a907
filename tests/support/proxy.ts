import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** The author's own proxy. It records where each tunnel was to lead, and opens none. */
export async function recordingProxy() {
  const tunnels = [];
  const credentials = [];
  const server = createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push(url);
    credentials.push(headers['proxy-authorization']);
    socket.on('error', () => {}).end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, tunnels, credentials };
}
