import type { Job } from '../../core/records/job.js';
import { overdueSince } from '../../core/records/job.js';
import { dueSlots } from '../../core/time/schedule.js';
import type { JobScores } from '../../detectors/job-scores.js';
import { jobHistory, RUNS_JUDGED, scoresOf } from '../../detectors/job-scores.js';
import { missedAmongLatest } from '../../store/slots.js';
import type { Store } from '../../store/store.js';

const MAX_SLOTS_COUNTED = 1000;

/** How a job has done over its latest runs. */
export interface RecentRuns {
  runs: number;
  /** The slots that were missed between and after those runs. */
  missed: number;
  overdueSince: number | null;
  /** A slot that was missed or is overdue counts against `reliability`, as a run that did not pass does. */
  scores: JobScores;
}

export function recentRuns(store: Store, job: Job): RecentRuns {
  const now = store.clock.now();
  const history = jobHistory(store, job);
  const runs = history.runs.length;
  const from = runs < RUNS_JUDGED ? 0 : (history.runs[0]?.at ?? 0);
  const missed = missedAmongLatest(store, job.name, MAX_SLOTS_COUNTED).filter((at) => at >= from).length;
  const since = overdueSince(job, now);
  // No orchestrator has recorded these slots yet.
  const overdue = since !== null && job.schedule ? dueSlots(job.schedule, job.cursor, now).slots.length : 0;
  const scores = scoresOf(history);
  const reliability = scores.reliability === null ? null : (scores.reliability * runs) / (runs + missed + overdue);
  return { runs, missed, overdueSince: since, scores: { ...scores, reliability } };
}
