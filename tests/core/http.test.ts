import { afterEach, expect, test, vi } from 'vitest';
import { httpFetch } from '../../core/http.js';
import { Redactor } from '../../core/secrets/redactor.js';
import { modelAt } from '../../models/provider.js';
import { serveOnLoopback } from '../support/network.js';
import { recordingProxy } from '../support/proxy.js';
import { manualClock } from '../support/session.js';

afterEach(() => vi.unstubAllEnvs());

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

test('a proxy of another kind is named without its password, and nothing is charged', async () => {
  vi.stubEnv('HTTPS_PROXY', 'socks5://me:hunter2@127.0.0.1:1');
  expect(await callHostedModel()).toMatchObject({
    begun: false,
    fault: { class: 'unusable', message: 'the variable HTTPS_PROXY must name an http:// or https:// proxy' },
  });
});
