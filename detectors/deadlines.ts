import type { Observation } from '../core/records/finding.js';
import { dayBounds } from '../core/time/calendar.js';
import { overdueFrom, sayDue } from '../core/time/due.js';
import { DAY, HOUR } from '../core/time/duration.js';
import type { Detector, View } from './detector.js';
import { closingCommit, quote } from './silence-rules.js';

/** Enough for Friday's report to tell of Monday. */
const SOON_DAYS = 3;
const LONG_OVERDUE_AFTER = 31 * DAY;

/** Finds open items that are past their due date, or will be within a few days. */
export const deadlines: Detector = {
  name: 'deadlines',
  planted: { view: { dueDates: () => [{ id: 'item-0', dueAt: 90 * DAY }] }, finds: 'overdue' },
  detect(view) {
    const { now, zone } = view;
    // Counting from noon gives the right day when the clocks change.
    const soonUntil = dayBounds(dayBounds(now, zone).from + SOON_DAYS * DAY + 12 * HOUR, zone).to;
    const touched = new Set(view.touchedItems().map(({ id }) => id));
    const dated = view.dueDates();
    // Many items share a date, and the calendar is slow.
    const dates = new Map<number, { since: number; words: string }>();
    const observations = dated
      .filter(({ dueAt }) => dueAt < soonUntil)
      .map(({ id, dueAt }): Observation => {
        const date = dates.get(dueAt) ?? { since: overdueFrom(dueAt, zone), words: sayDue(dueAt, now, zone) };
        dates.set(dueAt, date);
        const { since, words } = date;
        // A key has the date, so that an answer about one date does not cover a later one.
        if (now < since)
          return {
            key: `${id}/soon/${dueAt}`,
            item: id,
            class: 'due-soon',
            since: null,
            because: `it is due ${words}`,
          };
        const overdue: Observation = {
          key: `${id}/overdue/${dueAt}`,
          item: id,
          class: now - since >= LONG_OVERDUE_AFTER ? 'long-overdue' : 'overdue',
          since,
          because: `it was due ${words}`,
        };
        return touched.has(id) ? withSignals(overdue, id, since, view) : overdue;
      });
    return { observations, examined: dated.length, skipped: 0 };
  },
};

function withSignals(overdue: Observation, item: string, since: number, view: View): Observation {
  const signals = view.signalsOf(item);
  // An author who has just said that they will take it up is not asked again the next morning.
  const isTakenUp = signals.some(
    ({ kind, at }) => (kind === 'answer' || kind === 'note') && at >= since && view.now - at < view.silenceAfter,
  );
  if (isTakenUp || view.hasPlanUnderWay(item)) return { ...overdue, class: 'overdue-taken-up' };
  const closing = closingCommit(signals);
  if (!closing) return overdue;
  return { ...overdue, because: `${overdue.because}, and commit ${quote(closing.text)} says that it finishes this` };
}
