import type { FindingClass, Observation } from '../core/records/finding.js';
import { issuedAt, isUnread, type ListedReport } from '../core/records/report.js';
import { MINUTE } from '../core/time/duration.js';
import type { Detector } from './detector.js';
import { quote } from './silence-rules.js';

/** Enough time to narrate a report and send its notice. */
const GRACE = 10 * MINUTE;

const PLANTED: ListedReport = {
  id: 'report-0',
  kind: 'night',
  title: 'A planted case',
  headline: '',
  summary: [],
  file: null,
  carries: [],
  throughEvent: 0,
  stagedAt: 0,
  isUnasked: false,
  corrections: [],
  seconds: null,
  audioRemovedAt: null,
  toldAt: 0,
  announcedAt: null,
  readAt: null,
};

/**
 * Finds unread reports that were not narrated or not announced. A report's age comes from the store, never from a file.
 */
export const visibility: Detector = {
  name: 'visibility',
  planted: { view: { reports: () => [{ report: PLANTED, wantsNarration: true, notices: [] }] }, finds: 'unvoiced' },
  detect(view) {
    const all = view.reports();
    const observations = all.flatMap(({ report, wantsNarration, notices }): Observation[] => {
      const { id, title, seconds, announcedAt } = report;
      const since = issuedAt(report);
      if (!isUnread(report) || view.now - since < GRACE) return [];
      const [notice] = announcedAt === null ? notices : [];
      const observation = (name: FindingClass, how: string): Observation => ({
        key: `${id}/${name}`,
        about: id,
        class: name,
        since,
        because: `${quote(title)} ${how}`,
      });
      const found: Observation[] = [];
      if (wantsNarration && seconds === null) found.push(observation('unvoiced', 'has no narration'));
      if (notice) {
        const cause = notice.fault ? `: ${notice.fault}` : '';
        found.push(observation('unannounced', `has not been announced on any channel${cause}`));
      }
      return found;
    });
    return { observations, examined: all.length, skipped: 0 };
  },
};
