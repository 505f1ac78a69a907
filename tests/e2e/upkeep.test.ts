import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { systemServiceFor } from '../../app/operations/system-service.js';
import { applyRetention } from '../../app/usecases/upkeep.js';
import { DAY } from '../../core/time/duration.js';
import { workspaceAt } from '../../core/workspace.js';
import { findExpired } from '../../orchestrator/night/retention.js';
import { reportPath } from '../../reports/render/files.js';
import { markNarrated } from '../../store/reports.js';
import { cli } from '../support/cli.js';
import { commit, folder, git, read, repository, write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { listener } from '../support/servers.js';
import { commission, open, runNight } from '../support/session.js';
import { liveWorkspace, settings } from '../support/unattended.js';

const resultsOf = ({ stdout }) => Object.fromEntries(JSON.parse(stdout).map(({ check, result }) => [check, result]));

async function afterANight() {
  const root = repository(settings({ redis: 'off' }));
  const commands = cli(root);
  await commands.json('commission', 'add', 'Work', '--run', 'echo 42 > out', '--check', 'true', '--evidence', 'out');
  await commands.json('night');
  return { root, ...commands };
}

describe('doctor', () => {
  needs('redis-server', 'bwrap');

  test('tests each part for real, says how to fix each failure, and leaves no state', async () => {
    const working = await listener();
    const broken = await listener(404);
    const notify = [working, broken].map(({ url }) => ({ type: 'ntfy', url: `${url}/topic` }));
    const checks = { good: 'test -f steward.yaml', uncommitted: 'test -f local', absent: 'no-such-runner' };
    const root = repository(
      settings({
        voice: { engine: 'flite' },
        notify,
        checks,
        jobs: { typo: { schedule: '@daily', run: './scripts/typo.sh' } },
      }),
    );
    write(root, { local: '' });
    const ran = await cli(root).run('doctor', '--json');
    expect(ran.exit).toBe(1);
    expect(resultsOf(ran)).toMatchObject({
      redis: 'pass',
      sandbox: 'pass',
      voice: 'pass',
      heartbeat: 'off',
      'notify ntfy': 'pass',
      'notify ntfy-2': 'fail',
      'job typo': 'fail',
      'check good': 'pass',
      'check uncommitted': 'fail',
      'check absent': 'unavailable',
    });
    expect(JSON.parse(ran.stdout).filter(({ result, fix }) => result !== 'pass' && !fix)).toEqual([]);
    expect(working.requests).toHaveLength(1);
    expect(existsSync(join(root, '.steward'))).toBe(false);
  });
});

test('a backup restores the record, its reports and its evidence, and what it replaces is kept', async () => {
  const { root, json } = await afterANight();
  const backup = join(folder(), 'backup');
  const before = await json('commission', 'show', '1');
  await json('backup', backup);
  await json('item', 'add', 'Since the backup');
  const { replaced } = await json('restore', backup);
  expect(await json('item', 'list')).toHaveLength(1);
  expect(readdirSync(replaced)).toEqual(expect.arrayContaining(['steward.db']));

  rmSync(workspaceAt(root).state, { recursive: true });
  await json('restore', backup);
  expect(await json('commission', 'show', '1')).toEqual(before);
  expect(new Set((await json('verify')).map(({ result }) => result))).toEqual(new Set(['pass']));
});

test('a backup works while Steward runs and overwrites no other file, and restore needs a complete file and a stopped Steward', async () => {
  const { root, up, run, json } = liveWorkspace({}, { notes: 'Mine' });
  const { child, ended } = await up();
  await json('backup', 'backup');
  expect((await run('backup', 'notes')).exit).toBe(2);
  expect(read(root, 'notes')).toBe('Mine');
  expect((await run('restore', 'backup')).exit).toBe(3);
  child.kill('SIGTERM');
  await ended;
  write(root, { cut: readFileSync(join(root, 'backup')).subarray(0, 20_000) });
  expect((await run('restore', 'cut')).exit).toBe(2);
});

test('work with outside effects is not repeated after a restore without asking', async () => {
  const { json } = cli(folder(settings({ redis: 'off' })));
  await json('commission', 'add', 'Send', '--run', 'echo sent', '--effect', 'network');
  await json('card', 'answer', 'card-1', 'once');
  for (const command of [['backup', 'copy'], ['night'], ['restore', 'copy'], ['night']]) await json(...command);
  expect(await json('commission', 'list')).toMatchObject([{ state: 'waiting', attempts: [] }]);
  expect(await json('card', 'list')).toMatchObject([{ blocks: ['commission-1'] }]);
});

test('verify finds edited history, changed evidence, a lost report and a branch that has moved', async () => {
  const { root, run } = await afterANight();
  open(root).store.db.exec('DROP TRIGGER events_no_delete; DELETE FROM events WHERE id = 2');
  write(root, { '.steward/attempts/commission-1.1/evidence/out': '43' });
  rmSync(join(root, '.steward/reports'), { recursive: true });
  git(root, 'switch', 'steward/1-work');
  commit(root, 'More', { out: '44' });
  const ran = await run('verify', '--json');
  expect(ran.exit).toBe(1);
  expect(resultsOf(ran)).toEqual({
    store: 'pass',
    verdicts: 'pass',
    history: 'fail',
    evidence: 'fail',
    reports: 'fail',
    branches: 'fail',
  });
});

test('retention removes old audio and merged branches, and keeps reports and unmerged work', async () => {
  const session = open(repository());
  const { root, store, workspace, clock } = session;
  for (const title of ['merged', 'unmerged']) commission(session, `echo x > ${title}`, { title, checks: ['true'] });
  const { report } = await runNight(session);
  write(workspace.reports, { [`${report.id}/report.mp3`]: 'audio' });
  markNarrated(store, { report: report.id, corrections: 0 }, 1);
  git(root, 'merge', 'steward/1-merged');
  expect(await findExpired(session.store, session.config)).toEqual({ audio: [], branches: [] });

  clock.advance(91 * DAY);
  await applyRetention(session, false);
  expect(git(root, 'branch', '--list', 'steward/*')).toBe('steward/2-unmerged');
  expect(['audio', 'html'].map((file) => existsSync(reportPath(workspace, report.id, file)))).toEqual([false, true]);
});

test.runIf(process.platform === 'linux')(
  'service install writes the unit that it prints and starts it, and uninstall undoes that',
  async () => {
    const bin = folder();
    write(bin, { systemctl: `#!/bin/sh\necho "$@" >> ${bin}/calls\n` });
    const root = folder(settings({ heartbeat: { urlEnv: 'MONITOR' } }));
    const { json, run } = cli(root, { PATH: `${bin}:${process.env.PATH}` });
    const { path, text, name } = await json('service', 'print');
    expect(await run('service', 'install')).toMatchObject({
      exit: 0,
      stderr: expect.stringContaining('will not have MONITOR'),
    });
    expect(read(path)).toEqual(text);
    expect(text).toMatch(`"-C" "${root}" "up" "--exit-on-update"`);
    await json('service', 'uninstall');
    const verbs = ['enable', 'restart', 'disable --now'].map((verb) => `--user ${verb} ${name}.service\n`);
    expect(existsSync(path)).toBe(false);
    expect(read(bin, 'calls')).toBe(`--user daemon-reload\n${verbs.join('')}`);
  },
);

test('a workspace’s path is escaped in a systemd unit and in a launch agent', () => {
  const workspace = workspaceAt('/a "b" $c 5% <d>');
  expect(systemServiceFor(workspace, 'linux').text).toContain('"/a \\"b\\" $$c 5%% <d>"');
  expect(systemServiceFor(workspace, 'darwin').text).toContain('<string>/a &quot;b&quot; $c 5% &lt;d&gt;</string>');
});
