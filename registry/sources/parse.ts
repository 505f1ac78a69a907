import type { ErrorCode } from '../../core/errors.js';
import { splitLines } from '../../core/text/text.js';
import { count } from '../../core/text/words.js';
import { textsWithinLimits } from './bounds.js';
import { FORMATS } from './formats.js';
import type { ParseTask } from './row.js';
import { badLine, countParts, type Reading, type Row } from './row.js';

/** The rows come a part at a time, and then the rest. */
export type ThreadMessage =
  { rows: Row[] } | { rest: Omit<Reading, 'rows'> } | { error: { code: ErrorCode; message: string } };

const WARNINGS_TOLD = 5;

/** Reads each of a source's files, and makes one reading of them. */
export function parseSource(task: ParseTask, texts = textsWithinLimits(task)): Reading {
  const { format, zone, now, dateOrder } = task;
  const readings = texts.map(([file, text]) => {
    const nul = text.indexOf('\0');
    if (nul >= 0)
      throw badLine(
        file,
        splitLines(text.slice(0, nul)).length,
        'this is not UTF-8 text. Save the file again as UTF-8',
      );
    const marker = /^(<{7}|>{7}) /m.exec(format === 'todotxt' || format === 'github' ? text : '');
    if (marker)
      throw badLine(
        file,
        splitLines(text.slice(0, marker.index)).length,
        'this is a merge conflict marker. Resolve the merge',
      );
    return FORMATS[format].read(text, { file, zone, now, dateOrder });
  });
  const rows = readings.flatMap((reading) => reading.rows);
  countParts(
    rows,
    readings.flatMap(({ parents = [] }) => parents),
  );
  const warnings = readings.flatMap((reading) => reading.warnings ?? []);
  const more =
    warnings.length > WARNINGS_TOLD ? [`And ${count(warnings.length - WARNINGS_TOLD, 'more warning')}.`] : [];
  return {
    rows,
    skipped: readings.reduce((sum, { skipped }) => sum + skipped, 0),
    deleted: readings.flatMap(({ deleted = [] }) => deleted),
    warnings: [...warnings.slice(0, WARNINGS_TOLD), ...more],
    staleAt: readings.reduce((soonest, { staleAt = soonest }) => Math.min(soonest, staleAt), Number.MAX_SAFE_INTEGER),
  };
}
