import type { Config } from '../../core/config/schema.js';
import { codeOf, messageOf, StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import type { EventOf } from '../../core/records/event.js';
import type { DetectorName, DetectorRun } from '../../core/records/finding.js';
import { clearDeadScratch } from '../../core/scratch.js';
import { isAssistOn, offerAssists } from '../../decisions/assists.js';
import { type AskModel, classifier } from '../../detectors/classifier.js';
import type { Detector, View } from '../../detectors/detector.js';
import { type DrainCounts, drain } from '../../detectors/drain/drain.js';
import { planTonight } from '../../detectors/drain/plan.js';
import { findLeftovers } from '../../detectors/find-leftovers.js';
import { DETECTORS, runDetector } from '../../detectors/sweep.js';
import { LOOKBACK_PERIOD, viewOf } from '../../detectors/view.js';
import { sampleQueues } from '../../detectors/watched-queues.js';
import { refreshRegistry, type SourceFailure } from '../../registry/refresh.js';
import { writeBack } from '../../registry/write-back.js';
import { countBacklog } from '../../store/backlog.js';
import { openCards } from '../../store/cards.js';
import { detectorRunsSince, lastDetectorRun, record } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { refreshOffers } from '../actions/refresh-offers.js';
import { askLeaseModel } from '../budget/lease-call.js';
import { transcriptFolders } from '../budget/pace.js';
import { currentBase } from '../dispatch/base.js';
import { followPullRequests } from '../forge/follow/follow.js';
import { observeDestinations } from '../forge/publish/destination.js';
import { checkHealth } from '../health/check-health.js';
import { refreshBase } from '../health/seen-base.js';
import { observeBranches } from '../merge/observe.js';
import { watchJobs } from '../outcomes/watch-jobs.js';
import { advancePlans } from '../plans/advance.js';
import { fetchBase, fetchFaults } from '../remote/fetch-base.js';
import type { LeaseHolder, Narrator } from '../runtime/context.js';
import { defaultItemTerms } from './autopilot.js';
import { checkBack } from './check-back.js';
import { noteConfigChange } from './config-changes.js';
import { runProbe } from './probes.js';
import { publishIfDue } from './publish-if-due.js';

export interface SweepResult {
  runs: DetectorRun[];
  drained: DrainCounts;
}

/** Reads the sources, and updates the store to match them and git. Returns what could not be read or written. */
export async function syncSources(
  { store, workspace, config }: LeaseHolder,
  progress: Progress,
): Promise<SourceFailure[]> {
  const unread = await refreshRegistry(store, workspace.root, config, progress);
  try {
    await observeBranches(store, workspace.root);
    await observeDestinations(store, config);
  } catch (error) {
    if (codeOf(error) !== 'git-failed') throw error;
    unread.push({ source: 'the branches', cause: messageOf(error) });
  }
  // A step that was merged by hand can close its item, which is then ticked too.
  advancePlans(store);
  return [
    ...unread,
    ...writeBack(store, workspace.root, config).faults.map((cause) => ({ source: 'writeBack', cause })),
  ];
}

/** Runs detectors and then the drain. */
export async function detectAndDrain(
  holder: LeaseHolder,
  detectors: readonly Detector[],
  progress: Progress,
  signal: AbortSignal,
): Promise<SweepResult> {
  const { store, workspace, config } = holder;
  const { root } = workspace;
  noteConfigChange(store, config);
  // Offers come first, so that the drain does not ask the same questions as their cards.
  refreshOffers(store, root, config);
  watchJobs(store, config);

  const ask = modelAsker(store, config, signal);
  const viewFor = async (name: DetectorName): Promise<View> => {
    // A view changes nothing, so any recording or cleanup is done here first.
    if (name === 'health') await refreshBase(store, root, config);
    if (name === 'checkbacks') await checkBack(holder, signal);
    if (name === 'leftovers') await clearDeadScratch(workspace.scratch);
    const sampled = name === 'queues' ? await sampleQueues(store, root, config.watch.queues) : [];
    return viewOf(store, root, config, {
      queues: () => sampled,
      probe: (probe) => runProbe(workspace, config, store.clock, probe, signal),
      classify: isAssistOn(store, config, 'classify') ? classifier(store, ask) : null,
      leftovers: () =>
        findLeftovers(
          workspace,
          transcriptFolders(root, config, Object.values(config.seats)),
          store.clock.now(),
          config.base,
        ),
      detectors: () => DETECTORS.map((detector) => ({ detector, runs: recentRuns(store, detector.name) })),
    });
  };

  const runs: DetectorRun[] = [];
  for (const detector of detectors) {
    if (signal.aborted)
      throw new StewardError('interrupted', 'The sweep was interrupted. What it had found is on record.');
    progress.doing(`Sweeping: ${detector.name}`);
    runs.push(await runDetector(store, detector, () => viewFor(detector.name)));
  }
  const { maxCards } = config.detectors;
  const terms =
    Object.keys(config.seats).length > 0 ? defaultItemTerms(config, await currentBase(root, undefined)) : null;
  const drainCards = openCards(store).filter(({ origin }) => origin === 'drain').length;
  const wantsPlan = isAssistOn(store, config, 'plan') && drainCards < maxCards;
  const plan = wantsPlan ? await planTonight(store, ask) : null;
  const drained = drain(store, { maxCards, terms, plan });
  offerAssists(store, config);
  if (runs.some(({ name }) => name === 'silence')) record(store, { type: 'backlog.counted', ...countBacklog(store) });
  return { runs, drained };
}

function recentRuns(store: Store, name: DetectorName): EventOf<'detector.ran'>[] {
  const recent = detectorRunsSince(store, name, store.clock.now() - LOOKBACK_PERIOD);
  const last = lastDetectorRun(store, name);
  return recent.length > 0 || !last ? recent : [last];
}

function modelAsker(store: Store, config: Config, signal: AbortSignal): AskModel {
  return (label, request) => askLeaseModel(store, config, label, request, signal);
}

/** A sweep outside a night. */
export async function sweep(
  holder: LeaseHolder,
  only: DetectorName | null,
  narrator: Narrator,
  progress: Progress,
  signal: AbortSignal,
): Promise<SweepResult & { unread: SourceFailure[] }> {
  const unfetched = await fetchFaults(holder.workspace.root, await fetchBase(holder, progress, signal));
  const unread = unfetched.map((cause): SourceFailure => ({ source: 'the remote', cause }));
  unread.push(...(await followPullRequests(holder, progress, signal)));
  unread.push(...(await syncSources(holder, progress)));
  // A watched report is a signal, so it must be read before any item is reported as quiet.
  const watched = holder.config.watch.reports.length > 0 ? await publishIfDue(holder, narrator, progress, signal) : [];
  unread.push(...watched.map((cause) => ({ source: 'watch.reports', cause })));
  // The checks can take an hour, so a plain sweep only reads their last results.
  if (only === 'health') await checkHealth(holder, 'asked', progress, signal);
  const detectors = DETECTORS.filter(({ name }) => only === null || name === only);
  return { ...(await detectAndDrain(holder, detectors, progress, signal)), unread };
}
