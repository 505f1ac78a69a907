import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attemptsOf } from '../../store/attempts.js';
import { getLease } from '../../store/lease.js';
import { slotsOf } from '../../store/slots.js';
import { cli } from '../support/cli.js';
import { folder, git, read, repository } from '../support/files.js';
import { needs, sleeper } from '../support/programs.js';
import { commission, events, open, outcomeOf, runNight } from '../support/session.js';
import { EVERY_SECOND, latch, liveWorkspace, pauseBetweenWrites, settings } from '../support/unattended.js';

const statesOf = ({ store }, id) => attemptsOf(store, id).map(({ state }) => state);

test('a slot whose Steward is killed after its effect is unknown, and is not run again', async () => {
  const { run: sleep, sleeping } = sleeper();
  const jobs = { pay: { schedule: '30 8 * * *', run: `echo paid >> out/ledger; ${sleep}`, writes: ['out'] } };
  const root = folder(settings({ jobs }));
  const { start, json } = cli(root);
  await json('--now', '2026-01-07T08:00:00Z', 'tick');
  const ticking = start('--now', '2026-01-07T08:30:00Z', 'tick');
  await expect.poll(sleeping).toHaveLength(1);
  ticking.child.kill('SIGKILL');
  await ticking.ended;

  await json('--now', '2026-01-07T08:30:20Z', 'tick');
  expect(await json('job', 'history', 'pay')).toMatchObject([{ result: 'unknown' }]);
  expect(read(root, 'out/ledger')).toBe('paid\n');
  expect(sleeping()).toEqual([]);
});

describe('with two Stewards on one workspace', () => {
  needs('redis-server');

  test('the standby takes over from a killed holder, and the dead worker’s commission runs again, once', async () => {
    const held = latch();
    const live = liveWorkspace({ checkout: { link: [held.path] } });
    const first = await live.up();
    const second = await live.up();
    expect(first.role).toBe('holder');
    expect(second.role).toBe('standby');
    expect(readdirSync(live.workspace.scratch), 'only the holder has a Redis').toHaveLength(1);

    const id = commission(live, `${held.wait}; echo done`, { kind: 'document', urgent: true });
    await expect.poll(() => statesOf(live, id)).toEqual(['started']);
    first.child.kill('SIGKILL');
    await expect.poll(() => statesOf(live, id)).toEqual(['unknown', 'started']);
    expect(getLease(live.store)).toMatchObject({ generation: 2, process: { pid: second.child.pid } });

    held.release();
    await expect.poll(() => outcomeOf(live, id).state).toBe('passed');
    expect(statesOf(live, id)).toEqual(['unknown', 'judged']);
    expect(await second.health()).toBe(200);
  });

  test('a holder that is paused and wakes after the takeover writes nothing, and each slot fires once', async () => {
    const jobs = { beat: { schedule: EVERY_SECOND, run: 'echo "$STEWARD_SLOT" >> out/runs', writes: ['out'] } };
    const live = liveWorkspace({ jobs });
    const passed = () => slotsOf(live.store, 'beat').filter(({ state }) => state === 'passed').length;
    const first = await live.up();
    await live.up();
    await expect.poll(passed).toBeGreaterThan(0);

    await pauseBetweenWrites(first.child, live);
    await expect.poll(() => getLease(live.store).generation).toBe(2);
    first.child.kill('SIGCONT');
    await expect.poll(() => first.seen.stderr).toMatch(/has lost the lease.*Standing by/s);
    const before = passed();
    await expect.poll(passed).toBeGreaterThan(before + 1);

    const takeover = events(live, 'lease.taken')[1];
    const dispatched = events(live, 'attempt.queued').filter(({ id }) => id > takeover.id);
    const generations = live.store.db.prepare('SELECT generation FROM attempts WHERE id = ?').pluck();
    expect(new Set(dispatched.map(({ attempt }) => generations.get(attempt)))).toEqual(new Set([2]));
    expect(events(live, 'lease.released')).toEqual([]);
    const runs = read(live.root, 'out/runs').trim().split('\n');
    expect(runs).toEqual([...new Set(runs)]);
  });
});

describe.each([
  ['auto', ['bwrap']],
  ['off', []],
])('with sandbox: %s', (sandbox, programs) => {
  needs(...programs);

  async function runDocument(run, terms = {}) {
    const session = open(folder(), { sandbox });
    const id = commission(session, run, { kind: 'document', ...terms });
    await runNight(session);
    const outcome = outcomeOf(session, id);
    return { ...outcome, command: outcome.attempt.outcome.receipts[0] };
  }

  test('a grandchild that leaves the process group does not outlive its command', async () => {
    const { run, sleeping } = sleeper();
    const { state } = await runDocument(`setsid sh -c 'touch up; ${run}' & until test -f up; do :; done; echo done`);
    expect(state).toBe('passed');
    expect(sleeping()).toEqual([]);
  });

  test('a command that prints its result, ignores SIGTERM and never exits is ended, and its result is kept', async () => {
    const { run, sleeping } = sleeper();
    const { reasons, command } = await runDocument(`trap '' TERM; echo 'The result'; ${run}`, { timeoutMs: 3000 });
    expect(reasons).toEqual(['command-failed']);
    expect(command.ending.kind).toBe('timed-out');
    expect(command.stdout).toBe('The result\n');
    await expect.poll(sleeping).toEqual([]);
  });

  test('a command that runs out of time gets to clean up', async () => {
    const { command } = await runDocument(`trap 'echo cleaned; exit' TERM; sleep 600 & wait`, { timeoutMs: 3000 });
    expect(command.ending.kind).toBe('timed-out');
    expect(command.stdout).toBe('cleaned\n');
  });

  test('a command that floods both streams finishes, and both ends of its output are kept', async () => {
    const flood = `yes ${'y'.repeat(79)} | head -c 30000000`;
    const { state, command } = await runDocument(`echo First; ${flood} >&2 & ${flood}; wait; echo Last`);
    expect(state).toBe('passed');
    expect(command.stdout).toMatch(/^First\n[y\n]+\[[\d,]+ bytes left out\][y\n]+Last\n$/);
  });

  test('processes that a killed Steward left running are ended when the next Steward starts', async () => {
    const { run, sleeping } = sleeper();
    const live = liveWorkspace({ sandbox, redis: 'off' });
    const id = commission(live, `setsid ${run} & ${run}`, { kind: 'document' });
    const night = live.start('night');
    await expect.poll(sleeping).toHaveLength(2);
    night.child.kill('SIGKILL');
    await night.ended;
    await live.json('tick');
    expect(sleeping()).toEqual([]);
    expect(statesOf(live, id)).toEqual(['unknown']);
    expect(readdirSync(live.workspace.scratch)).toEqual([]);
  });
});

test('a checkout whose work cannot be committed is kept, and the report says where', async () => {
  const session = open(repository({ answer: '41\n', '.gitattributes': 'answer filter=locked\n' }));
  const id = commission(session, 'echo 42 > answer', { checks: ['true'] });
  const { report } = await runNight(session);
  const kept = join(session.workspace.worker, 'kept', `${id}.1`);
  expect(outcomeOf(session, id)).toMatchObject({ state: 'unverified', reasons: ['not-saved'] });
  expect(read(kept, 'answer')).toBe('42\n');
  expect(report.markdown.replaceAll('\\', '')).toContain(kept);
});

test('a change that cannot be put on its branch is kept as a bundle, and the report says where', async () => {
  const session = open(repository({ answer: '41\n' }));
  git(session.root, 'branch', 'steward');
  const id = commission(session, 'echo 42 > answer', { checks: ['true'] });
  const { report } = await runNight(session);
  const bundle = join(session.workspace.attempts, `${id}.1`, 'candidate.bundle');
  expect(outcomeOf(session, id).reasons).toEqual(['not-saved']);
  expect(existsSync(bundle)).toBe(true);
  expect(report.markdown.replaceAll('\\', '')).toContain(bundle);
});
