/** A real Gitea on loopback, with all that could reach another host turned off. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import which from 'which';
import { freePort } from './servers.js';

export const PASSWORD = 'dummy-password';
const NOBODY = 65534;

/** Collecting garbage is a third of the time that Gitea and gh take to start, and each hook of a push starts Gitea. */
export const QUICK_GO = { GOGC: '800' };

const settings = (home, port) => `
RUN_MODE = prod
WORK_PATH = ${home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${home}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$2$32
DISABLE_WEBHOOKS = true
[api]
MAX_RESPONSE_ITEMS = 5
[oauth2]
ENABLED = false
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[mirror]
ENABLED = false
[repository]
DISABLE_MIGRATIONS = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[log]
LEVEL = Error
`;

/** Variables that lead any request to another host into a closed port. */
export async function closedProxies() {
  const proxy = `http://127.0.0.1:${await freePort()}`;
  const names = ['http_proxy', 'https_proxy', 'all_proxy'].flatMap((name) => [name, name.toUpperCase()]);
  return Object.fromEntries(names.map((name) => [name, proxy]));
}

/** Its pages hold five entries, so that a test of paging is short. Its administrator is `admin`. */
export async function startGitea() {
  // Gitea does not run as root, and another user cannot enter the tests' own temporary folder.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const { VITEST_TMPDIR: outer } = process.env;
  const home = mkdtempSync(join(statSync(outer).mode & 0o001 ? outer : '/tmp', 'st-gitea-'));
  const config = join(home, 'app.ini');
  const port = await freePort();
  writeFileSync(config, settings(home, port));
  if (user.uid) for (const path of [home, config]) chownSync(path, NOBODY, NOBODY);

  const program = realpathSync(which.sync('gitea'));
  const env = { PATH: process.env.PATH, HOME: home, GITEA_WORK_DIR: home, ...QUICK_GO, ...(await closedProxies()) };
  const options = { cwd: home, env, ...user };
  const server = spawn(program, ['--config', config, 'web'], options);
  const ended = once(server, 'exit');
  let output = '';
  for (const stream of [server.stdout, server.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  const stop = async () => {
    server.kill('SIGKILL');
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };

  const url = `http://127.0.0.1:${port}`;
  try {
    const isUp = () => fetch(`${url}/api/healthz`).then(Boolean, () => false);
    await expect.poll(async () => server.exitCode !== null || (await isUp())).toBe(true);
    expect(server.exitCode, output).toBe(null);
    const admin = ['--admin', '--username', 'admin', '--password', PASSWORD, '--email', 'admin@example.com'];
    await promisify(execFile)(program, ['--config', config, 'admin', 'user', 'create', ...admin], options);
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, database: join(home, 'gitea.db'), stop };
}
