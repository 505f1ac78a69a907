import { renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { describe, expect, inject, onTestFailed, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../core/time/duration.js';
import { git } from '../support/files.js';
import { commandLines, needs } from '../support/programs.js';
import { Author } from './author.js';
import { CANARIES } from './canaries.js';
import { coverage } from './coverage.js';
import { endState, unsettled } from './end-state.js';
import { spentOn, violationsIn } from './invariants.js';
import { Killer } from './killer.js';
import { loseStore } from './lose-store.js';
import { startRig } from './rig.js';

const KILLS = inject('kills');
const SEED = inject('seed');
/** A run goes on past its kills until all has happened that should, but the author does no more than this many things. */
const MOST_TURNS = 2 * KILLS + 200;
/** A push that a kill has delayed is tried again after five minutes. */
const SETTLES_WITHIN = 10 * MINUTE;

const neverHappened = (counts) => Object.keys(counts).filter((what) => counts[what] === 0);

/** The larger events, each by the share of the kills that comes before it. */
function upheavals(rig, killer) {
  const { clock, fleet, project, random, tally } = rig;
  const night = () => void fleet.run(project, 'night');
  const jump = (days) => {
    tally.log(`the clock is off by ${days} days`);
    clock.jumpTo(days);
  };
  const wrongClocks = random.chance(0.5) ? [3, -2] : [-2, 3];
  return [
    [0.15, () => jump(wrongClocks[0])],
    [0.25, () => jump(0)],
    [0.3, () => loseStore(rig, killer)],
    [0.45, night],
    [0.6, () => jump(wrongClocks[1])],
    [0.75, () => jump(0)],
    [0.85, () => loseStore(rig, killer)],
  ];
}

async function runUnderFire(rig, author, killer) {
  const { fleet } = rig;
  const coming = upheavals(rig, killer);
  for (let turn = 0; turn < MOST_TURNS && fleet.crashes.length === 0; turn += 1) {
    // The night that ends the run announces a report.
    const missing = neverHappened(coverage(rig)).filter((what) => what !== 'reports announced');
    if (fleet.kills >= KILLS && coming.length === 0 && missing.length === 0) return;
    if (coming.length > 0 && fleet.kills >= coming[0][0] * KILLS) await coming.shift()[1]();
    await author.waitForBacklog(2);
    killer.aim();
    const needsStrikes = fleet.kills < KILLS || missing.some((what) => /^SIG|^lost attempts/.test(what));
    await Promise.all([author.act(missing), needsStrikes && killer.strike()]);
  }
}

async function comeToRest({ fleet, project, notes, notices, clock }, killer) {
  killer.isResting = true;
  clock.jumpTo(0);
  await fleet.recovered();
  expect.soft(await fleet.run(project, 'job', 'pause', 'often')).toMatchObject({ exit: 0 });
  for (const root of [project, notes]) expect.soft(await fleet.run(root, 'night')).toMatchObject({ exit: 0 });
  const unfinished = () => [project, notes].flatMap((root) => unsettled(root, notices[root]));
  await expect.poll(unfinished, { timeout: SETTLES_WITHIN, interval: 1000 }).toEqual([]);
  await fleet.stop('SIGTERM');
}

describe('real processes', () => {
  needs('redis-server', 'gh');

  test(`break no invariant under ${KILLS} kills`, { timeout: MOST_TURNS * MINUTE }, async () => {
    console.log(`Seed ${SEED}. The rig tells what it does in ${tmpdir()}/rig.log`);
    onTestFailed(() => {
      renameSync(tmpdir(), `${tmpdir()}-failed`);
      console.log(`The run’s workspaces and logs are kept in ${tmpdir()}-failed`);
    });
    const rig = await startRig(SEED, KILLS);
    const { fleet, project, notes, programs, redis } = rig;
    const author = new Author(rig);
    const killer = new Killer(rig);
    onTestFinished(() => killer.stop());

    await runUnderFire(rig, author, killer);
    expect(fleet.crashes).toEqual([]);
    await comeToRest(rig, killer);

    const end = await endState(rig, author);
    const counts = coverage(rig);
    const percentUsed = Math.round((100 * spentOn(end.calls, 'small')) / rig.budgets.small);
    console.table({ kills: fleet.kills, ...counts, '% of the shared budget that was billed': percentUsed });
    expect.soft(violationsIn(end)).toEqual([]);
    expect.soft(neverHappened(counts), 'what never happened').toEqual([]);
    expect.soft(git(project, 'status', '--short')).toBe('');
    const leftRunning = () =>
      commandLines().filter((line) => line.includes(programs.path()) || line.includes(redis.url));
    for (const root of [project, notes]) expect.soft(await fleet.run(root, 'verify')).toMatchObject({ exit: 0 });
    expect.soft(fleet.crashes).toEqual([]);
    await expect.poll(leftRunning).toEqual([]);

    for (const { finds, spoil } of CANARIES)
      expect
        .soft(violationsIn({ ...end, ...spoil(end, rig) }), 'a canary')
        .toContainEqual(expect.stringMatching(finds));
  });
});
