import dns from 'node:dns/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { httpFetch } from '../../core/http.js';
import { isOnOwnNetwork } from '../../core/own-network.js';
import { Redactor } from '../../core/secrets/redactor.js';
import { modelAt } from '../../models/provider.js';
import { serveOnLoopback } from '../support/network.js';
import { recordingProxy } from '../support/proxy.js';
import { manualClock } from '../support/session.js';

const ADDRESSES = { 'ntfy.example.com': ['192.168.1.9'], 'mixed.example.com': ['10.0.0.1', '203.0.113.7'] };

beforeEach(() => {
  vi.spyOn(dns, 'lookup').mockImplementation(async (host) => ADDRESSES[host].map((address) => ({ address })));
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function callHostedModel() {
  const model = modelAt({ api: 'chat', baseUrl: 'https://models.invalid/v1' }, new Redactor(), manualClock());
  return model({ model: 'big-5', system: '', tools: [], turns: [], maxOutput: 1 }, new AbortController().signal);
}

test.each([
  ['HTTPS_PROXY', (url) => url],
  ['https_proxy', (url) => url.replace('http://', '')],
])('a model is called through the proxy in %s', async (name, written) => {
  const proxy = await recordingProxy();
  vi.stubEnv(name, written(proxy.url));
  await callHostedModel();
  expect(proxy.tunnels).toEqual(['models.invalid:443']);
});

test('a call that the proxy refuses is not charged, and says so', async () => {
  vi.stubEnv('HTTPS_PROXY', (await recordingProxy()).url);
  expect(await callHostedModel()).toMatchObject({
    begun: false,
    fault: { message: expect.stringMatching(/Proxy.*502/) },
  });
});

test('loopback is reached without the proxy', async () => {
  const proxy = await recordingProxy();
  const { url } = await serveOnLoopback(() => new Response('direct'));
  vi.stubEnv('HTTP_PROXY', proxy.url);
  expect(await (await httpFetch(url)).text()).toBe('direct');
});

test.each([
  ...['192.168.1.20', '10.1.2.3', '172.31.0.1', '100.101.102.103', '[fd7a::1]', '[::1]'].map((host) => [host, true]),
  ...['nas', 'gpu.local', 'gpu.home.arpa.', 'ntfy.example.com'].map((host) => [host, true]),
  ...['172.32.0.1', '[2001:db8::1]', 'mixed.example.com', 'local.example.com'].map((host) => [host, false]),
])('whether %s is on the author’s own network, and so is not proxied, is %s', async (host, isOwn) => {
  expect(await isOnOwnNetwork(host)).toBe(isOwn);
});

test('an unusable proxy for https does not stop a request over http', async () => {
  const proxy = await recordingProxy();
  vi.stubEnv('HTTP_PROXY', proxy.url);
  vi.stubEnv('HTTPS_PROXY', 'socks5://127.0.0.1:1');
  await expect(httpFetch('http://models.invalid/')).rejects.toThrow('fetch failed');
  expect(proxy.tunnels).toEqual(['models.invalid:80']);
});

test('a proxy of another kind is named without its password, and nothing is charged', async () => {
  vi.stubEnv('HTTPS_PROXY', 'socks5://me:hunter2@127.0.0.1:1');
  expect(await callHostedModel()).toMatchObject({
    begun: false,
    fault: { class: 'unusable', message: 'the variable HTTPS_PROXY must name an http:// or https:// proxy' },
  });
});
