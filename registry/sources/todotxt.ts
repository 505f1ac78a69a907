import { LIMITS } from '../../core/limits.js';
import { asTitle, oneLine, splitLines } from '../../core/text/text.js';
import { localDay } from '../../core/time/calendar.js';
import { DATE_PATTERN } from '../../core/time/dates.js';
import {
  dateIn,
  editLines,
  type Fields,
  type Moved,
  type ReadContext,
  type Reading,
  type Row,
  recordRow,
  type Ticker,
} from './row.js';
import { namesIn } from './vocabulary.js';

const DATE = `(${DATE_PATTERN})(?: |$)`;

/** The format asks for a small x. A capital one counts only before a date, since "X ray" is a task. */
const DONE = new RegExp(`^(?:x |X (?=${DATE}))`);
const LEADING_DATE = new RegExp(`^${DATE}`, 'i');
const PRIORITY = /^\(([A-Z])\) ?/i;
const PAIR = /(?<!\S)(due|t|rec|h|pm|pri|created|id|dep|after):(\S+)/gi;
const HEADING = /^(#|[-=_*]{3,}$|to[ -]?do(\.txt| list)?:?$)/i;

/** Reads todo.txt: one task on each line. */
export function readTodoTxt(content: string, context: ReadContext): Reading {
  const reading: Reading & { staleAt: number } = { rows: [], skipped: 0, staleAt: Number.POSITIVE_INFINITY };
  for (const [index, written] of splitLines(content).entries()) {
    const line = oneLine(written.slice(0, 10 * LIMITS.titleCharacters));
    if (line === '') continue;
    const task = HEADING.test(line) ? null : readTask(line, index + 1, context);
    if (task) reading.rows.push(task.row);
    else reading.skipped += 1;
    if (task?.row.state === 'parked') reading.staleAt = Math.min(reading.staleAt, task.threshold);
  }
  return reading;
}

function readTask(written: string, line: number, context: ReadContext): { row: Row; threshold: number } | null {
  let rest = written;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const found = pattern.exec(rest);
    rest = rest.slice(found?.[0].length ?? 0);
    return found;
  };
  const isDone = take(DONE) !== null;
  let letter = take(PRIORITY)?.[1];
  const closedAt = isDone ? dateIn(context, line, 'the completion date', take(LEADING_DATE)?.[1]) : null;
  letter ??= take(PRIORITY)?.[1];
  const begun = take(LEADING_DATE)?.[1];

  const pairs = new Map([...rest.matchAll(PAIR)].map(([, key = '', value = '']) => [key.toLowerCase(), value]));
  const title = asTitle(rest.replace(PAIR, ''));
  if (title === '') return null;
  // Some editors leave "due:tomorrow" in the file, which names no day.
  const dated = (key: string): number | null =>
    /\d.*\D.*\d/.test(pairs.get(key) ?? '') ? dateIn(context, line, `the ${key}: date`, pairs.get(key)) : null;
  const threshold = dated('t') ?? Number.NEGATIVE_INFINITY;
  const rank = (letter ?? pairs.get('pri') ?? '').toUpperCase();
  const state = isDone ? 'done' : threshold > context.now ? 'parked' : 'open';
  const moves: Moved[] = closedAt === null ? [] : [{ at: closedAt, text: 'Closed in the list' }];
  if (state === 'open' && pairs.has('t') && Number.isFinite(threshold))
    moves.push({ at: threshold, text: 'Its threshold date came' });

  const fields: Fields = {
    title,
    state,
    moves,
    body: '',
    started: false,
    ref: pairs.get('id') ?? null,
    priority: /^[A-Z]$/.test(rank) ? Math.min(4, rank.charCodeAt(0) - 'A'.charCodeAt(0)) : null,
    labels: [...new Set([...title.matchAll(/(?<!\S)[+@#](\p{L}\S*)/gu)].map(([, label = '']) => label))],
    dependsOn: namesIn(pairs.get('dep') ?? pairs.get('after') ?? ''),
    createdAt: dateIn(context, line, 'the creation date', begun) ?? dated('created'),
    dueAt: dated('due'),
  };
  return { row: recordRow(fields, context.file, line), threshold };
}

/** The format has no mark for what is dropped. */
export const tickTodoTxt: Ticker = (text, ticks, { now, zone }) =>
  editLines(text, ticks, (line, { to }) => {
    if (to === 'done') return line.replace(/^\s*/, `$&x ${localDay(now, zone)} `);
    return to === 'open' ? line.replace(new RegExp(String.raw`^(\s*)x +(\([A-Z]\) )?(?:${DATE})?`, 'i'), '$1$2') : line;
  });
