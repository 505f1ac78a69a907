import { localTime, sayDay } from '../../core/time/calendar.js';
import type { Span } from '../facts/span.js';

/** A later night on the same date also says when it began. If that is the same too, its id tells it apart. */
export function reportTitle(id: string, span: Span, zone: string): string {
  const day = sayDay(span.from, zone);
  if (span.kind === 'day') return `Day report, ${day}`;
  const dated = `Night report, ${day}`;
  const timed = `${dated}, from ${localTime(span.from, zone)}`;
  return [dated, timed].find((title) => !span.previous?.title.startsWith(title)) ?? `${timed} (${id})`;
}
