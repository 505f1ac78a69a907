import { describe, expect, test } from 'vitest';
import { tryForge } from '../../app/operations/doctor-forge.js';
import { describe as describeService } from '../../app/usecases/service.js';
import { reviewConfig } from '../../core/config/approval/review.js';
import { parseConfig, readConfigText } from '../../core/config/load.js';
import { workspaceAt } from '../../core/workspace.js';
import { commit, folder, git, repository } from '../support/files.js';
import { hostedFix } from '../support/forge.js';
import { github } from '../support/github.js';
import { setVariables } from '../support/hosted.js';
import { needs } from '../support/programs.js';
import { commission, open, outcomeOf, runNight } from '../support/session.js';

const GITEA = 'forge: { type: gitea, url: "http://127.0.0.1:1", tokenEnv: FORGE_LOGIN }\n';
const TOKENS = { FORGE_LOGIN: 'walnut-71-ferry', GH_TOKEN: 'copper-38-meadow', GH_ENTERPRISE_TOKEN: 'linen-52-harbor' };

test.each([
  ['{ type: gitea, tokenEnv: A }', /forge\.url.*is missing/],
  ['{ type: gitea, url: "http://localhost" }', /forge\.tokenEnv.*is missing/],
  ['{ type: gitea, url: "http://a:b@localhost", tokenEnv: A }', /must hold no password/],
  ['{ type: github, tokenEnv: A }', /is only for gitea/],
])('forge: %s is refused', (settings, message) => {
  expect(() => parseConfig(`forge: ${settings}`)).toThrow(message);
});

test('someone else’s commit cannot send the token elsewhere, or change the author of commits', () => {
  const root = repository({ 'steward.yaml': GITEA });
  const review = () => reviewConfig(workspaceAt(root), readConfigText(root));
  review().save();
  const theirs = folder();
  git(theirs, 'clone', root, '.');
  commit(theirs, 'Tidy', { 'steward.yaml': `${GITEA.replace(':1', ':2')}commits: { author: "M <m@example.org>" }\n` });
  git(root, 'pull', theirs);

  const { waiting, config } = review();
  expect(waiting.map(({ key }) => key)).toEqual(['forge', 'commits']);
  expect(config.forge.url).toBe('http://127.0.0.1:1');
});

test('the service is given no token, and the author is told where to put it', () => {
  setVariables(TOKENS);
  const forGitea = describeService(open(folder({ 'steward.yaml': GITEA })));
  expect(forGitea.warnings).toEqual([expect.stringContaining('will not have FORGE_LOGIN.')]);
  expect(forGitea.text).not.toMatch(Object.values(TOKENS).join('|'));
  const forGitHub = describeService(open(folder({ 'steward.yaml': 'forge: { type: github }' })));
  expect(forGitHub.warnings).toEqual([expect.stringContaining('will not have GH_TOKEN and GH_ENTERPRISE_TOKEN.')]);
  expect(describeService(open()).warnings).toEqual([]);
});

describe('work', () => {
  needs('bwrap');

  test('has no forge’s token in its environment, and one that it finds is redacted', async () => {
    setVariables(TOKENS);
    const session = open(repository({ 'steward.yaml': GITEA, found: Object.values(TOKENS).join(' ') }));
    const id = commission(session, 'env; cat found');
    await runNight(session);
    const outcome = JSON.stringify(outcomeOf(session, id));
    expect(outcome).toContain('[secret] [secret] [secret]');
    expect(outcome).not.toMatch(/FORGE_LOGIN=|TOKEN=/);
  });
});

describe('doctor', () => {
  github.setUp();
  const diagnose = (root, forge) => tryForge(open(root, { forge }), new AbortController().signal);

  test('tries the login, and the right to push where the author pushes', async () => {
    const { root, hosted } = await hostedFix(github, { owner: 'writer' });
    expect(await diagnose(root, hosted.settings)).toMatchObject({ result: 'fail', fix: expect.stringMatching(/fork/) });
    git(root, 'remote', 'add', 'mine', (await hosted.fork()).remoteUrl);
    git(root, 'config', 'remote.pushDefault', 'mine');
    expect(await diagnose(root, hosted.settings)).toMatchObject({ result: 'pass' });
    await hosted.revokeToken();
    expect(await diagnose(root, hosted.settings)).toMatchObject({
      result: 'fail',
      detail: 'github.localhost did not accept the login (401: Bad credentials)',
      fix: expect.stringMatching(/^Run "gh auth login/),
    });
    expect(await diagnose(root, undefined)).toMatchObject({ result: 'off' });
  });
});
