import type { Progress } from '../core/progress.js';
import type { DetectorName, DetectorRun } from '../core/records/finding.js';
import type { Detector } from '../detectors/detector.js';
import { type Drained, drain } from '../detectors/drain/drain.js';
import { DETECTORS, runDetectors } from '../detectors/sweep.js';
import { observeBranches } from '../orchestrator/merge/observe.js';
import { renewOffers } from '../orchestrator/offers.js';
import { watchJobs } from '../orchestrator/watch-jobs.js';
import { refreshRegistry, type Unread } from '../registry/refresh.js';
import type { Session } from './session.js';

export interface Swept {
  runs: DetectorRun[];
  drained: Drained;
}

/** Runs detectors and then the drain. Offers come first, so that the drain does not ask what their cards do. */
export function detectAndDrain({ store, workspace, config }: Session, detectors: readonly Detector[]): Swept {
  return store.write(() => {
    renewOffers(store, workspace.root, config);
    watchJobs(store, config);
    const runs = runDetectors(store, config, detectors);
    return { runs, drained: drain(store, config.detectors.maxCards) };
  });
}

/** A sweep on its own. The session's store must be the holder's. */
export async function sweep(
  session: Session,
  only: DetectorName | null,
  progress: Progress,
): Promise<Swept & { unread: Unread[] }> {
  const unread = await refreshRegistry(session.store, session.workspace.root, session.config, progress);
  await observeBranches(session.store, session.workspace.root);
  progress.doing('Sweeping');
  return {
    ...detectAndDrain(
      session,
      DETECTORS.filter(({ name }) => name === (only ?? name)),
    ),
    unread,
  };
}
