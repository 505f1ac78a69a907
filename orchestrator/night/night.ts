import type { Progress } from '../../core/progress.js';
import type { QueueKind } from '../../core/records/event.js';
import type { Report } from '../../core/records/report.js';
import { MINUTE } from '../../core/time/duration.js';
import { cancelCommission } from '../../decisions/work.js';
import { DETECTORS } from '../../detectors/sweep.js';
import { announceReports } from '../../reports/delivery/announce.js';
import { queueNotice } from '../../reports/delivery/outbox.js';
import { nightSpan } from '../../reports/facts/span.js';
import { getCommission } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { getReport } from '../../store/reports.js';
import { currentBase } from '../dispatch/base.js';
import { START_NOTHING } from '../dispatch/scope.js';
import { partingWords } from '../runtime/notices.js';
import type { Orchestrator } from '../runtime/orchestrator.js';
import { workOnCommissions, workOnMerges, workOnSlots, workWhile } from '../runtime/wait-for-work.js';
import { itemsForAutopilot, runAutopilot } from './autopilot.js';
import { commissionDiagnosis } from './diagnosis.js';
import { runDueDrills } from './drills.js';
import type { NightPlan } from './due.js';
import { copyOut, publish, voice } from './publishing.js';
import { writeReport } from './report.js';
import { applyRetention, findExpired } from './retention.js';
import { runNight } from './steps.js';
import { detectAndDrain, syncSources } from './sweep.js';

export interface Night {
  generation: number;
  queue: QueueKind;
  report: Report | null;
  /** What could not be checked or finished. A verdict against some work is not among them. */
  problems: string[];
  /** What has not got through yet, and will be tried again. */
  undelivered: string[];
}

/** One whole night, with the real parts wired together. */
export async function night(shift: Orchestrator, plan: NightPlan, progress: Progress): Promise<Night> {
  const { tenure, signal } = shift;
  const { workspace, store } = shift.session;
  const result: Omit<Night, 'queue' | 'generation'> = { report: null, problems: [], undelivered: [] };
  const staged = (): Report[] => (result.report ? [result.report] : []);

  shift.vigils += 1;
  const failures = await runNight(
    tenure,
    {
      async sources() {
        await workOnMerges(shift, progress);

        const unread = await syncSources(shift.session, progress);
        result.problems.push(...unread.map(({ cause }) => cause));
      },
      async autopilot() {
        const { config } = shift.session;
        if (itemsForAutopilot(store, config).length > 0) runAutopilot(store, config, await currentBase(workspace.root));
      },
      work: () => work(shift, plan, progress),
      diagnosis: () => diagnose(shift, plan, progress),
      async publishing() {
        const { unread, faults } = await publish(shift.session, progress, signal);
        result.problems.push(...unread);
        if (faults.length > 0) throw new Error(faults.join(' '));
      },
      drills: () => runDueDrills(shift.session, progress, signal),
      async sweep() {
        for (const run of (await detectAndDrain(shift.session, DETECTORS, progress, signal)).runs) {
          if (run.result === 'unavailable') result.problems.push(`The ${run.name} detector broke: ${run.cause}`);
        }
        await workWhile(
          shift,
          () => START_NOTHING,
          () => Number(shift.isOccupied),
          progress,
        );
      },
      async report() {
        result.report = await writeReport(shift.session, nightSpan(store), progress, signal);
      },
      narration: () => voice(shift.session, staged(), progress, signal),
      export: async () => copyOut(shift.session),
      async announcement() {
        const { config } = shift.session;
        const failure = {
          subject: 'night',
          title: 'The night’s report could not be written',
          body: 'See: steward status',
        };
        if (result.report) announceReports(store, config, staged());
        else queueNotice(store, config.notify, failure);
        result.undelivered = await partingWords(shift, progress);
      },
      retention: async () => void (await applyRetention(shift.session, await findExpired(shift.session))),
    },
    signal,
  ).finally(() => {
    shift.vigils -= 1;
  });
  result.problems.push(...failures.map(({ step, cause }) => `The ${step} step did not finish: ${cause}`));
  return {
    ...result,
    generation: tenure.generation,
    queue: shift.queueKind,
    report: result.report && getReport(store, result.report.id),
  };
}

async function work(shift: Orchestrator, { until, catchUp }: NightPlan, progress: Progress): Promise<void> {
  const { store } = shift.tenure;
  const began = store.clock.now();
  let ending: 'on time' | 'late' | null = null;
  const isOver = (): boolean => {
    const now = store.clock.now();
    if (until === null || now < until) return false;
    // Passes come every second, so an end that is first seen well after its time was slept through.
    ending ??= catchUp && (began >= until || now - until > MINUTE) ? 'late' : 'on time';
    return ending === 'on time' || catchUp === 'report';
  };
  try {
    await workOnCommissions(shift, { schedules: 'fire', commissions: 'all' }, progress, isOver);
    // Under `up`, jobs go on by themselves, and a long one must not hold back the report.
    if (!catchUp) await workOnSlots(shift, progress, undefined, isOver);
  } finally {
    if (until !== null && ending === 'late')
      record(store, { type: 'night.late', dueAt: until, worked: catchUp === 'work' });
  }
}

async function diagnose(shift: Orchestrator, { until }: NightPlan, progress: Progress): Promise<void> {
  const { store, config } = shift.session;
  const isOver = (): boolean => until !== null && store.clock.now() >= until;
  const diagnosis = isOver() ? null : commissionDiagnosis(store, config);
  if (!diagnosis) return;
  await workOnCommissions(shift, { schedules: 'none', commissions: 'all' }, progress, isOver);
  // It was for this night's report.
  if (getCommission(store, diagnosis.id).state === 'queued')
    cancelCommission(store, diagnosis.id, 'the night ended first');
}
