import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Capture } from '../../core/process/capture.js';
import { Redactor } from '../../core/secrets/redactor.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { redactOutcome, redactorForOrder } from '../../jobs/worker/redact.js';
import { scanForSecrets } from '../../jobs/worker/secrets.js';
import { folder, repository, write } from '../support/files.js';
import { anOrder, anOutcome } from '../support/orders.js';
import { githubToken, KEY_LINES, MORE_TOKENS, PRIVATE_KEY, TOKENS } from '../support/secrets.js';

const byShape = new Redactor();

describe('token shapes', () => {
  test.each(Object.entries({ ...TOKENS, ...MORE_TOKENS }))('%s is redacted', (_, [before, secret, after]) => {
    expect(byShape.redact(`saw ${before}${secret}${after} today`)).toBe(`saw ${before}[secret]${after} today`);
  });

  test('the first list is of shapes that the gate refuses too', async () => {
    const texts = new Map(Object.entries(TOKENS).map(([name, parts]) => [name, parts.join('')]));
    const found = await scanForSecrets(texts, []);
    expect([...new Set(found.map(({ where }) => where))]).toEqual(Object.keys(TOKENS));
  });

  test('a token is found right after a colour code or an escaped line break', () => {
    expect(byShape.redact(`\x1b[31m${githubToken()}\x1b[0m`)).toBe('\x1b[31m[secret]\x1b[0m');
    expect(byShape.redact(JSON.stringify(`a\n${githubToken()}`))).toBe('"a\\n[secret]"');
  });

  test('a token is found when a part of it is highlighted', () => {
    const highlighted = githubToken().replace('ghp_', '\x1b[01;31m\x1b[Kghp_\x1b[m\x1b[K');
    expect(byShape.redact(`saw ${highlighted} today`)).toBe('saw \x1b[01;31m\x1b[K[secret] today');
  });

  test.each([
    'npm_config_registry and npm_package_devDependencies_typescript',
    'the task-abcdefghijklmnopqrstuvwxyz branch',
    'commit 4b825dc642cb6eb9a060e54bf8d69288fbee4904',
    'const token = readTokenFromSha256Header(request);',
    'password: process.env.DATABASE_PASSWORD_V2',
    'Authorization: Bearer $TOKEN, and Bearer authentication-scheme',
    'postgres://app:$PASSWORD@db/shop and http://localhost:3000/@me',
    'API_KEY=your-key-here',
    'git@example.com:team/repo.git',
  ])('ordinary text is left alone: %s', (text) => {
    expect(byShape.redact(text)).toBe(text);
  });

  test.each([
    ['whole', PRIVATE_KEY],
    ['its first lines', PRIVATE_KEY.split('\n').slice(0, 3).join('\n')],
    ['its last lines', PRIVATE_KEY.split('\n').slice(2).join('\n')],
    ['as found by grep', PRIVATE_KEY.replace(/^/gm, 'key.pem:7:')],
  ])('a private key is redacted, and keeps its lines: %s', (_, text) => {
    const redacted = byShape.redact(text);
    for (const line of KEY_LINES) expect(redacted).not.toContain(line.slice(0, 8));
    expect(redacted.split('\n')).toHaveLength(text.split('\n').length);
  });

  test('JSON that holds a private key is still JSON', () => {
    const { key } = JSON.parse(byShape.redact(JSON.stringify({ key: PRIVATE_KEY })));
    expect(key.split('\n').slice(1, -1)).toEqual(['[secret]', '[secret]', '[secret]', '[secret]']);
  });
});

describe('env files', () => {
  const redacted = (env, text) => redactorFor(folder({ '.env': env })).redact(text);

  test.each([
    ['plain', 'DB_PASSWORD=tulip-91-river'],
    ['exported and quoted', 'export DB_PASSWORD="tulip-91-river"'],
    ['in single quotes, with spaces', "  db_password = 'tulip-91-river'  # staging"],
    ['before a comment', 'DB_PASSWORD=tulip-91-river # staging'],
    ['commented out', '# OLD_PASSWORD=tulip-91-river'],
    ['saved on Windows', '\ufeffDB_PASSWORD=tulip-91-river\r\nPORT=1\r\n'],
    ['under a name that says nothing', 'MAILGUN=tulip-91-river'],
    ['in an address', 'DATABASE_URL=postgres://app:tulip-91-river@db/shop'],
    ['under a name that ends as a setting’s does', 'PASSWORD_DB=tulip-91-river'],
    ['in a connection string', 'CONNECTION="Server=db;User Id=sa;Password=tulip-91-river;"'],
    ['among options', 'JAVA_OPTIONS="-Xmx1g -Ddb.password=tulip-91-river"'],
    ['in JSON', `ACCOUNT='{"user": "app", "password": "tulip-91-river"}'`],
    ['as a default', `export DB_PASSWORD=\${DB_PASSWORD:-tulip-91-river}`],
    ['in back quotes', 'DB_PASSWORD=`tulip-91-river`'],
    ['before a semicolon', 'declare -x DB_PASSWORD=tulip-91-river;'],
    ['after a colon', 'db_password: tulip-91-river'],
    ['after a quote that was left open', 'TITLE="My app\nDB_PASSWORD=tulip-91-river\nMOTTO="Hello"'],
    ['saved by PowerShell', Buffer.from('\ufeffDB_PASSWORD=tulip-91-river\r\n', 'utf16le')],
  ])('a value is redacted wherever it appears: %s', (_, env) => {
    expect(redacted(env, 'login with tulip-91-river failed')).toBe('login with [secret] failed');
  });

  test('settings are left alone', () => {
    const env = [
      'NODE_ENV=development',
      'APP_URL=http://localhost:3000/app',
      'MODEL=claude-sonnet-4-5-20250929',
      'CONTACT=someone@example.com',
      'AUTH_ENABLED=true',
      'TLS_KEY=./certs/server.key',
      'GREETING=Hello there and welcome',
    ].join('\n');
    expect(redacted(env, env)).toBe(env);
  });

  test.each([
    ['AUTH_HEADER="Basic ', '"'],
    ['API_KEYS=', ',another-key-2'],
    ['TRACKER=https://', '@example.org'],
    ['DB_PASSWORD=$', ''],
  ])('a random part of a value is redacted by itself: %s', (before, after) => {
    expect(redacted(`${before}Zk29fjQ0pLx7Wm4v${after}`, 'sent Zk29fjQ0pLx7Wm4v')).toBe('sent [secret]');
  });

  test.each([
    ['# https:', '//github.com/motdotla/dotenv'],
    ['# Password: ', 'change this in production'],
    ['SIGN_IN_URL=', '/auth/sign-in'],
    ['KAFKA_TOPIC=', 'order-events'],
    ['SORT_KEY=', 'created_at'],
    ['TOKEN_ISSUER=', 'example.com'],
    ['OAUTH_TOKEN_URL=', 'https://oauth2.example.com/token'],
    ['GOOGLE_APPLICATION_CREDENTIALS=', 'credentials.json'],
  ])('code may hold what an ordinary env file holds: %s%s', (before, value) => {
    expect(redacted(before + value, `open('${value}')`)).toBe(`open('${value}')`);
  });

  test('a password that is an ordinary word is redacted only beside its name', () => {
    expect(redacted('DB_PASSWORD=postgres', 'DB_PASSWORD=postgres, for postgres')).toBe(
      'DB_PASSWORD=[secret], for postgres',
    );
  });

  test('a value is redacted as JSON, an address, Base64 and UTF-16 spell it', () => {
    const value = 'a"b&c/d 9 e#f';
    const spellings = [
      value,
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(value),
      btoa(value).replace(/=+$/, ''),
      Buffer.from(value, 'utf16le').toString().slice(0, -1),
    ];
    expect(redacted(`SECRET='${value}'`, spellings.join('\n'))).toBe(Array(5).fill('[secret]').join('\n'));
  });

  test('files in folders below and above count, and examples and installed packages do not', () => {
    const top = repository({
      '.env': 'A_TOKEN=from-the-top-1',
      'app/web/.env.local': 'B_TOKEN=from-below-2',
      'app/.envrc': 'export C_TOKEN=from-direnv-3',
      'app/.env.example': 'D_TOKEN=an-example-4',
      'app/node_modules/x/.env': 'E_TOKEN=a-package-5',
    });
    const text = 'from-the-top-1 from-below-2 from-direnv-3 an-example-4 a-package-5';
    expect(redactorFor(`${top}/app`).redact(text)).toBe('[secret] [secret] [secret] an-example-4 a-package-5');
  });

  test('a file that is added or edited later counts at once', () => {
    const root = folder({ 'deep/.env': 'TOKEN=first-value-1' });
    redactorFor(root);
    write(root, { 'deep/.env': 'TOKEN=second-value-2', 'deep/prod.env': 'TOKEN=third-value-3' });
    expect(redactorFor(root).redact('second-value-2 third-value-3')).toBe('[secret] [secret]');
  });
});

test('no part of a secret is left where long output is cut', () => {
  const token = githubToken();
  const separator = fc.constantFrom('\n', ' ', '","');
  fc.assert(
    fc.property(fc.nat(60), separator, (padding, between) => {
      const capture = new Capture(400);
      capture.add(Buffer.from(`${'.'.repeat(padding)} ${Array(40).fill(token).join(between)} ${'.'.repeat(padding)}`));
      expect(byShape.redact(capture.text()).replace(/\[secret\]|\[.* left out\]/g, '')).not.toMatch(/\w/);
    }),
  );
});

test('every text of an outcome is redacted, and the names that the gate compares are not', () => {
  const secret = 'dummy-secret-value';
  const reopens = { ruling: secret, because: secret };
  const ending = { kind: 'asked', question: secret, options: [secret], topic: secret, reopens };
  const receipts = [
    { type: 'loop', ending, text: secret, paths: [], checkpoint: null },
    { type: 'call', served: ['model-in-env-1'] },
  ];
  const outcome = redactOutcome(anOutcome({ receipts }), byShape.with([secret, 'model-in-env-1']));
  expect(JSON.stringify(outcome)).not.toContain(secret);
  expect(outcome.receipts[1].served).toEqual(['model-in-env-1']);
});

test('a variable that steward.yaml names is a secret, whatever it is called', () => {
  process.env.ALERTS = 'https://alerts.example.org/plain-topic';
  onTestFinished(() => delete process.env.ALERTS);
  const root = folder({ 'steward.yaml': 'notify: [{ type: ntfy, urlEnv: ALERTS }]\n' });
  expect(redactorFor(root).redact(`See ${process.env.ALERTS}`)).toBe('See [secret]');
});

test.for([
  ['checkout.env', anOrder({ keyEnvs: [], access: { env: ['DB_PASSWORD'] } })],
  ['a job’s env', { for: 'job', env: ['DB_PASSWORD'] }],
])('a short password that is passed by %s is removed beside its name', ([, order]) => {
  process.env.DB_PASSWORD = 'tulip';
  onTestFinished(() => delete process.env.DB_PASSWORD);
  expect(redactorForOrder(order, folder()).redact('DB_PASSWORD=tulip, a tulip')).toBe('DB_PASSWORD=[secret], a tulip');
});
