import type { Progress } from '../core/progress.js';
import type { DetectorRun } from '../core/records/finding.js';
import { enactRulings } from '../decisions/enact.js';
import type { Detector } from '../detectors/detector.js';
import { type Drained, drain } from '../detectors/drain/drain.js';
import { runDetectors } from '../detectors/sweep.js';
import { Tenure } from '../orchestrator/lease.js';
import { refreshRegistry, type Unread } from '../registry/refresh.js';
import type { Session } from './session.js';

export interface Swept {
  runs: DetectorRun[];
  drained: Drained;
}

/** Runs detectors and then the drain. Answers come first, so that nothing already decided is found again. */
export function detectAndDrain({ store, config }: Session, detectors: readonly Detector[]): Swept {
  return store.write(() => {
    enactRulings(store);
    const runs = runDetectors(store, config.detectors, detectors);
    return { runs, drained: drain(store, config.detectors.maxCards) };
  });
}

/** A sweep on its own, under the lease. */
export async function sweep(
  session: Session,
  detectors: readonly Detector[],
  progress: Progress,
): Promise<Swept & { unread: Unread[] }> {
  const tenure = Tenure.take(session.store, 'sweep');
  try {
    const unread = await refreshRegistry(tenure.store, session.workspace.root, session.config, progress);
    progress.doing('Sweeping');
    return { ...detectAndDrain({ ...session, store: tenure.store }, detectors), unread };
  } finally {
    tenure.release();
  }
}
