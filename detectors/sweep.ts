import { inBatches } from '../core/batches.js';
import { codeOf, messageOf } from '../core/errors.js';
import type { DetectorName, DetectorRun, Observation } from '../core/records/finding.js';
import { record } from '../store/events.js';
import { compareFindings, putFinding, resolveFinding } from '../store/findings.js';
import type { Store } from '../store/store.js';
import { ceilings } from './ceilings.js';
import { checkbacks } from './checkbacks.js';
import { closure } from './closure.js';
import { deadlines } from './deadlines.js';
import type { Detection, Detector, View } from './detector.js';
import { health } from './health.js';
import { jobs } from './jobs.js';
import { leftovers } from './leftovers.js';
import { queues } from './queues.js';
import { rulings } from './rulings.js';
import { silence } from './silence.js';
import { visibility } from './visibility.js';
import { watchdog } from './watchdog.js';

export const DETECTORS: readonly Detector[] = [
  silence,
  health,
  closure,
  deadlines,
  queues,
  rulings,
  jobs,
  visibility,
  ceilings,
  checkbacks,
  leftovers,
  watchdog,
];

/** Runs a detector, and updates its findings to match its observations. */
export async function runDetector(
  store: Store,
  { name, detect }: Detector,
  loadView: () => Promise<View>,
): Promise<DetectorRun> {
  let detection: Detection;
  try {
    detection = await detect(await loadView());
  } catch (error) {
    if (codeOf(error) === 'lease-lost' || codeOf(error) === 'interrupted') throw error;
    // The findings stay unchanged, because a detector that failed has not shown that they are resolved.
    return recordRun(store, { name, result: 'unavailable', cause: messageOf(error) });
  }
  const { changed, gone, run } = diffFindings(store, name, detection);
  await inBatches(changed, (batch) =>
    store.write(() => {
      for (const observation of batch) putFinding(store, name, observation);
    }),
  );
  await inBatches(gone, (batch) =>
    store.write(() => {
      for (const id of batch) resolveFinding(store, id);
    }),
  );
  return recordRun(store, run);
}

/**
 * Updates findings like `runDetector`, but in one transaction, for a few observations. Writes nothing if nothing
 * changed.
 */
export function applyDetection(store: Store, name: DetectorName, detection: Detection): void {
  const { changed, gone, run } = diffFindings(store, name, detection);
  if (changed.length + gone.length === 0) return;
  store.write(() => {
    for (const observation of changed) putFinding(store, name, observation);
    for (const id of gone) resolveFinding(store, id);
    recordRun(store, run);
  });
}

function diffFindings(
  store: Store,
  name: DetectorName,
  { observations, examined, skipped, skippedPrefixes = [], partial, classifying }: Detection,
): { changed: Observation[]; gone: string[]; run: DetectorRun } {
  const { changed, opened, gone: absent } = compareFindings(store, name, observations, partial?.keys);
  const gone = absent
    .filter(({ key }) => !skippedPrefixes.some((prefix) => key.startsWith(prefix)))
    .map(({ id }) => id);
  return {
    changed,
    gone,
    run: {
      name,
      result: 'ok',
      examined,
      skipped,
      found: observations.length + (partial?.unchanged ?? 0),
      opened,
      resolved: gone.length,
      classifying,
    },
  };
}

function recordRun(store: Store, run: DetectorRun): DetectorRun {
  record(store, { type: 'detector.ran', ...run });
  return run;
}
