/** Runs before each test file: no test sees the developer's variables, home folder or git configuration. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';
import which from 'which';

// Files share a process, and no hook runs for a file whose tests are all skipped. So TMPDIR may be an earlier file's.
process.env.VITEST_TMPDIR ??= realpathSync(tmpdir());
const folder = mkdtempSync(join(process.env.VITEST_TMPDIR, 'st-'));

// The sandbox mounts every toolchain on the PATH for each command, and a version manager's shims start slowly.
// So the PATH is short, and `needs` adds to it from the developer's.
process.env.VITEST_FULL_PATH ??= process.env.PATH;
const gitFolder = dirname(which.sync('git', { path: process.env.VITEST_FULL_PATH }));
process.env.PATH = [...new Set([dirname(process.execPath), gitFolder, '/usr/bin', '/bin'])].join(':');

for (const name of Object.keys(process.env)) {
  if (!/^(PATH|CI|NODE_ENV|VITEST.*)$/.test(name)) delete process.env[name];
}
Object.assign(process.env, { HOME: join(folder, 'home'), TMPDIR: folder, TZ: 'UTC', GIT_CONFIG_NOSYSTEM: '1' });
// Keeps tests from asking the real machine to stay awake.
process.env.DBUS_SYSTEM_BUS_ADDRESS = `unix:path=${folder}/no-bus`;
mkdirSync(join(folder, 'home'));

fc.configureGlobal({ seed: 7, numRuns: 200 });

afterAll(() => rmSync(folder, { recursive: true, force: true }));
