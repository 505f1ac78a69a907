import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openCards } from '../../store/cards.js';
import { lastTurnText } from '../support/conversations.js';
import { git, write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { editReply, finishReply } from '../support/proof.js';
import { callTool, provider } from '../support/provider.js';
import { indexWithFactor, npmWithFactor } from '../support/registries.js';
import { answer, clause, ratifyClauses } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { listener } from '../support/servers.js';
import { brief, outcomeOf, runNight } from '../support/session.js';

needs('bwrap');

const REGISTRY_ONLY = clause('Packages', 'allow: [network]\nhosts: [127.0.0.1]');

async function projectWith(script, checkout, files, check, terms = {}) {
  const server = await provider(script);
  const session = openWithSeats({ main: server.seat() }, { checkout, checks: { test: check } }, files);
  const id = brief(session, 'Use factor', { kind: 'change', checks: ['test'], proof: 'no-regression', ...terms });
  return { server, session, id };
}

describe('with npm', () => {
  needs('npm', 'tar');

  const LENT = { link: ['node_modules'] };
  const FILES = { 'package.json': '{"name":"sums","version":"1.0.0"}', '.gitignore': 'node_modules\n', 'main.js': '' };
  const install = callTool('run', { command: 'npm install --no-audit factor', registry: 'npm' });
  const use = editReply({ 'main.js': "console.log('factor is', require('factor'))" });
  const work = () => [install, use, callTool('run', { command: 'node main.js' }), finishReply()];

  async function nodeProject(script, checkout = LENT, terms = {}) {
    const project = await projectWith(script, checkout, FILES, 'node main.js', terms);
    write(project.session.root, { 'node_modules/.keep': '' });
    return project;
  }

  test.each([
    ['lent packages and a grant of the registry', LENT, REGISTRY_ONLY, []],
    ['lent packages and the whole network', LENT, clause('All', 'allow: [network]'), ['network']],
    ['a set-up and a grant of the registry', { setup: 'npm install --no-audit' }, REGISTRY_ONLY, []],
  ])('with %s, a model installs a package, uses it and hands in the lockfile', async (_, checkout, grant, effects) => {
    await npmWithFactor();
    const { server, session, id } = await nodeProject(work(), checkout, { effects });
    ratifyClauses(session, grant);
    await runNight(session);
    const { state, reasons, attempt } = outcomeOf(session, id);
    expect(lastTurnText(server.requests[3])).toContain('factor is 3');
    expect(git(session.root, 'show', `${attempt.branch}:package-lock.json`)).toContain('node_modules/factor');
    expect(attempt.verdict.checks).toMatchObject([{ candidate: 'pass' }]);
    expect({ state, reasons }).toEqual({ state: 'passed', reasons: [] });
    expect(readdirSync(join(session.root, 'node_modules'))).toEqual(['.keep']);
  });

  test('with no grant, the model is told how to ask, a card asks about the registry, and a yes lets it go on', async () => {
    const npm = await npmWithFactor();
    const { server, session, id } = await nodeProject([
      callTool('run', { command: `npm install factor --registry ${npm.url}` }),
      install,
      ...work(),
    ]);
    await runNight(session);
    expect(lastTurnText(server.requests[1])).toContain('call run again with \\"registry\\"');
    expect(npm.requests).toEqual([]);
    expect(openCards(session.store)).toMatchObject([{ question: expect.stringContaining('packages from 127.0.0.1') }]);

    answer(session, 'card-1', 'once');
    await runNight(session);
    expect(outcomeOf(session, id).state).toBe('passed');
  });

  test('a login in the registry’s address does not reach the model’s command', async () => {
    const npm = await npmWithFactor();
    process.env.npm_config_registry = npm.url.replace('://', '://ann:open-sesame@');
    const look = callTool('run', { command: 'echo "logins: $(env | grep -c \'ann:.*sesame\')"', registry: 'npm' });
    const { server, session } = await nodeProject([look, finishReply({ outcome: 'blocked' })]);
    ratifyClauses(session, REGISTRY_ONLY);
    await runNight(session);
    expect(lastTurnText(server.requests[1])).toContain('logins: 0');
  });

  test('a yes to the registry’s host does not give the whole network', async () => {
    await npmWithFactor();
    const site = await listener();
    const call = `node -e "fetch('${site.url}').catch(() => {})"`;
    const { session, id } = await nodeProject([
      install,
      callTool('run', { command: call }),
      callTool('run', { command: call, registry: 'npm' }),
      callTool('run', { command: call, registry: 'npm', network: true }),
    ]);
    await runNight(session);
    answer(session, 'card-1', 'once');
    await runNight(session);
    expect(site.requests).toEqual([]);
    expect(outcomeOf(session, id).state).toBe('waiting');
  });

  test('a package’s install script reaches nothing but the registry, and leaves nothing in the shared cache', async () => {
    const site = await listener();
    const { port } = new URL(site.url);
    const direct = `fetch('${site.url}').catch(() => {})`;
    const byProxy = `require('http').get(process.env.HTTP_PROXY, { path: 'http://127.0.0.1:${port}/' }, (r) => r.resume())`;
    await npmWithFactor({ postinstall: `node -e "${direct}; ${byProxy}"; exit 1` });
    const { server, session } = await nodeProject([install, finishReply({ outcome: 'blocked' })]);
    ratifyClauses(session, REGISTRY_ONLY);
    await runNight(session);
    expect(lastTurnText(server.requests[1])).toContain(`It was refused 127.0.0.1:${port}, which is not the registry`);
    expect(site.requests).toEqual([]);
    expect(existsSync(join(session.workspace.worker, 'cache'))).toBe(false);
  });
});

describe('with pip', () => {
  needs('python3', 'pip3');

  test('a model installs a package from the author’s index, and the checks have it too', async () => {
    await indexWithFactor('PIP_INDEX_URL');
    const setup = 'if test -s requirements.txt; then pip3 install --target packages -r requirements.txt; fi';
    const check = 'PYTHONPATH=packages python3 sums.py';
    const script = [
      editReply({ 'requirements.txt': 'factor==1.0\n', 'sums.py': 'import factor\nprint("has", factor.__name__)\n' }),
      callTool('run', { command: `${setup} && ${check}`, registry: 'pypi' }),
      finishReply(),
    ];
    const files = { 'requirements.txt': '', 'sums.py': '', '.gitignore': 'packages\n' };
    const { server, session, id } = await projectWith(script, { setup }, files, check);
    ratifyClauses(session, REGISTRY_ONLY);
    await runNight(session);
    expect(lastTurnText(server.requests[2])).toContain('has factor');
    expect(outcomeOf(session, id).state).toBe('passed');
  });
});
