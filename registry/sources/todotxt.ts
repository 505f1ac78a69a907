import { LIMITS } from '../../core/limits.js';
import { oneLine, splitLines } from '../../core/text/text.js';
import { DATE_PATTERN } from '../../core/time/dates.js';
import {
  detailsFrom,
  type Movement,
  type ParsedSource,
  parseDateField,
  type ReadContext,
  type Row,
  type RowFields,
  rowFromFields,
} from './row.js';
import { splitList } from './vocabulary.js';

const DATE = `(${DATE_PATTERN})(?: |$)`;

/** The format requires a lowercase x. A capital X counts only before a date, since "X ray" is a task. */
const DONE = new RegExp(`^(?:x |X (?=${DATE}))`);
const LEADING_DATE = new RegExp(`^${DATE}`, 'i');
const PRIORITY = /^\(([A-Z])\) ?/i;
const PAIR = /(?<!\S)(due|t|rec|h|pm|pri|created|id|dep|after):(\S+)/gi;
/** topydo gives a task an `id:`, and its sub-tasks a `p:`. */
const PARENT = /(?<!\S)(?:p|parent):(\S+)/gi;
const HEADING = /^(#|[-=_*]{3,}$|to[ -]?do(\.txt| list)?:?$)/i;

/** Reads todo.txt: one task on each line. */
export function readTodoTxt(content: string, context: ReadContext): ParsedSource {
  const parsed: ParsedSource & { staleAt: number } = { rows: [], skipped: 0, staleAt: Number.POSITIVE_INFINITY };
  for (const [index, rawLine] of splitLines(content).entries()) {
    const line = oneLine(rawLine.slice(0, 10 * LIMITS.titleCharacters));
    if (line === '') continue;
    const task = HEADING.test(line) ? null : readTask(line, index + 1, context);
    if (task) parsed.rows.push(task.row);
    else parsed.skipped += 1;
    if (task?.row.state === 'parked') parsed.staleAt = Math.min(parsed.staleAt, task.threshold);
  }
  return parsed;
}

function readTask(rawLine: string, line: number, context: ReadContext): { row: Row; threshold: number } | null {
  let rest = rawLine;
  const consume = (pattern: RegExp): RegExpExecArray | null => {
    const found = pattern.exec(rest);
    rest = rest.slice(found?.[0].length ?? 0);
    return found;
  };
  const isDone = consume(DONE) !== null;
  let letter = consume(PRIORITY)?.[1];
  const closedAt = isDone ? parseDateField(context, line, 'the completion date', consume(LEADING_DATE)?.[1]) : null;
  letter ??= consume(PRIORITY)?.[1];
  const creationDate = consume(LEADING_DATE)?.[1];

  const pairs = new Map([...rest.matchAll(PAIR)].map(([, key = '', value = '']) => [key.toLowerCase(), value]));
  const title = oneLine(rest.replace(PAIR, ''));
  if (title === '') return null;
  // Some editors leave "due:tomorrow" in the file, which names no day.
  const dateOfKey = (key: string): number | null =>
    /^\D*\d+\D+\d/.test(pairs.get(key) ?? '')
      ? parseDateField(context, line, `the ${key}: date`, pairs.get(key))
      : null;
  const threshold = dateOfKey('t') ?? Number.NEGATIVE_INFINITY;
  const rank = (letter ?? pairs.get('pri') ?? '').toUpperCase();
  const unfinishedState = threshold > context.now ? 'parked' : 'open';
  const state = isDone ? 'done' : unfinishedState;
  const moves: Movement[] = closedAt === null ? [] : [{ at: closedAt, text: 'Closed in the list' }];
  if (state === 'open' && pairs.has('t') && Number.isFinite(threshold))
    moves.push({ at: threshold, text: 'Its threshold date came' });

  const fields: RowFields = {
    title,
    state,
    moves,
    body: '',
    started: false,
    ref: pairs.get('id') ?? null,
    priority: /^[A-Z]$/.test(rank) ? Math.min(4, rank.charCodeAt(0) - 'A'.charCodeAt(0)) : null,
    labels: [...new Set([...title.matchAll(/(?<!\S)[+@#](\p{L}\S*)/gu)].map(([, label = '']) => label))],
    dependsOn: splitList(pairs.get('dep') ?? pairs.get('after') ?? ''),
    createdAt: parseDateField(context, line, 'the creation date', creationDate) ?? dateOfKey('created'),
    dueAt: dateOfKey('due'),
    details: detailsFrom({
      parents: [...title.matchAll(PARENT)].map(([, id = '']) => id),
      startsAt: dateOfKey('t') ?? undefined,
    }),
  };
  return { row: rowFromFields(fields, context.file, line), threshold };
}
