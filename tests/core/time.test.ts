import { expect, test } from 'vitest';
import { readDate } from '../../core/time/dates.js';
import { parseDuration, sayDuration } from '../../core/time/duration.js';

test.each(['2026-01-27', '2026/1/27', '27.01.2026', '01/27/2026', '27 Jan 2026', 'January 27th, 2026', '27-JAN-2026'])(
  '%s is midnight of that day in the workspace’s zone',
  (text) => {
    expect(readDate(text, 'America/New_York')).toEqual({ kind: 'date', at: Date.parse('2026-01-27T05:00:00Z') });
  },
);

test('a date’s own offset overrides the workspace’s time zone', () => {
  expect(readDate('2025-12-28T13:10:32.605026-08:00', 'Asia/Tokyo').at).toBe(Date.parse('2025-12-28T21:10:32.605Z'));
});

test('the order of day and month is never guessed', () => {
  expect(readDate('01/02/2026', 'UTC').kind).toBe('ambiguous');
  expect(readDate('02/02/2026', 'UTC').kind).toBe('date');
});

test.each(['', '2026', '12:30', '2026-02-30', 'soon'])('%j is not a date', (text) => {
  expect(readDate(text, 'UTC').kind).toBe('unreadable');
});

test('durations are read with their units, and refused without', () => {
  expect(['90s', '1h30m', '3 days', '1.5H'].map(parseDuration)).toEqual([90_000, 5_400_000, 259_200_000, 5_400_000]);
  expect(['', '72', '0s', '-1h', '1 month'].map(parseDuration)).toEqual([null, null, null, null, null]);
});

test('a duration is worded in one unit, rounded down', () => {
  expect([10, 90_000, 3_600_000, 93_600_000, 300_000_000].map(sayDuration)).toEqual([
    'under a second',
    '90 seconds',
    '1 hour',
    '26 hours',
    '3 days',
  ]);
});
