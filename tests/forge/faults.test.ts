import { describe, expect, test } from 'vitest';
import { git, read, repository } from '../support/files.js';
import { faultOf, findForge, hostedFix, NOW, TEXT } from '../support/forge.js';
import { github } from '../support/github.js';
import { setVariables } from '../support/hosted.js';
import { serveOnLoopback } from '../support/network.js';
import { listener } from '../support/servers.js';

const COMMIT = 'a'.repeat(40);
const TOKEN = 'walnut-71-ferry';

/** The Gitea adapter, before a server that gives what a real Gitea cannot be made to: its proxy's answers. */
async function scriptedGitea(respond, more) {
  const { url } = await serveOnLoopback(respond);
  const root = repository();
  git(root, 'remote', 'add', 'origin', `${url}/git/ana/tool.git`);
  setVariables({ FORGE_LOGIN: TOKEN });
  const settings = { type: 'gitea', url: `${url}/git/`, tokenEnv: 'FORGE_LOGIN' };
  return { url, token: TOKEN, ...(await findForge(root, settings, more)) };
}

async function scriptedGitHub(respond, more) {
  const root = repository();
  const hosted = await github.host(root);
  hosted.answers.push(...Array(200).fill(respond));
  return { token: hosted.token, ...(await findForge(root, hosted.settings, more)) };
}

describe.each([
  ['gitea', scriptedGitea],
  ['github', scriptedGitHub],
])('%s', (name, scripted) => {
  if (name === 'github') github.setUp();

  const date = 'Thu, 01 Jan 2026 09:00:00 GMT';
  const spent = { date, 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': Date.parse(date) / 1000 + 600 };

  test.each([
    [429, { 'retry-after': '90' }, 'Slow down', 'rate-limit', NOW + 90_000],
    [403, spent, 'API rate limit exceeded', 'rate-limit', NOW + 600_000],
    [403, {}, 'You have exceeded a secondary rate limit', 'rate-limit', null],
    [403, {}, 'Resource not accessible by personal access token', 'login', null],
    [403, {}, 'Repository was archived', 'refused', null],
    [502, {}, 'Bad gateway', 'unreachable', null],
  ])('status %d with %j and "%s" is %s', async (status, headers, message, fault, retryAt) => {
    const { forge } = await scripted(() => Response.json({ message }, { status, headers }));
    expect(await faultOf(forge.checks(COMMIT))).toMatchObject({ fault, retryAt });
  });

  test('an error that repeats the token does not show it', async () => {
    const { forge, token } = await scripted(() => Response.json({ message: `No ${token}` }, { status: 401 }));
    expect((await faultOf(forge.read(1))).message).toContain('No [secret]');
  });

  test('a sign-in page is no empty list, and no saved edit', async () => {
    const { forge } = await scripted(() => new Response('<html>Sign in</html>'));
    expect(await faultOf(forge.checks(COMMIT))).toMatchObject({ fault: 'unreachable' });
    expect(await faultOf(forge.edit(1, TEXT))).toMatchObject({ fault: 'unreachable' });
  });

  test('an oversized reply is refused', async () => {
    const { forge } = await scripted(() => Response.json(['a'.repeat(17 * 1024 * 1024)]));
    expect((await faultOf(forge.checks(COMMIT))).message).toContain('too large');
  });

  test('a forge that hangs is given up on', async () => {
    const { forge } = await scripted(() => new Promise(() => {}), { timeoutMs: 200 });
    expect((await faultOf(forge.read(1))).message).toContain('did not answer in time');
  });

  test('a cut connection is unreachable', async () => {
    const { forge } = await scripted(() => Response.error());
    expect(await faultOf(forge.read(1))).toMatchObject({ fault: 'unreachable' });
  });
});

describe('Gitea’s token', () => {
  test('does not follow a redirect, a next page or a check’s address to another origin', async () => {
    const other = await listener();
    const target_url = `${other.url}/ana/tool/actions/runs/1/jobs/0`;
    const { forge } = await scriptedGitea(({ url }) => {
      if (url.endsWith('/git/api/v1/repos/ana/tool/pulls/1')) return Response.redirect(other.url, 307);
      if (!url.includes('/statuses')) return new Response(null, { status: 404 });
      const headers = url.endsWith('page=1') ? { link: `<${other.url}>; rel="next"` } : {};
      return Response.json([{ id: 1, context: 'ci', status: 'failure', target_url }], { headers });
    });
    expect((await faultOf(forge.read(1))).message).toContain('the token is not sent there');
    expect(await forge.log((await forge.checks(COMMIT))[0])).toBe(null);
    expect(other.requests).toEqual([]);
  });

  test('is asked for by name when it is not set', async () => {
    const { forge } = await scriptedGitea(() => Response.json([]));
    delete process.env.FORGE_LOGIN;
    expect(await faultOf(forge.read(1))).toMatchObject({
      fault: 'login',
      message: expect.stringMatching(/FORGE_LOGIN is not set/),
    });
  });
});

test('pages without end are an error, and not a part of the list', async () => {
  const { forge } = await scriptedGitea(() => Response.json([], { headers: { link: '<next>; rel="next"' } }));
  expect((await faultOf(forge.checks(COMMIT))).message).toContain('too many pages');
});

describe('GitHub’s own', () => {
  github.setUp();

  test('check runs join the statuses, and only a later run of the same workflow replaces a failed one', async () => {
    const { forge, hosted, tip } = await hostedFix(github);
    for (const run of [
      { name: 'title', conclusion: 'failure' },
      { name: 'test', conclusion: 'timed_out' },
      { name: 'test', conclusion: 'success', workflow: 2 },
      { name: 'docs', conclusion: 'skipped' },
      { name: 'deploy', conclusion: 'action_required' },
      { name: 'build' },
      { name: 'title', conclusion: 'success' },
    ])
      await hosted.addCheckRun(tip, run);
    await hosted.setStatus(tip, { name: 'old', state: 'error', url: 'javascript:alert(1)' });

    const checks = await forge.checks(tip);
    expect(checks.map(({ name, result }) => `${name} ${result}`).join(', ')).toBe(
      'title pass, test fail, test pass, docs pass, deploy pending, build pending, old fail',
    );
    expect(checks.at(-1).url).toBe(null);
  });

  test('a job’s log ends at its error, and is fetched without the token', async () => {
    const { forge, hosted, tip } = await hostedFix(github);
    const lines = [...Array(999).fill('ok'), `\u001b[31mwrong\u001b[0m ${hosted.token}`, '##[error]Exit 1', 'Clean up'];
    const log = lines.map((line) => `2026-01-01T00:00:00.1234567Z ${line}\r\n`).join('');
    await hosted.addCheckRun(tip, { conclusion: 'failure', log });
    await hosted.addCheckRun(tip, { name: 'expired', conclusion: 'failure' });
    const [failed, expired] = await forge.checks(tip);

    expect(await forge.log(failed)).toBe(`${'ok\n'.repeat(298)}wrong [secret]\n##[error]Exit 1`);
    expect(hosted.requests.at(-1).url).toContain('logs.localhost');
    expect(hosted.requests.at(-1).headers).not.toHaveProperty('authorization');
    expect(await forge.log(expired)).toBe(null);
  });

  test('a bot is no writer, a reply is resolved with its thread, and GraphQL has a rate limit too', async () => {
    const { forge, hosted } = await hostedFix(github);
    const number = await hosted.openPullRequest('steward/fix');
    await hosted.addUser('lint[bot]', 'write');
    await hosted.review(number, { as: 'lint[bot]', comments: [{ path: 'a.txt', line: 1, body: 'First' }] });
    await hosted.review(number, { comments: [{ path: 'a.txt', line: 1, body: 'Reply' }] });
    await hosted.resolve(number, 'First');
    expect(await forge.comments(number)).toMatchObject([
      { canWrite: false, isResolved: true },
      { canWrite: true, isResolved: true },
    ]);

    const limited = Response.json({ errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] });
    hosted.answers.push(...Array(9).fill(({ url }) => (url.endsWith('/graphql') ? limited : null)));
    expect(await faultOf(forge.comments(number))).toMatchObject({ fault: 'rate-limit' });
  });

  test('gh gets no seat’s key and no other repository, and with no login says how to get one', async () => {
    const { forge, hosted } = await hostedFix(github);
    setVariables({ SEAT_KEY: TOKEN, GH_REPO: 'other/repository', GH_DEBUG: 'api' });
    delete process.env.GH_TOKEN;
    expect(await faultOf(forge.read(1))).toMatchObject({
      fault: 'login',
      message: expect.stringMatching(/gh auth login/),
    });
    expect(hosted.requests).toEqual([]);
    expect(read(hosted.ghEnvironment)).not.toMatch(/SEAT_KEY|GH_REPO|GH_DEBUG/);
  });
});
