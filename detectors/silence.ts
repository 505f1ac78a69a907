import type { Observation, SilenceClass } from '../core/records/finding.js';
import { DAY } from '../core/time/duration.js';
import type { Case } from './classifier.js';
import type { Detector } from './detector.js';
import { PLANTED_ITEM } from './planted.js';
import { byRecord, byWords } from './silence-rules.js';

const CLASSES: Record<SilenceClass, string> = {
  'looks-finished': 'its text or signals say that the work was done, and it was never closed',
  'waiting-on-author': 'it cannot move until the workspace’s author decides, reviews or replies',
  stalled: 'anything else, waiting on somebody else included',
};

/** Finds open items that have given no signal for `detectors.silenceAfter`. */
export const silence: Detector = {
  name: 'silence',
  planted: { view: { openItems: () => ({ pages: [[PLANTED_ITEM]], stillQuiet: 0 }) }, finds: 'stalled' },
  async detect(view) {
    const touched = new Set(view.touchedItems().map(({ id }) => id));
    const observations: Observation[] = [];
    const cases: Case[] = [];
    const { pages, stillQuiet } = view.openItems();
    const keys: string[] = [];
    let [examined, skipped] = [stillQuiet, 0];
    for await (const page of pages) {
      for (const item of page) {
        const { id, lastSignalAt, createdAt } = item;
        const since = lastSignalAt ?? createdAt;
        keys.push(id);
        // Its only date is in the future, so it has no age to judge.
        if (since > view.now + DAY) skipped += 1;
        else examined += 1;
        if (view.now - since < view.silenceAfter) continue;

        const [signals, commissions] = touched.has(id) ? [view.signalsOf(id), view.commissionsOf(id)] : [[], []];
        const certain = byRecord(signals, commissions);
        const seen = certain ?? byWords(item, signals, commissions, view.blockersOf(item));
        observations.push({
          key: id,
          item: id,
          since,
          upperBound: lastSignalAt === null,
          class: seen.class,
          because: seen.because,
        });
        // The author's own word is not a model's to overrule.
        if (!certain && !signals.some(({ kind }) => kind === 'answer')) {
          cases.push({ item: id, priority: item.priority, since });
        }
      }
    }

    const { classes, classifying } = (await view.classify?.(CLASSES, cases)) ?? {};
    const reread = (seen: Observation): Observation => {
      const read = classes?.get(seen.key);
      return read ? { ...seen, ...read, classifiedBy: 'model' } : seen;
    };
    return {
      observations: observations.map(reread),
      examined,
      skipped,
      partly: { keys, standing: stillQuiet },
      classifying: classifying && { ...classifying, withheld: classifying.withheld + stillQuiet },
    };
  },
};
