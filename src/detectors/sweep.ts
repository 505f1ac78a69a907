import { messageOf } from '../core/errors.js';
import type { DetectorRun } from '../core/records/finding.js';
import { record } from '../store/events.js';
import { openFindings, putFinding, setFindingState } from '../store/findings.js';
import type { Store } from '../store/store.js';
import { type Detection, type Detector, type Settings, viewOf } from './detector.js';
import { jobs } from './jobs.js';
import { silence } from './silence.js';

export const DETECTORS: readonly Detector[] = [silence, jobs];

/** Runs detectors, and makes the findings agree with what each one saw. */
export function runDetectors(store: Store, settings: Settings, detectors: readonly Detector[]): DetectorRun[] {
  return detectors.map((detector) =>
    store.write(() => {
      const run = runOne(store, settings, detector);
      record(store, { type: 'detector.ran', ...run });
      return run;
    }),
  );
}

function runOne(store: Store, settings: Settings, { name, detect }: Detector): DetectorRun {
  let detection: Detection;
  try {
    detection = detect(viewOf(store, settings));
  } catch (error) {
    // Its findings stay as they were: a detector that could not look has not seen them go.
    return { name, result: 'unavailable', cause: messageOf(error) };
  }
  const { observations, examined, skipped } = detection;
  const before = openFindings(store, name);
  const seen = new Set(observations.map(({ key }) => key));
  const gone = before.filter(({ key }) => !seen.has(key));

  for (const observation of observations) putFinding(store, name, observation);
  for (const { id } of gone) setFindingState(store, id, 'resolved');
  const opened = seen.size - (before.length - gone.length);
  return { name, result: 'ok', examined, skipped, found: seen.size, opened, resolved: gone.length };
}
