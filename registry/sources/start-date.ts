import { clip, oneLine } from '../../core/text/text.js';
import { dateFault, readDate } from '../../core/time/dates.js';
import type { ReadContext } from './row.js';

/**
 * The latest of the dates before which a task is not meant to begin. People also write "next week" in such a field, so
 * a value that is no date is passed over and does not refuse the source.
 */
export function readStartDate(
  { zone, dateOrder }: ReadContext,
  values: readonly (string | null | undefined)[],
  onAmbiguous: (value: string) => void = () => {},
): number | undefined {
  const times = values.flatMap((value) => {
    if (!value) return [];
    const parsed = readDate(value, zone, dateOrder);
    if (parsed.kind === 'ambiguous') onAmbiguous(clip(oneLine(value), 64));
    return parsed.kind === 'date' ? parsed.at : [];
  });
  return times.length > 0 ? Math.max(...times) : undefined;
}

export function ambiguousDateWarning(file: string, line: number, date: string): string {
  return `${file}:${line}: ${dateFault(date, 'ambiguous')}. Until then it is not used.`;
}
