import { messageOf } from '../core/errors.js';
import type { EventOf } from '../core/records/event.js';
import type { FindingClass, Observation } from '../core/records/finding.js';
import { formatNumber } from '../core/text/words.js';
import { DAY, sayDuration } from '../core/time/duration.js';
import type { Detector } from './detector.js';
import { EMPTY_VIEW } from './planted.js';

type Run = EventOf<'detector.ran'>;

const STOPPED_AFTER = 2 * DAY;

/** The watchdog's own test case: a detector that finds nothing because it examines nothing. */
const BLIND_DETECTOR: Detector = {
  name: 'silence',
  planted: { view: {}, finds: 'stalled' },
  detect: () => ({ observations: [], examined: 0, skipped: 0 }),
};

/** Finds detectors that have stopped running, that skip more and more, or that no longer find what they should. */
export const watchdog: Detector = {
  name: 'watchdog',
  planted: { view: { detectors: () => [{ detector: BLIND_DETECTOR, runs: [] }] }, finds: 'detector-blind' },
  async detect(view) {
    const all = view.detectors();
    const observations: Observation[] = [];
    for (const { detector, runs } of all) {
      const faults: [FindingClass, string | null][] = [
        ['detector-blind', await whyBlind(detector)],
        // The watchdog is running now, so it has not stopped.
        ['detector-stopped', detector === watchdog ? null : whyStopped(runs.at(-1), view.now)],
        ['detector-skipping', whySkipping(runs)],
      ];
      for (const [name, because] of faults) {
        if (because)
          observations.push({
            key: `${detector.name}/${name}`,
            about: `the ${detector.name} detector`,
            class: name,
            since: null,
            because,
          });
      }
    }
    return { observations, examined: all.length, skipped: 0 };
  },
};

async function whyBlind({ detect, planted }: Detector): Promise<string | null> {
  try {
    const { observations } = await detect({ ...EMPTY_VIEW, ...planted.view });
    return observations.some((observation) => observation.class === planted.finds)
      ? null
      : `it missed a planted case of ${planted.finds}`;
  } catch (error) {
    return `it broke on a planted case: ${messageOf(error)}`;
  }
}

function whyStopped(last: Run | undefined, now: number): string | null {
  if (last?.result === 'unavailable') return `its last run broke: ${last.cause}`;
  return last && now - last.at >= STOPPED_AFTER ? `it has not run for ${sayDuration(now - last.at)}` : null;
}

/**
 * Compares with the best recent run, not the previous run, so that a slow decline is noticed and a bad run does not
 * become the baseline.
 */
function whySkipping(runs: readonly Run[]): string | null {
  const shares = runs.flatMap((run) =>
    run.result === 'ok' ? { ...run, share: run.skipped / Math.max(1, run.examined + run.skipped) } : [],
  );
  const last = shares.at(-1);
  const best = shares.filter(({ examined }) => examined > 0).sort((a, b) => a.share - b.share)[0];
  if (!last || !best || last.share < Math.max(2 * best.share, 0.05)) return null;
  if (last.skipped < best.skipped + 5 && last.examined > 0) return null;
  return `it skipped ${formatNumber(last.skipped)} of ${formatNumber(last.examined + last.skipped)}, up from ${formatNumber(best.skipped)} of ${formatNumber(best.examined + best.skipped)}`;
}
