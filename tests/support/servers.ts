import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { folder } from './files.js';

/** A loopback server that records requests. `answers` are used up in turn: a status, `[status, body, headers]` or 'drop'. */
export async function listener(...answers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers, body: JSON.parse((await text(request)) || 'null') });
    const answer = answers.shift() ?? 200;
    if (answer === 'drop') return request.socket.destroy();
    const [status, body = 'ok', extra = {}] = [answer].flat();
    response.writeHead(status, extra).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, answers };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A Redis of the test's own, on loopback and behind a password. It is not yet started, and keeps nothing when killed. */
export async function redisServer() {
  const [port, cwd] = [await freePort(), folder()];
  let child = null;
  const kill = async () => {
    if (child?.kill('SIGKILL')) await once(child, 'exit');
    child = null;
  };
  const start = async () => {
    const options = ['--bind', '127.0.0.1', '--port', port, '--requirepass', 'dummy-password', '--save', ''];
    child = spawn('redis-server', options, { cwd });
    let said = '';
    child.stdout.on('data', (chunk) => {
      said += chunk;
    });
    await expect.poll(() => said).toContain('Ready to accept connections');
  };
  onTestFinished(kill);
  return { url: `redis://:dummy-password@127.0.0.1:${port}`, start, kill, signal: (name) => child.kill(name) };
}
