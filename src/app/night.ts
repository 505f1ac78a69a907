import { flite } from '../audio/flite.js';
import { narrate } from '../audio/narrate.js';
import type { Progress } from '../core/progress.js';
import type { QueueKind } from '../core/records/event.js';
import type { Report } from '../core/records/report.js';
import { rankedFindings } from '../detectors/drain/rank.js';
import { DETECTORS } from '../detectors/sweep.js';
import { Tenure } from '../orchestrator/lease.js';
import { runNight } from '../orchestrator/night.js';
import { refreshRegistry } from '../registry/refresh.js';
import { gatherFacts } from '../reports/facts.js';
import { composeNightReport } from '../reports/night-report.js';
import { stageReport, voiceReports } from '../reports/publish.js';
import { getReport } from '../store/reports.js';
import type { Session } from './session.js';
import { workShift } from './shift.js';
import { detectAndDrain } from './sweep.js';

export interface Night {
  generation: number;
  queue: QueueKind | null;
  report: Report | null;
  /** What could not be checked or finished. A verdict against some work is not among them. */
  problems: string[];
}

/** One whole night, with the real parts wired together. */
export async function night(session: Session, progress: Progress, signal: AbortSignal): Promise<Night> {
  const tenure = Tenure.take(session.store, 'night');
  const { workspace, config } = session;
  const { store, generation } = tenure;
  const result: Night = { generation, queue: null, report: null, problems: [] };
  try {
    const failures = await runNight(
      tenure,
      {
        async sources() {
          const unread = await refreshRegistry(store, workspace.root, config, progress);
          result.problems.push(...unread.map(({ cause }) => cause));
        },
        work: () =>
          workShift(session, tenure, progress, signal, (queue) => {
            result.queue = queue;
          }),
        async sweep() {
          progress.doing('Sweeping');
          for (const run of detectAndDrain({ ...session, store }, DETECTORS).runs) {
            if (run.result === 'unavailable') result.problems.push(`The ${run.name} detector broke: ${run.cause}`);
          }
        },
        async report() {
          progress.doing('Writing the report');
          const facts = gatherFacts(store, config, rankedFindings(store));
          result.report = stageReport(store, workspace, composeNightReport(facts));
        },
        async narration() {
          if (config.voice.engine === 'off') return;
          await voiceReports(store, workspace, (script) => narrate(script, flite, progress, signal));
        },
      },
      signal,
    );
    result.problems.push(...failures.map(({ step, cause }) => `The ${step} step did not finish: ${cause}`));
    return { ...result, report: result.report && getReport(store, result.report.id) };
  } finally {
    tenure.release();
  }
}
