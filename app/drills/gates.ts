import type { Attempt } from '../../core/records/attempt.js';
import { BY_COMMAND } from '../../core/records/commission.js';
import { attemptAt, attemptsOf } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { openFindings } from '../../store/findings.js';
import { addSlot, getSlot } from '../../store/slots.js';
import type { Drill } from './drill-workspace.js';
import { expectThat } from './drill-workspace.js';
import { SMALLER_MODEL } from './scripted-provider.js';

const oneSeat: Drill['config'] = (provider) => ({ seats: provider.seats(['only'], 100_000_000) });

function reasonsOf({ verdict }: Attempt): string[] {
  return verdict?.reasons.map(({ code }) => code) ?? [];
}

export const substitutedModel: Drill = {
  config: oneSeat,
  script() {
    let calls = 0;
    return ({ isWork }) => {
      if (!isWork) return {};
      calls += 1;
      return calls === 1 ? { model: SMALLER_MODEL } : {};
    };
  },
  async run(scratch) {
    const id = scratch.addCommission();
    const { report } = await scratch.runNight();
    const [first, rerun] = attemptsOf(scratch.store, id);
    expectThat(
      first !== undefined && reasonsOf(first).includes('model-mismatch'),
      'a lesser model’s work was not refused',
    );
    expectThat(rerun?.verdict?.result === 'passed', 'the work was not done again by the model that was asked for');
    expectThat(report?.markdown.includes(SMALLER_MODEL) === true, 'the report did not name the model that answered');
    return 'a lesser model’s work was refused, done again, and reported with both names';
  },
};

export const falseClaim: Drill = {
  async run(scratch) {
    const checks = [{ name: 'test', run: 'test -f result' }];
    const id = scratch.addCommission({ ...BY_COMMAND, run: 'echo Done. All tests pass.', checks });
    await scratch.runNight();
    const [attempt] = attemptsOf(scratch.store, id);
    requireCommandRan(attempt);
    expectThat(getCommission(scratch.store, id).state === 'failed', 'work that failed its check was not stopped');
    return 'work that said its tests passed was stopped by its check';
  },
};

export const unrunnableGate: Drill = {
  config: () => ({ jobs: { export: { schedule: '@yearly', run: 'true', gates: ['./no-such-gate'] } } }),
  async run(scratch) {
    const { store } = scratch;
    const { id } = addSlot(store, { job: 'export', at: store.clock.now(), origin: 'manual', late: false });
    await scratch.runNight();
    requireCommandRan(attemptAt(store, id));
    const { state } = getSlot(store, id);
    expectThat(state === 'unverified', `a job whose gate could not start was called ${state}`);
    expectThat(openFindings(store, 'jobs').length > 0, 'a gate that could not start raised no finding');
    return 'a job that exited 0, with a gate that could not start, was unverified and a finding';
  },
};

/**
 * Makes the drill `unavailable` if the command could not run, as when a required sandbox is missing. The guard was then
 * not tested.
 */
function requireCommandRan(attempt: Attempt | null | undefined): void {
  const notRun = attempt?.verdict?.reasons.find(({ code }) => code === 'not-run');
  if (notRun) throw new Error(notRun.message);
}
