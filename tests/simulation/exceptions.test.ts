import { expect, test } from 'vitest';
import { CheckRuns } from './check-runs.mjs';
import { Truth } from './truth.mjs';
import { WrongClock } from './wrong-clock.mjs';

const isOnWork = ({ tree }) => tree[0] === 'work';
const isOnBase = ({ tree }) => tree[0] === 'base';

/** Each run is a tree, the one test's result and an attempt. Without an attempt it is a merge's. */
function runsOf(text) {
  const runs = new CheckRuns();
  for (const [tree, result, attempt] of text.split(', ').map((run) => run.split(' '))) {
    const order = attempt && { attempt, base: { commit: 'base' } };
    runs.started([tree], order, attempt ?? 'merge').results = result === 'unavailable' ? null : { test: result };
  }
  return runs;
}

test.each([
  ['base fail a, work fail a', true],
  ['base fail a, work fail a, base pass a', false],
  ['base fail b, base pass a, work fail a', false],
  ['base fail b, work fail a', false],
  ['base fail b, base fail b, work fail a', true],
  ['work fail, base fail', true],
  ['base fail, work fail, base pass', false],
  ['work fail, other fail', false],
])('after the runs "%s", that the test was already red is %s', (runs, isGreen) => {
  expect(runsOf(runs).wasGreen(isOnWork, isOnBase)).toBe(isGreen);
});

test.each([
  ['work unavailable', true],
  ['base fail a, base pass a, work fail a', true],
  ['base pass a, work fail a', false],
  ['work fail, base pass', false],
])('after the runs "%s", that force may land the work is %s', (runs, mayLand) => {
  expect(runsOf(runs).wasInDoubt(['work'], isOnBase)).toBe(mayLand);
});

test('an answer is excused only by an undo that was asked for and carried out', () => {
  const truth = new Truth({});
  const answer = { card: 'card-1', undosBefore: 0 };
  truth.undid({ id: 'ruling-1', card: 'card-1' });
  truth.undoRequests.add({ ruling: 'ruling-1' });
  expect(truth.isUndone(answer)).toBe(false);
  truth.undid({ id: 'ruling-1', card: 'card-1' });
  expect(truth.isUndone(answer)).toBe(true);
  expect(truth.isUndone({ ...answer, undosBefore: 1 })).toBe(false);
});

test.each([
  ['declares the network', 0, ['network'], () => {}],
  ['does not declare it', 1, [], () => {}],
  ['was refused', 1, ['network'], (grants) => grants.answered('card-2', { job: 'upload' }, 'no')],
  ['is ordered after the grant has ended', 1, ['network'], (grants) => grants.end(() => true)],
])('after "always" to a commission, a job that %s makes %i violations', (_, count, effects, meanwhile) => {
  const { grants, violations } = new Truth({});
  grants.answered('card-1', { job: null, commission: 'commission-1', how: 'declared' }, 'always');
  meanwhile(grants);
  grants.ordered('slot-1.1');
  grants.use({ attempt: 'slot-1.1', job: 'upload', effects });
  expect(violations).toHaveLength(count);
});

test.each([
  [-72, '2026-03-02', []],
  [-5, '2026-03-02', []],
  [5, '2026-03-02', []],
  [72, '2026-03-05 by wrong clock 1', ['2026-03-05 by wrong clock 1']],
])('a clock that is %i hours out spends the budget of %s', (hours, day, carried) => {
  const timers = [];
  const machine = {
    clockError: 0,
    uptime: 0,
    get now() {
      return Date.parse('2026-03-02T01:00:00Z') + this.clockError;
    },
    noteActivity() {},
    outside: (_, action) => timers.push(action),
  };
  const clock = new WrongClock(machine);
  clock.chargeAt(machine.now);
  clock.set(hours * 3_600_000, 10);
  expect(clock.chargeAt(machine.now)).toBe(day);
  timers[0]();
  expect(clock.carriedTo('2026-03-02', 11)).toEqual(carried);
});

test('a lost record excuses only a slot that lies ahead again', () => {
  const truth = new Truth({});
  const slots = ['export 2026-03-03T01:00:00.000Z', 'export 2026-03-03T01:01:00.000Z', 'slot-1.1'];
  truth.commandStarted(...slots);
  truth.loseRecord(Date.parse('2026-03-03T01:00:31Z'));
  truth.commandStarted(...slots);
  expect(truth.violations).toEqual([slots[0], slots[2]].map((name) => `nothing runs twice: ${name}`));
});
