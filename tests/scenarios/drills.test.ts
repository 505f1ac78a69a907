import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runDrill } from '../../app/drills/run.js';
import { GUARD_NAMES } from '../../core/records/guard.js';
import { DAY } from '../../core/time/duration.js';
import { DETECTORS } from '../../detectors/sweep.js';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { LeasedStore } from '../../store/store.js';
import { cli } from '../support/cli.js';
import { folder } from '../support/files.js';
import { pathWith } from '../support/programs.js';
import { loopbackProvider } from '../support/provider.js';
import { commission, events, open, runNight } from '../support/session.js';
import { settings } from '../support/unattended.js';

/** Breaks a guard until the test ends. Returns a function that restores it sooner. */
function breakGuard(object, method, replacement) {
  const spy = vi.spyOn(object, method).mockImplementation(replacement);
  onTestFinished(() => spy.mockRestore());
  return () => spy.mockRestore();
}

const skipLeaseCheck = () => breakGuard(LeasedStore.prototype, 'beforeWrite', () => {});

test('every drill passes with the author’s own bands, and none touches the workspace or its seats', async () => {
  const server = await loopbackProvider();
  const root = folder(settings({ seats: { main: server.seat() }, orchestrator: { bands: { schedule: 40, act: 60 } } }));
  const drilled = await cli(root).json('drill');
  expect(drilled.map(({ name, result }) => [name, result])).toEqual(GUARD_NAMES.map((name) => [name, 'pass']));
  expect(drilled[0].detail).toContain('at 60%');
  expect(existsSync(join(root, '.steward'))).toBe(false);
  expect(server.requests).toEqual([]);
  expect(server.proofs).toEqual([]);
});

test('a drill that cannot be set up is unavailable, and has not failed', async () => {
  const ran = await cli(folder(settings({ sandbox: 'required' })), { PATH: pathWith() }).run(
    '--json',
    'drill',
    'false-claim',
  );
  expect(ran.exit).toBe(4);
  expect(JSON.parse(ran.stdout)).toMatchObject([
    { result: 'unavailable', detail: expect.stringContaining('bubblewrap') },
  ]);
});

test.each([
  ['blind-detector', 'watchdog'],
  ['unvoiced-report', 'visibility'],
])('the drill %s fails if the %s detector sees nothing', async (name, detector) => {
  breakGuard(
    DETECTORS.find((one) => one.name === detector),
    'detect',
    () => ({ observations: [], examined: 1, skipped: 0 }),
  );
  const { config, clock } = open();
  expect((await runDrill(name, config, clock, new AbortController().signal)).result).toBe('fail');
});

test('nights run the drills weekly, repeat a failed drill, and say when each guard last fired', async () => {
  const session = open(folder(), { drills: 7 * DAY });
  const nightAfter = async (days) => {
    session.clock.advance(days * DAY);
    return runNight(session);
  };
  commission(session, 'echo Done', { kind: 'document', checks: ['false'] });
  expect((await nightAfter(0)).report.details).toMatch(/fails its check +\| 2026-01-07 +\| not yet/);
  await nightAfter(6);
  expect(events(session, 'drill.ran')).toEqual([]);

  const restoreGuard = skipLeaseCheck();
  const { report, problems } = await nightAfter(1);
  expect(report.details).toMatch(/fails its check +\| 2026-01-07 +\| 2026-01-14/);
  expect(report.details).toMatch(/lease lapse +\| not yet +\| not yet; did not fire on 2026-01-14/);
  for (const reported of [problems, problemsIn(session.store, session.config)])
    expect(reported).toEqual([expect.stringContaining('the drill stale-holder failed: a holder wrote')]);

  restoreGuard();
  expect((await nightAfter(1)).problems).toEqual([]);
  expect(events(session, 'drill.ran').slice(GUARD_NAMES.length)).toMatchObject([
    { name: 'stale-holder', result: 'pass' },
  ]);
});
