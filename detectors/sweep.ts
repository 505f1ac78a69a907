import { inBatches } from '../core/batches.js';
import { codeOf, messageOf } from '../core/errors.js';
import type { DetectorName, DetectorRun, Observation } from '../core/records/finding.js';
import { record } from '../store/events.js';
import { compareFindings, putFinding, resolveFinding } from '../store/findings.js';
import type { Store } from '../store/store.js';
import { ceilings } from './ceilings.js';
import { checkbacks } from './checkbacks.js';
import { closure } from './closure.js';
import type { Detection, Detector, View } from './detector.js';
import { jobs } from './jobs.js';
import { leftovers } from './leftovers.js';
import { queues } from './queues.js';
import { rulings } from './rulings.js';
import { silence } from './silence.js';
import { visibility } from './visibility.js';
import { watchdog } from './watchdog.js';

export const DETECTORS: readonly Detector[] = [
  silence,
  closure,
  queues,
  rulings,
  jobs,
  visibility,
  ceilings,
  checkbacks,
  leftovers,
  watchdog,
];

/** Runs a detector, and makes its findings agree with what it saw. */
export async function runDetector(
  store: Store,
  { name, detect }: Detector,
  look: () => Promise<View>,
): Promise<DetectorRun> {
  let detection: Detection;
  try {
    detection = await detect(await look());
  } catch (error) {
    if (codeOf(error) === 'lease-lost' || codeOf(error) === 'interrupted') throw error;
    // Its findings stay as they were: a detector that could not look has not seen them go.
    return recorded(store, { name, result: 'unavailable', cause: messageOf(error) });
  }
  const { changed, gone, run } = difference(store, name, detection);
  await inBatches(changed, (batch) =>
    store.write(() => {
      for (const seen of batch) putFinding(store, name, seen);
    }),
  );
  await inBatches(gone, (batch) =>
    store.write(() => {
      for (const id of batch) resolveFinding(store, id);
    }),
  );
  return recorded(store, run);
}

/** The same for a few observations, within one transaction. It writes nothing while nothing has changed. */
export function applyAtOnce(store: Store, name: DetectorName, detection: Detection): void {
  const { changed, gone, run } = difference(store, name, detection);
  if (changed.length + gone.length === 0) return;
  store.write(() => {
    for (const seen of changed) putFinding(store, name, seen);
    for (const id of gone) resolveFinding(store, id);
    recorded(store, run);
  });
}

function difference(
  store: Store,
  name: DetectorName,
  { observations, examined, skipped, unseen = [], partly, classifying }: Detection,
): { changed: Observation[]; gone: string[]; run: DetectorRun } {
  const { changed, opened, gone: absent } = compareFindings(store, name, observations, partly?.keys);
  const gone = absent.filter(({ key }) => !unseen.some((start) => key.startsWith(start))).map(({ id }) => id);
  return {
    changed,
    gone,
    run: {
      name,
      result: 'ok',
      examined,
      skipped,
      found: observations.length + (partly?.standing ?? 0),
      opened,
      resolved: gone.length,
      classifying,
    },
  };
}

function recorded(store: Store, run: DetectorRun): DetectorRun {
  record(store, { type: 'detector.ran', ...run });
  return run;
}
