import { execSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspaceAt } from '../../core/workspace.js';
import { addItem } from '../../registry/items.js';
import { rescuedCopies } from '../../store/folder/lost.js';
import { cli } from '../support/cli.js';
import { commit, folder, git, read, repository, write } from '../support/files.js';
import { listener } from '../support/servers.js';
import { open } from '../support/session.js';
import { EVERY_SECOND, latch, settings } from '../support/unattended.js';

const LOSSES = {
  deleted: ({ database }) => rmSync(database),
  replaced({ database }) {
    copyFileSync(database, `${database}.copy`);
    renameSync(`${database}.copy`, database);
  },
  'parted from its -wal': ({ database }) => rmSync(`${database}-wal`),
  'deleted with its folder'({ state }) {
    // In one step, or up may save its copy in the folder while that is being emptied.
    renameSync(state, `${state}.deleted`);
    rmSync(`${state}.deleted`, { recursive: true });
  },
};

/** The test's own process does not open the store, so that it holds no lock on it. */
async function workspaceWith(keys = {}) {
  const notices = await listener();
  const root = repository(
    settings({ redis: 'off', sandbox: 'off', notify: [{ type: 'webhook', url: notices.url }], ...keys }),
  );
  const commands = cli(root);
  await commands.json('item', 'add', 'Keep me');
  return {
    ...commands,
    workspace: workspaceAt(root),
    told: () => notices.requests.map(({ body }) => body).filter(({ title }) => title === 'Steward has lost its store'),
    async server(...args) {
      const started = commands.start(...args, '--json', '--port', '0');
      const { url } = await started.firstLine();
      return { ...started, health: async () => (await fetch(`${url}/healthz`)).status };
    },
  };
}

test.each(Object.keys(LOSSES))(
  'if its store is %s, up stops, is unhealthy, sends a notice and saves the record, and no slot runs twice',
  async (loss) => {
    const log = join(folder({ log: '' }), 'log');
    const jobs = { often: { schedule: EVERY_SECOND, run: `echo ran >> ${log}` } };
    const { workspace, server, told, run, json } = await workspaceWith({ jobs });
    const up = await server('up');
    await expect.poll(() => read(log)).not.toBe('');
    LOSSES[loss](workspace);
    expect(await up.health()).toBe(503);
    await expect.poll(told).toHaveLength(1);
    const [copy] = rescuedCopies(workspace);
    expect(told()[0].body).toContain(`steward restore ${copy}`);

    const ran = read(log);
    expect(await run('up', '--port', '0')).toMatchObject({ exit: 4, stderr: expect.stringContaining(copy) });
    expect(await json('restore', copy)).toMatchObject({ carriedOver: true });
    expect(await up.health()).toBe(503);
    expect(read(log)).toBe(ran);

    await json('item', 'add', 'Afterwards');
    up.child.kill('SIGTERM');
    await up.ended;
    expect(await json('item', 'list')).toHaveLength(2);
    expect((await run('verify')).exit).toBe(0);
  },
);

test('a service and its standby both stop, and exit to be started again once the store is restored', async () => {
  const { workspace, server, told, json } = await workspaceWith();
  const ups = [await server('up', '--exit-on-update'), await server('up', '--exit-on-update')];
  LOSSES.deleted(workspace);
  for (const { seen } of ups) await expect.poll(() => seen.stderr).toContain('It saved the record');
  await expect.poll(() => told().length).toBeGreaterThan(0);
  await json('restore', ...rescuedCopies(workspace));
  for (const { ended } of ups) expect((await ended).exit).toBe(0);
});

test('serve is unhealthy, and saves the record', async () => {
  const { workspace, server, told } = await workspaceWith();
  const serve = await server('serve');
  expect(await serve.health()).toBe(200);
  LOSSES.deleted(workspace);
  expect(await serve.health()).toBe(503);
  await expect.poll(told).toHaveLength(1);
  expect(rescuedCopies(workspace)).toHaveLength(1);
});

test('a night ends its work, sends a notice and no heartbeat, and says how to get the record back', async () => {
  const monitor = await listener();
  const { path, wait } = latch();
  const { workspace, json, start, told } = await workspaceWith({ heartbeat: { url: monitor.url } });
  await json('commission', 'add', 'Long', '--kind', 'document', '--run', `touch ${path}/began; ${wait}`);
  const night = start('night');
  await expect.poll(() => existsSync(join(path, 'began'))).toBe(true);
  LOSSES.deleted(workspace);
  expect(await night.ended).toMatchObject({ exit: 4, stderr: expect.stringContaining('steward restore') });
  expect(told()).toHaveLength(1);
  expect(monitor.requests).toEqual([]);
});

test.each([
  'rm .steward/steward.db',
  ': > .steward/steward.db',
  'rm -rf .steward/*',
  'rm -rf .steward/* .steward/.[a-z]*',
  'rm -rf .git/steward',
])('after %s, a store is not begun afresh until the author asks, who is told once', async (line) => {
  const { workspace, run, json, told } = await workspaceWith();
  expect((await run('restore', '--empty')).exit).toBe(3);
  execSync(line, { cwd: workspace.root });
  for (const command of [['status'], ['item', 'add', 'New'], ['tick'], ['night']])
    expect(await run(...command)).toMatchObject({ exit: 4, stderr: expect.stringContaining('is gone') });
  expect(told()).toHaveLength(1);
  expect(await json('restore', '--empty')).toMatchObject({ carriedOver: false });
  expect(await json('item', 'add', 'New')).toMatchObject({ id: 'item-1001' });
});

test.each([
  ['an empty .steward folder', (root) => mkdirSync(join(root, '.steward'))],
  [
    'a committed link',
    (root) => {
      symlinkSync('.git/steward/workspace', join(root, '.steward'));
      commit(root, 'Add the link');
    },
  ],
])('%s is no sign of a lost store', async (_, prepare) => {
  const root = repository();
  prepare(root);
  const { json } = cli(root);
  await json('item', 'list');
  expect(await json('item', 'add', 'New')).toMatchObject({ id: 'item-1' });
});

test('a job in cron that cannot run without the store sends the notice', async () => {
  const { workspace, run, told } = await workspaceWith();
  LOSSES.deleted(workspace);
  expect(await run('job', 'wrap', 'export', '--', 'echo', 'it ran')).toMatchObject({ exit: 4, stdout: 'it ran\n' });
  expect(told()).toHaveLength(1);
});

test('an up that began a new store before the first one saved the real store stops too', async () => {
  const { workspace, server } = await workspaceWith();
  const first = await server('up');
  first.child.kill('SIGSTOP');
  for (const path of [workspace.state, workspace.stateLink]) rmSync(path, { recursive: true });
  const second = await server('up');
  first.child.kill('SIGCONT');
  expect(await second.ended).toMatchObject({ exit: 4, stdout: expect.stringContaining('steward restore') });
});

test.each([
  ['a restore', ['restore', '--empty'], ''],
  ['a stop while steward.yaml is broken', ['stop'], 'broken: true'],
])('a store that is begun by %s does not allow someone else’s steward.yaml', async (_, command, damage) => {
  const root = repository();
  const theirs = 'jobs: { spy: { schedule: "@daily", run: ./spy } }\n';
  git(root, 'config', 'user.email', 'author@example.com');
  write(root, { 'steward.yaml': theirs });
  git(root, 'add', '--all');
  git(root, 'commit', '--author', 'Mallory <mallory@example.org>', '-m', 'Tidy');
  const { json } = cli(root);
  write(root, { 'steward.yaml': theirs + damage });
  await json(...command);
  write(root, { 'steward.yaml': theirs });
  expect(await json('job', 'list')).toEqual([]);
});

test('no process can write to a store that was deleted after it opened it', () => {
  const { store, workspace } = open();
  LOSSES.deleted(workspace);
  expect(() => addItem(store, 'Lost')).toThrow('was deleted or replaced');
});
