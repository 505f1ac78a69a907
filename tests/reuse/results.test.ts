import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { attemptFacts } from '../../app/views/attempt-facts.js';
import { readProcessStat, thisProcess } from '../../core/process/identity.js';
import { HOUR } from '../../core/time/duration.js';
import { checkBase, recheck, runChecksOnBase } from '../../jobs/worker/checks/recheck.js';
import { isSameNight } from '../../jobs/worker/reuse/age.js';
import { NightCache, removeOldEntries } from '../../jobs/worker/reuse/cache.js';
import { keyOf } from '../../jobs/worker/reuse/keys.js';
import { takeLock } from '../../jobs/worker/reuse/lock.js';
import { gate } from '../../orchestrator/gates/gate.js';
import { commit, folder, git, repository, write } from '../support/files.js';
import { healthSettings } from '../support/health.js';
import { attempts, countRuns, STAMP } from '../support/reuse.js';
import { commission, manualClock, open, outcomeOf, runNight } from '../support/session.js';

const { signal } = new AbortController();
const SETUP = `mkdir out && ${STAMP} | tee out/stamp`;

/** The run on the base that an attempt would get, with none of the attempt's other steps. */
function onBase({ orderWith, folders, clock }, settings = {}, reuse = 'result') {
  return runChecksOnBase(orderWith(settings), folders, clock, signal, reuse).then(([run]) => run);
}

test('the health check and commissions that run at once share one set-up and one run on the base', async () => {
  const root = repository({ 'deps.txt': 'one', '.gitignore': 'out' });
  const session = open(root, {
    concurrency: 3,
    health: healthSettings(),
    checks: { test: { run: `cat out/stamp; ${STAMP}` } },
    checkout: { setup: SETUP, setupInputs: ['deps.txt'] },
  });
  const ids = [1, 2, 3].map((n) => commission(session, `echo > file-${n}`, { checks: ['test'], timeoutMs: HOUR / 2 }));
  await runNight(session);
  const done = ids.map((id) => outcomeOf(session, id));
  expect(done.map(({ state }) => state)).toEqual(['passed', 'passed', 'passed']);
  const receipts = done.flatMap(({ attempt }) => attempt.outcome.receipts);
  expect(countRuns(receipts)).toEqual({ checks: 4, setups: 1 });
  // Every commission reused it, so it was the health check that ran.
  expect(receipts.filter(({ on, reusedFrom }) => on === 'base' && reusedFrom)).toHaveLength(3);
  expect(Object.fromEntries(attemptFacts(done[2].attempt, [], session.workspace, 'UTC')).Reused).toBe(
    'the set-up, which ran at 2026-01-07 12:00\nthe check "test" on the base, which ran at 2026-01-07 12:00',
  );
});

test('a result is reused only while everything that the check can see is the same', async () => {
  const lent = folder({ 'deep/file': 'one' });
  const project = attempts({}, { link: [lent], access: { env: ['COLOUR'], ports: [], tmpfs: [], allowOnMac: [] } });
  const isReused = async (settings) => (await onBase(project, settings)).reusedFrom !== undefined;
  expect(await isReused()).toBe(false);
  expect(await isReused({ title: 'Other work' })).toBe(true);
  const otherTerms = [
    { check: `${STAMP} ` },
    { junit: 'report.xml' },
    { setup: 'true' },
    { sandbox: 'off' },
    { blind: true },
    { terms: { timeoutMs: 59_000 } },
  ];
  for (const settings of otherTerms) expect(await isReused(settings), JSON.stringify(settings)).toBe(false);
  const changes = [
    () => write(lent, { 'deep/file': 'two' }),
    () => vi.stubEnv('COLOUR', 'red'),
    () => git(project.root, 'tag', 'v1'),
    () => git(project.root, 'commit', '--amend', '--message', 'The same tree'),
    () => project.clock.advance(12 * HOUR),
    () => project.clock.jump(-1),
  ];
  for (const change of changes) {
    change();
    expect(await isReused(), String(change)).toBe(false);
  }
  expect(await isReused()).toBe(true);
});

test('neither a clock that is set back nor a restart makes a night longer', () => {
  const then = { at: 0, sinceBoot: HOUR, boot: 'a' };
  expect(isSameNight(then, { at: 11 * HOUR, sinceBoot: 12 * HOUR, boot: 'a' })).toBe(true);
  expect(isSameNight(then, { at: HOUR, sinceBoot: 13 * HOUR, boot: 'a' })).toBe(false);
  expect(isSameNight(then, { at: HOUR, sinceBoot: 2 * HOUR, boot: 'b' })).toBe(false);
});

test.for([
  ['is unavailable', { check: 'exit 127' }],
  ['has the network', { terms: { effects: ['network'] } }],
  ['may reach a service', { access: { env: [], ports: [45678], tmpfs: [], allowOnMac: [] }, sandbox: 'off' }],
  ['names its commission', { check: 'test -n "$STEWARD_COMMISSION"' }],
])('a check that %s runs each time', async ([, settings]) => {
  const project = attempts({}, settings);
  await onBase(project);
  const second = await onBase(project);
  expect(second.reusedFrom).toBeUndefined();
  expect(second.ending.code).toBe(settings.check === 'exit 127' ? 127 : 0);
});

test('only the work is told its commission unasked', async () => {
  const { attempt } = attempts({ tell: 'echo "[$STEWARD_COMMISSION]"' });
  const { setup, command, base } = await attempt({ setup: 'sh tell', run: 'sh tell | tee added', check: 'sh tell' });
  expect([setup, command, base].map(({ stdout }) => stdout)).toEqual(['[]\n', '[commission-1]\n', '[]\n']);
});

test('a failure is shared once it has repeated, and a fix is still confirmed by real runs', async () => {
  const project = attempts({}, { setup: SETUP, check: `${STAMP}; grep new src/code` });
  const runs = [await onBase(project), await onBase(project)];
  const { on } = await project.attempt({ run: 'echo new > src/code' });
  expect(on('base')[0]).toMatchObject({ stdout: runs[1].stdout, reusedFrom: expect.any(Number) });
  for (const confirming of [on('base')[1], on('candidate')[1]]) {
    expect(confirming).not.toHaveProperty('reusedFrom');
    expect(confirming).not.toHaveProperty('setupReusedFrom');
  }
});

test('a result that a rerun contradicts is not reused again that night', async () => {
  const outside = folder();
  const project = attempts({}, { sandbox: 'off', check: `test ! -e ${outside}/broken` });
  await onBase(project);
  write(outside, { broken: '' });
  const { on } = await project.attempt();
  expect(on('base').map(({ ending }) => ending.code)).toEqual([1, 1]);
  for (let run = 0; run < 3; run += 1) expect(await onBase(project)).not.toHaveProperty('reusedFrom');
});

test('a failure is not served once the author has fixed their machine', async () => {
  const outside = folder();
  const failed = async (check) => {
    const project = attempts({}, { sandbox: 'off', check });
    for (const reuse of ['result', 'confirm']) await onBase(project, {}, reuse);
    return project;
  };
  const [forHealth, forWork] = [await failed(`test -e ${outside}/tool`), await failed(`test -e ${outside}/tool`)];
  write(outside, { tool: '' });
  expect((await onBase(forHealth)).ending.code).toBe(0);
  const { order, outcome, on } = await forWork.attempt();
  expect(on('base').map(({ ending }) => ending.code)).toEqual([0, 0]);
  expect(gate(order, outcome).reasons).toEqual([]);
});

test('doctor, init, recheck and a merge reuse nothing', async () => {
  const project = attempts({}, { setup: SETUP, setupInputs: ['deps.txt'] });
  const { root, folders, clock, orderWith, attempt } = project;
  await onBase(project);
  const [tried] = await checkBase(orderWith(), folders, clock, signal);
  const order = orderWith();
  git(root, 'switch', '--create', 'work');
  commit(root, 'The work', { added: 'new' });
  const tip = git(root, 'rev-parse', 'HEAD');
  const { receipts } = await attempt({ recheck: { commit: tip, report: '' }, carried: tip });
  expect(receipts.filter(({ type }) => type === 'check')).toHaveLength(2);
  expect(JSON.stringify([tried, receipts])).not.toMatch(/reusedFrom/i);

  const [merged] = await recheck(order, tip, folders, clock, signal);
  expect(merged).toMatchObject({ ending: { code: 0 } });
  expect(JSON.stringify(merged)).not.toMatch(/reusedFrom/i);
});

test('saved output holds no secret', async () => {
  vi.stubEnv('SERVICE_TOKEN', 'sesame-4f9c2b7a1d');
  const access = { env: ['SERVICE_TOKEN'], ports: [], tmpfs: [], allowOnMac: [] };
  const project = attempts({}, { access, setup: 'echo "set-up $SERVICE_TOKEN"', check: 'echo "check $SERVICE_TOKEN"' });
  await onBase(project);
  const saved = spawnSync('grep', ['-rh', '', join(project.folders.home, 'reuse')], { encoding: 'utf8' }).stdout;
  expect(saved).toMatch(/"stdout":"set-up /);
  expect(saved).toMatch(/"stdout":"check /);
  expect(saved).not.toContain('sesame');
});

test('an attempt that waits runs the check itself if the one that it waits for is stopped', async () => {
  const outside = folder();
  const check = `if mkdir ${outside}/first; then sleep 60; fi`;
  const { orderWith, folders, clock } = attempts({}, { sandbox: 'off', check });
  const start = (stop) => runChecksOnBase(orderWith(), folders, clock, stop, 'result');
  const first = new AbortController();
  const running = start(first.signal);
  await vi.waitUntil(() => existsSync(join(outside, 'first')), 20_000);
  const waiting = start(signal);
  first.abort();
  expect((await running)[0].ending.kind).toBe('stopped');
  const [run] = await waiting;
  expect(run.ending.code).toBe(0);
  expect(run).not.toHaveProperty('reusedFrom');
});

test('a wait ends when the holder dies, at the time limit, or on a stop', async () => {
  const holder = spawn('sleep', ['60']);
  const path = join(folder(), 'lock');
  const owner = { ...thisProcess(), pid: holder.pid, startedAt: readProcessStat(holder.pid)?.startedAt ?? null };
  symlinkSync(JSON.stringify(owner), path);
  const clock = manualClock();
  const stop = new AbortController();
  const [patient, limited, stopped] = [
    takeLock(path, 2 * HOUR, clock, signal),
    takeLock(path, HOUR, clock, signal),
    takeLock(path, 2 * HOUR, clock, stop.signal),
  ];
  stop.abort();
  (await stopped)();
  clock.advance(HOUR);
  (await limited)();
  expect(await Promise.race([patient, 'waiting'])).toBe('waiting');
  holder.kill('SIGKILL');
  await once(holder, 'exit');
  (await patient)();
  expect(readdirSync(join(path, '..'))).toEqual([]);
});

test('an entry appears whole or not at all, and old ones are deleted', async () => {
  const folders = { home: folder(), scratchList: folder() };
  const clock = manualClock();
  const cache = new NightCache(folders, 'setups', clock);
  const saved = () => readdirSync(join(folders.home, 'reuse', 'setups'));
  await cache.save(keyOf('half'), async (files) => {
    writeFileSync(join(files, 'file'), '');
    expect.soft(saved()).not.toContain(keyOf('half'));
    throw new Error('the disk is full');
  });
  expect(saved()).toEqual([]);

  for (let n = 0; n < 6; n += 1) await cache.save(keyOf(n), async () => ({ n }));
  expect(saved()).toHaveLength(4);
  const found = cache.find(keyOf(5), z.object({ n: z.number() }));
  expect(found.value).toEqual({ n: 5 });
  clock.advance(12 * HOUR);
  await removeOldEntries(folders, clock);
  expect(found.isIntact()).toBe(false);
  expect(saved()).toEqual([]);
});
