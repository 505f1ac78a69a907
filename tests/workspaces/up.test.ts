import { appendFileSync, cpSync, existsSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { ringDoorbell } from '../../core/doorbell.js';
import { systemClock } from '../../core/time/clock.js';
import { workspaceAt } from '../../core/workspace.js';
import { sharedConfigPath, sharedEnvPath, sharedWorkspace } from '../../core/workspaces/folders.js';
import { liveLease } from '../../orchestrator/runtime/lease.js';
import { getLease } from '../../store/lease.js';
import { slotsOf } from '../../store/slots.js';
import { cli, MAIN } from '../support/cli.js';
import { folder, read, repository, write } from '../support/files.js';
import { commission, events, open, outcomeOf } from '../support/session.js';
import { EVERY_SECOND, settings } from '../support/unattended.js';
import { listWorkspaces } from '../support/workspaces.js';

const TICKING = { jobs: { tick: { schedule: EVERY_SECOND, run: 'true' } } };

const live = (root) => open(root, { clock: systemClock() });
const runs = ({ store }) => slotsOf(store, 'tick').filter(({ state }) => state === 'passed').length;
const holderOf = ({ store }) => liveLease(store)?.process.pid;

async function upForAll(flags = [], main = MAIN, env = {}) {
  const started = cli(folder(), env, [], main).start('up', '--all-workspaces', '--json', '--port', '0', ...flags);
  const says = (text) => expect.poll(() => started.seen.stderr).toMatch(text);
  return { ...started, ...(await started.firstLine()), says };
}

test('one process does each workspace’s work with its own variables, and a second takes over when it dies', async () => {
  const keys = { checkout: { env: ['COLOUR'] } };
  const roots = { red: repository(settings(keys)), blue: repository(settings(keys)) };
  listWorkspaces(roots);
  const sessions = Object.entries(roots).map(([name, root]) => {
    writeFileSync(workspaceAt(root).env, `COLOUR=${name}\n`);
    return live(root);
  });
  delete process.env.COLOUR;
  const first = await upForAll();
  expect(first).toMatchObject({ role: 'holder', workspaces: [{ workspace: 'red', problem: null }, { problem: null }] });
  await first.says('blue: Holding the lease');

  // No doorbell is rung, so only the look that an idle workspace takes can find these.
  const ids = Object.keys(roots).map((name, n) =>
    commission(sessions[n], `test $COLOUR = ${name} && echo x > x`, { checks: ['true'], urgent: true }),
  );
  await expect.poll(() => ids.map((id, n) => outcomeOf(sessions[n], id).state)).toEqual(['passed', 'passed']);

  const red = cli(roots.red);
  expect(await red.run('phone')).toMatchObject({ exit: 3, stderr: expect.stringContaining('phone --all-workspaces') });
  expect((await red.run('stop')).stdout).toContain('Other workspaces go on');

  const second = await upForAll();
  expect(second.role).toBe('standby');
  first.child.kill('SIGKILL');
  await expect.poll(() => sessions.map(holderOf)).toEqual([second.child.pid, second.child.pid]);
  second.child.kill('SIGTERM');
  expect((await second.ended).exit).toBe(0);
  expect(sessions.map(({ store }) => getLease(store).expiresAt)).toEqual([null, null]);
});

test('workspaces that are missing, misconfigured or corrupt hold up no other, and start once they are put right', async () => {
  const roots = {
    gone: folder(settings()),
    typo: folder({ 'steward.yaml': 'nihgt: 1' }),
    corrupt: folder(settings()),
    good: folder(settings(TICKING)),
  };
  listWorkspaces(roots);
  const away = join(folder(), 'away');
  renameSync(roots.gone, away);
  const { database } = workspaceAt(roots.corrupt);
  writeFileSync(database, 'Not a database. '.repeat(500));
  const good = live(roots.good);
  const up = await upForAll();
  const problems = [/is missing/, /nihgt/, /not a database/].map((cause) => expect.stringMatching(cause));
  expect(up.workspaces.map(({ problem }) => problem)).toEqual([...problems, null]);
  await expect.poll(() => runs(good)).toBeGreaterThan(0);

  renameSync(away, roots.gone);
  write(roots.typo, settings());
  rmSync(database);
  for (const name of ['gone', 'typo', 'corrupt']) await up.says(`${name}: It works again.`);
});

test.each([repository, folder])(
  'a workspace that goes missing during its work is not made again (%#)',
  async (make) => {
    const root = make(settings());
    listWorkspaces({ gone: root });
    const session = live(root);
    const up = await upForAll();
    const id = commission(session, 'sleep 600', { kind: 'document', urgent: true });
    ringDoorbell(session.workspace.doorbell);
    await expect.poll(() => outcomeOf(session, id).attempt?.state).toBe('started');
    const away = join(folder(), 'away');
    renameSync(root, away);
    await up.says(`gone: ${root} is missing`);
    expect(existsSync(root)).toBe(false);
    renameSync(away, root);
    await up.says('gone: It works again.');
  },
);

test('a store that stays locked, and a lease that another up holds, are reported and hold up no other', async () => {
  const roots = { locked: folder(settings(TICKING)), held: folder(settings()), good: folder(settings(TICKING)) };
  listWorkspaces(roots);
  const [locked, held, good] = Object.values(roots).map(live);
  const plain = cli(roots.held).start('up', '--json', '--port', '0');
  await plain.firstLine();
  const up = await upForAll();
  const lock = new Database(locked.workspace.database);
  onTestFinished(() => lock.close());
  lock.exec('BEGIN IMMEDIATE');
  const before = runs(good);
  await up.says(/locked: Another process has locked/);
  expect(runs(good)).toBeGreaterThan(before + 1);
  await up.says(`held: Process ${plain.child.pid} ("steward up") holds its lease.`);

  lock.exec('ROLLBACK');
  plain.child.kill();
  for (const name of ['locked', 'held']) await up.says(`${name}: It works again.`);
  expect(holderOf(held)).toBe(up.child.pid);
  expect(events(good, 'lease.taken')).toHaveLength(1);
});

test('edits to the list and to steward.yaml take effect with no restart', async () => {
  const roots = { leaving: folder(settings()), moving: folder(settings()), joining: folder(settings()) };
  listWorkspaces(roots);
  const list = (paths) => {
    const workspaces = Object.entries(paths).map(([name, path]) => ({ id: `ws-${name}`, name, path }));
    writeFileSync(sharedConfigPath(), stringify({ workspaces }));
  };
  list({ leaving: roots.leaving, moving: roots.moving });
  const up = await upForAll();
  writeFileSync(sharedConfigPath(), 'workspaces: [');
  await up.says('The last good list of workspaces is in force.');

  const moved = join(folder(), 'moved');
  renameSync(roots.moving, moved);
  list({ moving: moved, joining: roots.joining });
  await up.says('joining: Holding the lease');
  await up.says(/leaving: .* is no longer listed/);
  expect(holderOf(live(roots.leaving))).toBeUndefined();
  await up.says('moving: Holding the lease, as generation 2.');
  expect(existsSync(roots.moving)).toBe(false);

  write(roots.joining, settings(TICKING));
  const joining = live(roots.joining);
  await expect.poll(() => runs(joining)).toBeGreaterThan(0);
});

test('with the shared store damaged jobs go on, and the page comes once the store is moved away', async () => {
  const root = folder(settings(TICKING));
  listWorkspaces({ one: root });
  write(sharedWorkspace().state, { 'steward.db': 'Not a database. '.repeat(500) });
  const session = live(root);
  const up = await upForAll();
  expect(up.url).toBeNull();
  await up.says(/The shared store cannot be used: .*not a database\. Jobs go on/);
  await expect.poll(() => runs(session)).toBeGreaterThan(0);
  renameSync(sharedWorkspace().root, join(folder(), 'damaged'));
  await up.says('The shared store works again. The reports are at http');
});

test('with --exit-on-update, every workspace makes way for the new version', async () => {
  const roots = { one: folder(settings()), two: folder(settings()) };
  listWorkspaces(roots);
  const copy = folder();
  const project = join(dirname(MAIN), '../..');
  cpSync(dirname(MAIN), join(copy, 'dist/bin'), { recursive: true });
  for (const name of ['node_modules', 'package.json']) symlinkSync(join(project, name), join(copy, name));
  const main = join(copy, 'dist/bin/steward.cjs');
  const up = await upForAll(['--exit-on-update'], main);
  appendFileSync(main, '\n');
  expect(await up.ended).toMatchObject({ exit: 0, stderr: expect.stringContaining('making way') });
  for (const root of Object.values(roots)) expect(getLease(live(root).store).expiresAt).toBeNull();
});

test.runIf(process.platform === 'linux')(
  'one service replaces the workspaces’ own, and names a missing key',
  async () => {
    const bin = folder();
    write(bin, { systemctl: `#!/bin/sh\necho "$@" >> ${bin}/calls\n` });
    const [one, two] = ['MONITOR', 'SHARED_MONITOR'].map((urlEnv) => folder(settings({ heartbeat: { urlEnv } })));
    listWorkspaces({ one, two });
    writeFileSync(sharedEnvPath(), 'SHARED_MONITOR=http://127.0.0.1:1\n');
    const { json, run } = cli(one, { PATH: `${bin}:${process.env.PATH}` });
    const own = await json('service', 'install');
    const { stdout, stderr } = await run('service', 'install', '--all-workspaces');
    expect(stdout).toContain(`It replaces ${own.name}`);
    expect(stderr).toContain('one: The service will not have MONITOR.');
    expect(stderr).not.toContain('SHARED_MONITOR');
    expect(existsSync(own.path)).toBe(false);
    expect(read(bin, 'calls')).toContain(`disable --now ${own.name}`);

    const { path, text } = await json('service', 'print', '--all-workspaces');
    expect(read(path)).toBe(text);
    expect(text).toContain('"up" "--all-workspaces" "--exit-on-update"');
    expect(text).toContain(`XDG_CONFIG_HOME=${process.env.XDG_CONFIG_HOME}`);
    expect((await run('service', 'install')).exit).toBe(3);
    await json('service', 'uninstall', '--all-workspaces');
    expect(existsSync(path)).toBe(false);
  },
);

test('an error that nothing catches restarts the workspace that it came from, and no other', async () => {
  const roots = { faulty: folder(settings()), good: folder(settings()) };
  listWorkspaces(roots);
  const planted = folder({
    'plant.cjs': `const fs = require('node:fs');
      const { watch } = fs;
      fs.watch = (path, ...rest) => {
        if (!path.startsWith(${JSON.stringify(roots.faulty)})) return watch(path, ...rest);
        fs.watch = watch;
        setTimeout(() => Promise.reject(new Error('planted')), 100);
        return watch(path, ...rest);
      };`,
  });
  const up = await upForAll([], MAIN, { NODE_OPTIONS: `--require ${planted}/plant.cjs` });
  await up.says('faulty: It stopped on an error, and is being started again: planted');
  await up.says('faulty: It works again.');
  expect(Object.values(roots).map((root) => getLease(live(root).store).generation)).toEqual([2, 1]);
});
