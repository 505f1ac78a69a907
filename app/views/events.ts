import type { Event } from '../../core/records/event.js';
import { DISMISSED } from '../../core/records/finding.js';
import { localStamp } from '../../core/time/calendar.js';
import { SECOND, sayDuration } from '../../core/time/duration.js';

/** An event's own fields, with each time in `zone` and each duration in words, at any depth. */
export function readableFields({ id: _id, at: _at, type, ...fields }: Event, zone: string): [string, unknown][] {
  const isTime = (key: string): boolean => /^(at|until|since)$|At$/.test(key) || type === 'clock.jumped';
  const readableField = ([key, value]: [string, unknown]): [string, unknown] => {
    if (typeof value !== 'number') return [key, readable(value)];
    if (isTime(key)) return [key, value === DISMISSED ? 'for good' : localStamp(value, zone)];
    if (key === 'ms') return ['duration', sayDuration(value)];
    if (key === 'seconds') return ['duration', sayDuration(value * SECOND)];
    return key.endsWith('Ms') ? [key.slice(0, -2), sayDuration(value)] : [key, value];
  };
  const readable = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(readable);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(readableField));
  };
  return Object.entries(fields).map(readableField);
}
