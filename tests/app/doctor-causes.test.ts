import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { tryCheck } from '../../app/operations/doctor-checks-and-jobs.js';
import { ConfigSchema } from '../../core/config/schema.js';
import { sayWhyRed } from '../../core/text/health.js';
import { yamlLine } from '../../jobs/worker/checks/causes/lines.js';
import { commit, folder, git, read, repository, write } from '../support/files.js';
import { watched } from '../support/health.js';
import { checkOnce } from '../support/lent.js';
import { needs } from '../support/programs.js';
import { registry } from '../support/registries.js';
import { listener } from '../support/servers.js';
import { commission, open, outcomeOf, runNight } from '../support/session.js';

const PASSED = 'With that it passed in a fresh checkout';
const NOT_TRIED = 'That was not tried';
const PROGRAM = '#!/bin/sh\necho ran\n';

afterEach(() => vi.unstubAllEnvs());

/** A repository whose check is `run`. Git ignores the top folder of each of `ignored`. */
function project(run, { committed = {}, ignored = {}, checkout, ...keys } = {}) {
  const ignore = Object.keys(ignored).map((path) => path.replace(/(?<=node_modules)\/.*/, ''));
  const root = repository({
    '.gitignore': ignore.map((path) => (path.endsWith('node_modules') ? path : path.split('/')[0])).join('\n'),
    'steward.yaml': stringify({ checks: { test: run }, checkout, ...keys }),
    ...committed,
  });
  write(root, ignored);
  return root;
}

function doctor(root) {
  const session = open(root);
  return tryCheck(session, { name: 'test', ...session.config.checks.test }, folder(), new AbortController().signal);
}

/** Pastes the advice's lines into steward.yaml, as the author would, and expects the check to pass then. */
async function expectPasteToWork(root, fix) {
  const settings = parse(read(root, 'steward.yaml'));
  const lines = fix.split('\n');
  Object.assign(settings, parse(lines.filter((line) => /^(checkout|sandbox): /.test(line)).join('\n')));
  Object.assign(settings.checks, parse(lines.find((line) => line.startsWith('test: ')) ?? '{}'));
  write(root, { 'steward.yaml': stringify(settings) });
  expect(await doctor(root)).toMatchObject({ result: 'pass' });
}

async function expectFix(root, ...parts) {
  const status = () => git(root, 'status', '--porcelain', '--ignored', '--', ':!.steward');
  const before = status();
  const { result, fix } = await doctor(root);
  expect(result).not.toBe('pass');
  for (const part of parts) expect(fix).toContain(part);
  expect(status()).toBe(before);
  await expectPasteToWork(root, fix);
  return fix;
}

async function server(address, body) {
  const http = createServer((_, response) => response.end(body));
  await once(typeof address === 'string' ? http.listen(address) : http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void http.close());
  return http.address();
}

describe('doctor names the cause, and its line makes the check pass', () => {
  needs('bwrap');

  test.each([
    [
      'nested node_modules',
      'node web/test.js',
      {
        committed: { 'web/test.js': "require('left'); require('@s/right')" },
        ignored: { 'node_modules/left/index.js': '', 'web/node_modules/@s/right/index.js': '' },
        checkout: { link: ['node_modules'], protect: ['LICENSE'] },
      },
      'checkout: {link: [node_modules, web/node_modules], protect: [LICENSE]}',
    ],
    ['ignored data', 'cat "test data/a b.csv"', { ignored: { 'test data/a b.csv': '1' } }, 'link: [test data]'],
    [
      'ignored data that the output does not name',
      'test -f samples/a',
      { ignored: { 'samples/a': '1', 'other/b': '2' } },
      'checkout: {link: [samples]}',
    ],
    [
      'generated code',
      'sh schema.sh',
      {
        committed: { Makefile: 'schema.sh:\n\techo true > schema.sh\n' },
        ignored: { 'schema.sh': 'true' },
        checkout: { setup: 'cd /tmp # prepare' },
      },
      'make schema.sh',
    ],
    [
      'a write into a lent folder',
      'cat data/a && echo 2 > data/b',
      { ignored: { 'data/a': '1' }, checkout: { link: ['data'] } },
      'It writes to data, which is lent to it read-only',
    ],
    ['a write outside the checkout', 'mkdir -p /var/cache/app && echo 1 > /var/cache/app/a', {}, 'tmpfs: [/var]'],
    ['a branch', 'git symbolic-ref HEAD', {}, 'git checkout -qB main'],
    [
      'a git identity',
      'git init -q inner && git -C inner -c user.useConfigOnly=true commit --allow-empty -m a',
      {},
      'user.email',
    ],
  ])('%s', async (_, run, files, part) => {
    await expectFix(project(run, files), part, PASSED);
  });

  test('a build folder is built and never lent, with the packages that the build needs', async () => {
    const root = project('node test.js', {
      committed: { 'test.js': "require('./dist/main')", 'package.json': '{"scripts":{"build":"compile"}}' },
      ignored: { 'dist/main.js': '', 'node_modules/.bin/compile': '#!/bin/sh\nmkdir dist; : > dist/main.js\n' },
    });
    await expectFix(root, 'checkout: {link: [node_modules], setup: npm run build}', PASSED);
  });

  test('a build that the output does not name', async () => {
    const root = project('test -f dist/a', {
      committed: { Makefile: 'all:\n\tmkdir dist; touch dist/a\n' },
      ignored: { 'dist/a': '' },
    });
    await expectFix(root, 'checkout: {setup: make}', PASSED);
  });

  test('a folder that is named last on its line', async () => {
    await expectFix(project('cd .cases', { ignored: { '.cases/a': '' } }), 'link: [.cases]', PASSED);
  });

  describe('with Go', () => {
    needs('go');
    test('modules that have to be downloaded', async () => {
      const manifest = 'module example.com/dep\n';
      const dependency = repository({ 'go.mod': manifest, 'dep.go': 'package dep\n' });
      git(dependency, 'archive', '--prefix=example.com/dep@v1.0.0/', '-o', 'dep.zip', 'HEAD');
      await registry('GOPROXY', () => ({
        '/example.com/dep/@v/v1.0.0.info': ['{"Version":"v1.0.0"}'],
        '/example.com/dep/@v/v1.0.0.mod': [manifest],
        '/example.com/dep/@v/v1.0.0.zip': [readFileSync(join(dependency, 'dep.zip'))],
      }));
      vi.stubEnv('GOSUMDB', 'off');
      const committed = {
        'go.mod': 'module app\ngo 1.17\nrequire example.com/dep v1.0.0\n',
        'app.go': 'package app\nimport _ "example.com/dep"\n',
      };
      const root = project('go list -deps .', { committed });
      await promisify(execFile)('go', ['mod', 'download', '-modcacherw', 'example.com/dep'], { cwd: root });
      commit(root, 'Add the sums');
      await expectFix(root, 'checkout: {setup: go mod download}', PASSED);
    });
  });

  test('a tool in the home folder', async () => {
    write(homedir(), { 'sdk/bin/tool': PROGRAM, 'sdk/lib/a': '', 'sdk/credentials': 'x' });
    await expectFix(project('~/sdk/bin/tool'), 'link: [~/sdk/bin, ~/sdk/lib]', PASSED);
  });

  test('an interpreter in the home folder, behind a link', async () => {
    write(homedir(), { 'runtime/bin/lang': PROGRAM });
    const root = project('env/bin/lang', { ignored: { 'env/bin/other': '' }, checkout: { link: ['env'] } });
    symlinkSync(join(homedir(), 'runtime/bin/lang'), join(root, 'env/bin/lang'));
    await expectFix(root, 'link: [env, ~/runtime/bin]', PASSED);
  });

  test('a relative entry of PATH', async () => {
    vi.stubEnv('PATH', `./.tools:${process.env.PATH}`);
    await expectFix(
      project('lint-it', { ignored: { '.tools/lint-it': PROGRAM } }),
      'Your PATH finds lint-it in ./.tools',
      PASSED,
    );
  });

  test('a folder beside the workspace', async () => {
    const library = basename(folder({ 'index.js': '' }));
    await expectFix(project(`node -e 'require("../${library}")'`), `link: [../${library}]`, PASSED);
  });

  test('a variable that the output names, and one that only the code does', async () => {
    vi.stubEnv('APP_MODE', 'quick');
    vi.stubEnv('APP_SIZE', '7');
    vi.stubEnv('APP_OTHER', '8');
    const committed = { 'check.sh': 'set -u; : $APP_MODE; set +u; test "$APP_SIZE" = 7 # not APP_OTHER' };
    await expectFix(project('sh check.sh', { committed }), 'checkout: {env: [APP_MODE, APP_SIZE]}', PASSED);
  });

  test('a variable that leads into the workspace leads into the checkout', async () => {
    const root = project(`node -e 'require("mine")'`, { committed: { 'src/mine.js': '' } });
    vi.stubEnv('NODE_PATH', join(root, 'src'));
    await expectFix(root, 'export NODE_PATH="$PWD"', PASSED);
  });

  test('the remote’s address, without its password', async () => {
    const root = project('git remote get-url origin');
    git(root, 'remote', 'add', 'origin', 'https://me:tulip-91@example.com/a.git');
    expect(await expectFix(root, 'https://example.com/a.git', PASSED)).not.toContain('tulip');
  });

  describe('with Python', () => {
    needs('python3');
    test('a virtual environment that the author’s shell has active', async () => {
      const root = project('python3 -c "import extra"', { committed: { '.gitignore': '.venv' } });
      execFileSync('python3', ['-m', 'venv', '--without-pip', '.venv'], { cwd: root });
      const script = 'import site; print(site.getsitepackages()[0], end="")';
      write(execFileSync('.venv/bin/python', ['-c', script], { cwd: root, encoding: 'utf8' }), { 'extra.py': '' });
      await expectFix(root, 'link: [.venv]', PASSED);
    });
  });
});

describe('doctor does not try what only the author may allow, and its line works', () => {
  needs('bwrap');

  test.each([
    ['.env', { '.env': 'DB_PASSWORD=tulip-91-river' }],
    ['local', { 'local/db.yml': 'password: tulip-91-river' }],
  ])('%s, which holds a secret', async (entry, ignored) => {
    const root = project(`cat ${Object.keys(ignored)[0]}`, { ignored });
    expect(await expectFix(root, `link: [${entry}]`, NOT_TRIED)).not.toContain('tulip');
  });

  test('a login in the home folder', async () => {
    write(homedir(), { '.cloud/profile': 'abc' });
    await expectFix(project('cat ~/.cloud/profile'), 'link: [~/.cloud/profile]', NOT_TRIED);
  });

  test('a secret variable, whose value is redacted once it is passed', async () => {
    vi.stubEnv('SHOP_TOKEN', 'tulip-91-river');
    const root = project('set -u; echo $SHOP_TOKEN');
    expect(await expectFix(root, 'env: [SHOP_TOKEN]', NOT_TRIED)).not.toContain('tulip');
    const session = open(root);
    const id = commission(session, 'echo "is $SHOP_TOKEN"', { kind: 'document' });
    await runNight(session);
    expect(JSON.stringify(outcomeOf(session, id).attempt)).toContain('is [secret]');
  });

  test('a service on this machine, and no other', async () => {
    const service = await listener();
    const other = await listener();
    const get = ({ url }) => `node -e 'require("http").get("${url}", () => process.exit())'`;
    const root = project(`${get(other)} 2>/dev/null; ${get(service)}`);
    await expectFix(root, `ports: [${new URL(service.url).port}]`, NOT_TRIED);
    expect(service.requests).toHaveLength(1);
    expect(other.requests).toHaveLength(0);
  });

  test.each([
    ['docker.sock', 'sandbox: off'],
    ['database.sock', 'database.sock]'],
  ])('the socket %s', async (name, line) => {
    const socket = await server(join(folder(), name), 'ok');
    const run = `node -e 'require("http").get({ socketPath: "${socket}" }, () => process.exit())'`;
    await expectFix(project(run), line, NOT_TRIED);
  });

  describe('with curl', () => {
    needs('curl');
    test('a download that the tests keep', async () => {
      vi.stubEnv('http_proxy', `http://127.0.0.1:${(await server(0, 'words')).port}`);
      const run = 'test -f ~/words || curl -fsSo ~/words http://files.invalid/words';
      await expectFix(project(run), 'downloads something', NOT_TRIED);
    });
  });
});

describe('when no setting is the cure', () => {
  test('a set-up that cannot reach a host is not told that it lacks the network', async () => {
    const setup = `printf 'npm error %s\\n' 'RequestError: getaddrinfo ENOTFOUND files.invalid' 'A complete log of this run' >&2; exit 1`;
    const { detail, fix } = await doctor(project('true', { checkout: { setup } }));
    expect(detail).toContain('ENOTFOUND files.invalid');
    expect(fix).toBe('Correct checkout.setup');
  });

  needs('bwrap');

  test.each([
    ['an edit', 'grep -q new a.txt', { 'a.txt': 'new' }, 'your changes to a.txt, which are not committed on main'],
    ['a new file', 'cat b.txt', { 'b.txt': 'new' }, 'b.txt, which is not committed'],
  ])('%s is to be committed', async (_, run, files, cause) => {
    const root = project(run, { committed: { 'a.txt': 'old' } });
    write(root, files);
    const { fix } = await doctor(root);
    expect(fix).toContain(cause);
    expect(fix).toContain(PASSED);
    commit(root, 'Finish');
    expect(await doctor(root)).toMatchObject({ result: 'pass' });
  });

  test('tags are to be fetched, and a checkout then has them', async () => {
    const root = project('git describe --tags');
    expect((await doctor(root)).fix).toContain('git fetch --tags');
    git(root, 'tag', 'v1');
    expect(await doctor(root)).toMatchObject({ result: 'pass' });
  });

  test('a build folder with no known build is not offered as a link', async () => {
    const { fix } = await doctor(project('cat build/app', { ignored: { 'build/app': '' } }));
    expect(fix).toContain('Add the command that builds it');
    expect(fix).not.toContain('checkout: ');
  });

  test('a test that is simply red is blamed on nothing', async () => {
    const root = project('echo "missing data: expected 2"; cat gone.txt', {
      ignored: { 'data/a': '', 'node_modules/a/index.js': '' },
    });
    write(root, { 'notes.txt': '' });
    expect((await doctor(root)).fix).toContain('No difference');
  });

  test('a seat’s key is not offered, and cannot be passed', async () => {
    vi.stubEnv('MY_KEY', 'tulip-91-river');
    const seats = {
      main: { provider: 'openai', model: 'm', keyEnv: 'MY_KEY', budgets: [{ tokens: 1000, per: 'day' }] },
    };
    expect((await doctor(project('set -u; : $MY_KEY', { seats }))).fix).toContain('which work is never given');
    expect(ConfigSchema.safeParse({ seats, checkout: { env: ['MY_KEY'] } }).error.message).toContain('never given');
  });
});

describe('the set-up that init would write', () => {
  needs('bwrap');
  const committed = { 'package.json': '{"workspaces":[],"scripts":{"test":"false","prepare":"touch prepared"}}' };

  test('is the last resort', async () => {
    const root = project('test -f prepared', { committed });
    await expectFix(root, 'checkout: {setup: npm install --no-package-lock}', PASSED);
  });

  test('is not offered if the check fails all the same', async () => {
    expect((await doctor(project('false', { committed }))).fix).toContain('No difference');
  });
});

describe('at night', () => {
  needs('bwrap');
  const ignored = { 'data/a.csv': '1' };
  const hint = 'It seems that it needs data, which git ignores. In steward.yaml, put `link: [data]` under checkout';

  test('a commission’s check and the check of the base name the same cause', async () => {
    const session = watched(project('cat data/a.csv', { ignored }));
    const id = commission(session, 'echo 1 > new', { checks: ['test'] });
    await runNight(session);
    expect(outcomeOf(session, id).attempt.verdict.reasons[0].message).toContain(hint);
    expect(session.latest().whyUnavailable).toContain(hint);
  });

  test('so does a test that has never passed on the base', async () => {
    const session = watched(
      project('echo "TAP version 13\n1..1"; cat data/a.csv || ! echo "not ok 1 - reads"', { ignored }),
    );
    await session.check();
    expect(sayWhyRed(session.latest().breakages[0])).toContain(hint);
  });

  test('a file that the work removed is not one to lend', async () => {
    const root = project('true', { committed: { 'data/a.csv': '1' } });
    const ran = await checkOnce(root, 'rm data/a.csv; cat data/a.csv');
    expect(ran).toMatchObject({ result: 'fail', hint: null });
  });

  test('a lent folder beside the workspace is read-only, and cannot stand in for one of Steward’s', async () => {
    const parent = folder({ 'lib/a': '1', 'check/a': '1' });
    const root = join(parent, 'app');
    mkdirSync(root);
    git(root, 'init', '--initial-branch=main');
    commit(root, 'Begin', {
      'steward.yaml': 'checks: { test: cat ../lib/a && ! touch ../lib/b }\ncheckout: { link: [../lib] }',
    });
    expect(await doctor(root)).toMatchObject({ result: 'pass' });
    expect(existsSync(join(parent, 'lib/b'))).toBe(false);
    write(root, { 'steward.yaml': 'checks: { test: "true" }\ncheckout: { link: [../check] }' });
    expect((await doctor(root)).detail).toContain('cannot lend ../check');
  });
});

test.each(['a, b: [c] # d', 'two\nlines', `"quoted" it's`, 'true', `${'long '.repeat(60)}line`])(
  'a line holds %j as it is',
  (setup) => {
    const line = yamlLine('checkout', { setup, link: [setup] });
    expect(line).not.toContain('\n');
    expect(parse(line)).toEqual({ checkout: { setup, link: [setup] } });
  },
);
