import { NO_PROGRESS } from '../../core/progress.js';
import { DAY } from '../../core/time/duration.js';
import { runAsHolder } from '../../orchestrator/runtime/holder-request.js';
import { openFindings } from '../../store/findings.js';
import { folder } from './files.js';
import { open, runSweep } from './session.js';
import { settings } from './unattended.js';

/** Advances the clock by `days`, runs a sweep, and returns one detector's open findings. */
export async function findingsAfterSweep(session, detector, days = 0) {
  session.clock.advance(days * DAY);
  const { signal } = new AbortController();
  await runAsHolder(session, { kind: 'sweep', only: null }, NO_PROGRESS, signal, ({ store }) =>
    runSweep({ ...session, store }),
  );
  return openFindings(session.store, detector);
}

/** A workspace with these files and these keys in its steward.yaml. */
export function openWithSettings(keys, files = {}, make = folder) {
  return open(make({ ...settings(keys), ...files }));
}

export const times = (n, row) => Array.from({ length: n }, () => row);
