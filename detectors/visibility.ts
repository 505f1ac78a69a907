import type { FindingClass, Observation } from '../core/records/finding.js';
import { issuedAt, type ListedReport } from '../core/records/report.js';
import { MINUTE } from '../core/time/duration.js';
import type { Detector } from './detector.js';
import { quote } from './silence-rules.js';

/** Time enough to narrate a report, and to send its notice. */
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
  corrections: [],
  seconds: null,
  audioRemovedAt: null,
  toldAt: 0,
  announcedAt: null,
  readAt: null,
};

/** Finds unread reports that have not reached the author as they should. Their age is from the record, never from a file. */
export const visibility: Detector = {
  name: 'visibility',
  planted: { view: { reports: () => [{ report: PLANTED, wantsVoice: true, notices: [] }] }, finds: 'unvoiced' },
  detect(view) {
    const all = view.reports();
    const observations = all.flatMap(({ report, wantsVoice, notices }): Observation[] => {
      const [{ id, title, seconds, announcedAt, readAt }, since] = [report, issuedAt(report)];
      if (readAt !== null || view.now - since < GRACE) return [];
      const [notice] = announcedAt === null ? notices : [];
      const seen = (name: FindingClass, how: string): Observation => ({
        key: `${id}/${name}`,
        about: id,
        class: name,
        since,
        because: `${quote(title)} ${how}`,
      });
      return [
        ...(wantsVoice && seconds === null ? [seen('unvoiced', 'has no narration')] : []),
        ...(notice
          ? [seen('unannounced', `has not been announced on any channel${notice.fault ? `: ${notice.fault}` : ''}`)]
          : []),
      ];
    });
    return { observations, examined: all.length, skipped: 0 };
  },
};
