import { expect, test } from 'vitest';
import { scanForSecrets } from '../../jobs/worker/secrets.js';
import { loginSecretsPrintedBy, loginTokensIn } from '../../models/agents/login-secrets.js';

const webToken = (iss) =>
  [{ alg: 'RS256' }, { iss }, 'signature']
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');

test('a copy of Codex’s login gives its web token and its refresh token', () => {
  const token = webToken('https://auth.openai.com');
  const login = JSON.stringify({ tokens: { access_token: token, refresh_token: 'no-known-form' }, last_refresh: '' });
  expect(loginTokensIn(login)).toEqual([token, 'no-known-form']);
});

test('a project’s own test tokens are not taken for a login', () => {
  const fixture = JSON.stringify({ access_token: webToken('https://example.com'), refresh_token: 'dummy-value' });
  expect(loginSecretsPrintedBy('cat tests/auth.json', fixture)).toEqual([]);
});

test('any secret field counts in the output of a command that names the login', () => {
  expect(loginSecretsPrintedBy('cat $CODEX_HOME/auth.json', '{"OPENAI_API_KEY": "dummy-value"}')).toEqual([
    'dummy-value',
  ]);
});

test('the scan of a change finds a login’s token that no command printed', async () => {
  const found = await scanForSecrets(new Map([['copy', `sk-ant-ort01-${'a1B2'.repeat(20)}`]]), []);
  expect(found).toContainEqual({ where: 'copy', kind: 'an agent’s login' });
});
