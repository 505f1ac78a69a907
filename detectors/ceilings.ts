import type { Observation } from '../core/records/finding.js';
import { formatNumber } from '../core/text/words.js';
import type { Detector } from './detector.js';

/** Finds watched files that are over their size limit. A program that reads such a file may silently truncate it. */
export const ceilings: Detector = {
  name: 'ceilings',
  planted: { view: { ceilings: () => [{ path: 'planted', bytes: 2, ceiling: 1 }] }, finds: 'over-ceiling' },
  detect(view) {
    const files = view.ceilings();
    const observations = files.flatMap(({ path, bytes, ceiling }): Observation[] => {
      if (bytes === null) {
        const because = 'it is listed under watch.ceilings, and there is no such file';
        return [{ key: `${path}/missing`, about: path, class: 'unwatched', since: null, because }];
      }
      if (bytes <= ceiling) return [];
      const because = `it has ${formatNumber(bytes)} bytes, against a ceiling of ${formatNumber(ceiling)}`;
      return [{ key: `${path}/${ceiling}`, about: path, class: 'over-ceiling', since: null, because }];
    });
    const skipped = files.filter(({ bytes }) => bytes === null).length;
    return { observations, examined: files.length - skipped, skipped };
  },
};
