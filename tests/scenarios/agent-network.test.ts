import { afterEach, describe, expect, test, vi } from 'vitest';
import { receiptsOf } from '../../core/records/receipt.js';
import { claude, codex, standInAgent } from '../support/agents.js';
import { cli } from '../support/cli.js';
import { write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { provider } from '../support/provider.js';
import { recordingProxy } from '../support/proxy.js';
import { answer } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { listener } from '../support/servers.js';
import { brief, events, outcomeOf, runNight } from '../support/session.js';

const curl = (...urls) => ({ sh: urls.map((url) => `curl -s -o /dev/null ${url} || true`).join(';') });
const refusedHosts = ({ outcome }) => receiptsOf(outcome.receipts, 'agent')[0].refusedHosts;

afterEach(() => vi.unstubAllEnvs());

/** The author's proxy gets every tunnel that Steward allows, so no test contacts a provider. */
async function withAgent(steps, keys = {}, terms = {}) {
  const proxy = await recordingProxy();
  vi.stubEnv('HTTPS_PROXY', proxy.url.replace('//', '//me:proxy-password@'));
  const agent = standInAgent([steps, steps], { provenance: 'unproven-ok', ...keys });
  const session = openWithSeats({ main: agent.seat });
  const id = brief(session, 'Write a note', terms);
  const night = async () => {
    await runNight(session);
    return outcomeOf(session, id);
  };
  return { session, agent, proxy, night };
}

describe('an agent in the sandbox', () => {
  needs('bwrap', 'curl');

  test.each([
    ['claude-code', claude.done(), ['api.anthropic.com', 'platform.claude.com'], 'chatgpt.com'],
    ['codex', codex.done(), ['chatgpt.com', 'api.openai.com', 'auth.openai.com'], 'api.anthropic.com'],
  ])('%s with a login reaches only its provider, through the author’s proxy', async (name, done, hosts, other) => {
    const local = await listener();
    const refused = [other, 'example.invalid', `${hosts[0]}:8443`];
    const urls = [...hosts, ...refused].map((host) => `https://${host}`);
    const steps = [curl(...urls, local.url, `--noproxy '' ${local.url}`), ...done];
    const { night, proxy, agent, session } = await withAgent(steps, { provider: name });
    const { state, attempt } = await night();
    expect(state).toBe('passed');
    expect(proxy.tunnels).toEqual(hosts.map((host) => `${host}:443`));
    expect(proxy.credentials[0]).toBe(`Basic ${btoa('me:proxy-password')}`);
    expect(JSON.stringify(agent.runs())).not.toContain('proxy-password');
    expect(local.requests).toEqual([]);
    expect(refusedHosts(attempt)).toEqual([...refused, new URL(local.url).host]);
    expect((await cli(session.root).run('commission', 'show', '1')).stdout).toMatch(
      /example\.invalid.*--effect network/,
    );
  });

  test('with a login and a baseUrl reaches that address in place of the provider’s', async () => {
    const steps = [curl('https://gateway.invalid:8443', 'https://api.anthropic.com'), ...claude.done()];
    const { night, proxy } = await withAgent(steps, { baseUrl: 'https://gateway.invalid:8443/v1' });
    expect(refusedHosts((await night()).attempt)).toEqual(['api.anthropic.com']);
    expect(proxy.tunnels).toEqual(['gateway.invalid:8443']);
  });

  test('gets a reply from an allowed server, both directly and through a tunnel', async () => {
    const gateway = await listener();
    const sh = `curl -sf -o /dev/null ${gateway.url} && curl -sf -o /dev/null --noproxy '' --proxytunnel ${gateway.url}`;
    const { night } = await withAgent([{ sh }, ...claude.done()], { baseUrl: gateway.url });
    expect((await night()).state).toBe('passed');
    expect(gateway.requests).toHaveLength(2);
  });

  test('with a key reaches the witness and nothing else', async () => {
    const server = await provider();
    const local = await listener();
    const steps = [curl('https://api.anthropic.com', local.url), { call: {} }, ...claude.done()];
    const { night, proxy } = await withAgent(steps, { keyEnv: 'TEST_KEY', baseUrl: server.baseUrl });
    const { state, attempt } = await night();
    expect(state).toBe('passed');
    expect(server.requests).toHaveLength(1);
    expect(proxy.tunnels).toEqual([]);
    expect(local.requests).toEqual([]);
    expect(refusedHosts(attempt)).toEqual(['api.anthropic.com']);
  });

  test('has the whole network once that is granted', async () => {
    const local = await listener();
    const { night, session } = await withAgent([curl(local.url), ...claude.done()], {}, { effects: ['network'] });
    await night();
    answer(session, 'card-1', 'once');
    expect((await night()).state).toBe('passed');
    expect(local.requests).toHaveLength(1);
  });

  test('whose work does not pass has the refused host and the remedy in its reason', async () => {
    const blocked = claude.done({ structured_output: { status: 'finished', outcome: 'blocked' } });
    const { night } = await withAgent([curl('https://example.invalid'), ...blocked]);
    expect((await night()).attempt.verdict.reasons).toMatchObject([
      { code: 'blocked', message: expect.stringMatching(/refused it example\.invalid.*--effect network/) },
    ]);
  });

  test('that is refused a host before any reply has that host named in its seat’s fault', async () => {
    const { night, session } = await withAgent([curl('https://example.invalid'), { exit: 1 }]);
    await night();
    expect(JSON.stringify(events(session, 'seat.rested'))).toMatch(/refused it example\.invalid.*baseUrl/);
  });

  test('is not run round a proxy that Steward cannot use', async () => {
    const { night, session, agent } = await withAgent(claude.done());
    vi.stubEnv('HTTPS_PROXY', 'socks5://127.0.0.1:1');
    await night();
    expect(agent.runs()).toEqual([]);
    expect(JSON.stringify(events(session))).toContain('HTTPS_PROXY names another kind');
  });

  test('has its login kept out of the record and off any branch', async () => {
    const token = `sk-ant-oat01-${'a1B2'.repeat(20)}`;
    const login = JSON.stringify({ claudeAiOauth: { accessToken: token, refreshToken: 'of-no-known-form' } });
    const steps = [
      claude.uses('t1', 'Bash', { command: 'cat $CLAUDE_CONFIG_DIR/.credentials.json notes' }),
      // The output is cut to its last 2,000 characters, which begin inside the token.
      claude.hears('t1', login + ' '.repeat(1920)),
      { sh: 'cp $CLAUDE_CONFIG_DIR/.credentials.json copy' },
      ...claude.done({ structured_output: { status: 'finished', report: 'It is of-no-known-form.' } }),
    ];
    const { night, agent, session } = await withAgent(steps, {}, { kind: 'change', checks: ['true'] });
    write(agent.home, { '.credentials.json': login });
    const { reasons, attempt } = await night();
    expect(reasons).toContain('secret-found');
    expect(attempt.branch).toBeNull();
    expect(
      session.store.db
        .serialize()
        .toString('latin1')
        .match(/a1B2a1B2|of-no-known-form/)?.[0],
    ).toBeUndefined();
  });
});
