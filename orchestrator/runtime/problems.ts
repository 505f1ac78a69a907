import type { Config } from '../../core/config/schema.js';
import { isDead } from '../../core/process/identity.js';
import { eventsOf, type TroubleKind } from '../../core/records/event.js';
import { DETECTOR_NAMES, DISMISSED } from '../../core/records/finding.js';
import { overdueSince } from '../../core/records/job.js';
import { capitalize } from '../../core/text/words.js';
import { localStamp } from '../../core/time/calendar.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import { openConfigurationCards } from '../../decisions/waiting-config.js';
import { pendingActionRuns } from '../../store/actions.js';
import { eventsAfter, lastDetectorRun, lastEvent } from '../../store/events.js';
import { openFindings } from '../../store/findings.js';
import { whyStoreIsLost } from '../../store/folder/lost.js';
import { haltedAt } from '../../store/halt.js';
import { listJobs } from '../../store/jobs.js';
import { getLease } from '../../store/lease.js';
import { pendingMerges } from '../../store/merges.js';
import { pendingNotices } from '../../store/notices.js';
import { pendingPushes } from '../../store/pushes.js';
import { storedSources } from '../../store/sources.js';
import type { Store } from '../../store/store.js';
import { listTroubles } from '../../store/troubles.js';
import { allSeatUsage } from '../budget/usage.js';
import { recentClockJump, sayClockProblem } from './clock-jump.js';
import { leaseState } from './lease.js';

/** A jump of the clock is listed from the record of jumps, because no pass may have seen it yet. */
type ListedTrouble = Exclude<TroubleKind, 'clock'>;

const TROUBLES: Record<ListedTrouble, (cause: string) => string> = {
  config: (cause) => `An edit to ${CONFIG_FILE} was refused, and the last good one is in force: ${cause}`,
  redis: (cause) => `Redis is not in use, and the embedded queue stands in: ${cause}.`,
  pass: (cause) => `The orchestrator cannot do all its steps: ${cause}`,
  workers: (cause) => `No worker is taking the work: ${cause}.`,
  rota: (cause) => cause,
  updated: () =>
    'Steward has been updated, and the old version is still running. Start it again, or the next night may not run.',
  heartbeat: (cause) => `The heartbeat is not getting through: ${cause}.`,
};

/**
 * These troubles end with the process that had them. `rota` is the stored name for a failure of the night scheduler.
 */
const HOLDER_TROUBLES: readonly TroubleKind[] = ['config', 'rota', 'updated'];

export function sayTrouble(kind: ListedTrouble, cause: string): string {
  return TROUBLES[kind](cause);
}

/** What is wrong with Steward itself, according to the store. Work that failed its gate is not such a problem. */
export function problemsIn(store: Store, config: Config): string[] {
  const problems = storedSources(store).flatMap(({ fault }) => fault ?? []);
  const stamp = (at: number): string => localStamp(at, config.timezone);

  const loss =
    whyStoreIsLost(store.workspace) ?? (store.isLost ? 'The store was replaced. Start Steward again.' : null);
  if (loss) problems.push(loss);
  const jump = recentClockJump(store);
  if (jump) problems.push(sayClockProblem(jump, config.timezone));

  const lease = getLease(store);
  const state = lease && leaseState(lease, store.clock.real());
  if (lease && state === 'lapsed') {
    problems.push(
      `Generation ${lease.generation} stopped without giving back the lease. The next Steward to start takes over.`,
    );
  }
  const halted = haltedAt(store);
  if (halted !== null)
    problems.push(`Nothing has been started since "steward stop" at ${stamp(halted)}. "steward resume" lifts that.`);
  for (const { kind, cause } of listTroubles(store)) {
    if (kind === 'clock') continue;
    if (!HOLDER_TROUBLES.includes(kind) || state === 'held') problems.push(sayTrouble(kind, cause));
  }
  for (const { commission } of state === 'held' ? [] : pendingMerges(store)) {
    problems.push(
      `The merge of ${commission} was cut short. "steward commission merge ${commission}" settles it, as does the next night.`,
    );
  }
  for (const { commission, fault } of pendingPushes(store)) {
    if (!fault && state === 'held') continue;
    problems.push(
      `${commission} is not published yet: ${fault?.cause ?? 'that was cut short'}. "steward commission publish ${commission}" tries again, as does the next night.`,
    );
  }
  for (const { offer } of pendingActionRuns(store).filter(({ process }) => isDead(process))) {
    problems.push(
      `The action ${offer.action} was cut short, for ${offer.target}. "steward sweep" puts it back on a card.`,
    );
  }
  for (const { id } of openConfigurationCards(store))
    problems.push(`Someone else’s changes to ${CONFIG_FILE} are not in force. ${id} asks whether to allow them.`);
  const faults = new Map(pendingNotices(store).flatMap(({ channel, fault }) => (fault ? [[channel, fault]] : [])));
  for (const [channel, fault] of faults) problems.push(`Notices are not getting through to ${channel}: ${fault}.`);
  for (const job of listJobs(store, config)) {
    const due = overdueSince(job, store.clock.now());
    const remedy = job.config.wrapped
      ? 'Nothing has wrapped it since'
      : 'Keep "steward up" running, or run "steward tick"';
    if (due !== null) problems.push(`The job ${job.name} was due at ${stamp(due)}, and has not run. ${remedy}.`);
  }

  for (const { name, rest, band, resetsAt } of allSeatUsage(store, config)) {
    if (band === 'unknown') {
      problems.push(
        `What the seat ${name} has spent was lost with the store, so it takes no work${resetsAt === null ? '' : ` until ${stamp(resetsAt)}`}. ` +
          `To go on sooner, see what its provider has counted, and run "steward seat resume ${name} --used PERCENT".`,
      );
    }
    if (rest && rest.kind !== 'spent') problems.push(`The seat ${name} cannot be used: ${rest.cause}.`);
  }

  const nightStart = lastEvent(store, 'night.started');
  if (nightStart) {
    const running = state === 'held' && lease !== null && lease.firstGeneration <= nightStart.generation;
    if (!running && (lastEvent(store, 'night.finished')?.id ?? 0) < nightStart.id) {
      problems.push('The last night was cut short. Run "steward night" to finish it.');
    }
    const failed = (lastEvent(store, 'step.failed')?.id ?? 0) > nightStart.id;
    for (const { step, cause } of failed ? eventsOf(eventsAfter(store, nightStart.id), 'step.failed') : []) {
      problems.push(`The last night's ${step} step did not finish: ${cause}`);
    }
  }
  for (const name of DETECTOR_NAMES) {
    const run = lastDetectorRun(store, name);
    if (run?.result === 'unavailable') problems.push(`The ${name} detector broke: ${run.cause}`);
  }
  for (const { class: name, about, because, snoozedUntil } of openFindings(store, 'watchdog')) {
    // A broken detector is already listed above, but only while its last run is the run that broke.
    const isAlreadyListed = name === 'detector-stopped' && because?.startsWith('its last run');
    if (!isAlreadyListed && snoozedUntil !== DISMISSED)
      problems.push(`${capitalize(about ?? '')} cannot be relied on: ${because}.`);
  }
  return problems;
}
