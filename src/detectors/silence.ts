import { DAY } from '../core/duration.js';
import type { Observation } from '../core/records/finding.js';
import type { Detector } from './detector.js';
import { classify } from './silence-rules.js';

/** Finds open items that have given no signal for `detectors.silenceAfter`. */
export const silence: Detector = {
  name: 'silence',
  detect(view) {
    const items = view.openItems();
    const observations: Observation[] = [];
    let skipped = 0;
    for (const item of items) {
      const since = item.lastSignalAt ?? item.createdAt;
      // Its only date is in the future, so it has no age to judge.
      if (since > view.now + DAY) skipped += 1;
      else if (view.now - since >= view.settings.silenceAfter) {
        observations.push({
          key: item.id,
          item: item.id,
          since,
          upperBound: item.lastSignalAt === null,
          ...classify(item, view.signalsOf(item.id), view.commissionsOf(item.id)),
        });
      }
    }
    return { observations, examined: items.length - skipped, skipped };
  },
};
