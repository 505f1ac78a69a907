import type { Attempt } from '../../core/records/attempt.js';
import { BY_COMMAND } from '../../core/records/commission.js';
import { attemptAt, attemptsOf } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { openFindings } from '../../store/findings.js';
import { addSlot, getSlot } from '../../store/slots.js';
import { LESSER_MODEL } from './scripted-provider.js';
import type { Drill } from './stage.js';
import { mustSee } from './stage.js';

const oneSeat: Drill['keys'] = (provider) => ({ seats: provider.seats(['only'], 100_000_000) });

function reasonsOf({ verdict }: Attempt): string[] {
  return verdict?.reasons.map(({ code }) => code) ?? [];
}

export const substitutedModel: Drill = {
  keys: oneSeat,
  script() {
    let calls = 0;
    return ({ isWork }) => (isWork && ++calls === 1 ? { model: LESSER_MODEL } : {});
  },
  async run(stage) {
    const id = stage.commission();
    const { report } = await stage.night();
    const [first, rerun] = attemptsOf(stage.store, id);
    mustSee(
      first !== undefined && reasonsOf(first).includes('model-mismatch'),
      'a lesser model’s work was not refused',
    );
    mustSee(rerun?.verdict?.result === 'passed', 'the work was not done again by the model that was asked for');
    mustSee(report?.markdown.includes(LESSER_MODEL) === true, 'the report did not name the model that answered');
    return 'a lesser model’s work was refused, done again, and reported with both names';
  },
};

export const falseClaim: Drill = {
  async run(stage) {
    const checks = [{ name: 'test', run: 'test -f result' }];
    const id = stage.commission({ ...BY_COMMAND, run: 'echo Done. All tests pass.', checks });
    await stage.night();
    const [attempt] = attemptsOf(stage.store, id);
    needsToHaveRun(attempt);
    mustSee(getCommission(stage.store, id).state === 'failed', 'work that failed its check was not stopped');
    return 'work that said its tests passed was stopped by its check';
  },
};

export const unrunnableGate: Drill = {
  keys: () => ({ jobs: { export: { schedule: '@yearly', run: 'true', gates: ['./no-such-gate'] } } }),
  async run(stage) {
    const { store } = stage;
    const { id } = addSlot(store, { job: 'export', at: store.clock.now(), origin: 'manual', late: false });
    await stage.night();
    needsToHaveRun(attemptAt(store, id));
    const { state } = getSlot(store, id);
    mustSee(state === 'unverified', `a job whose gate could not start was called ${state}`);
    mustSee(openFindings(store, 'jobs').length > 0, 'a gate that could not start raised no finding');
    return 'a job that exited 0, with a gate that could not start, was unverified and a finding';
  },
};

/** Where no command can run, as when a required sandbox is missing, the guard has not been tried. */
function needsToHaveRun(attempt: Attempt | null | undefined): void {
  const unrun = attempt?.verdict?.reasons.find(({ code }) => code === 'not-run');
  if (unrun) throw new Error(unrun.message);
}
